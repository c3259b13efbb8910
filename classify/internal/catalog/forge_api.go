package catalog

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"guard/capability"
	"guard/classify/internal/git"
	"guard/classify/internal/word"
	"guard/internal/args"
)

// A DELETE whose path has one of these parts is ordinary work on issues and reviews.
const disposableForgeParts = "comments notes reactions award_emoji assignees requested_reviewers reviews sub_issue dependencies lock " +
	"caches subscription starred following notifications"

// callForgeAPI follows "gh api" and "glab api".
func callForgeAPI(c *command) {
	endpoint := word.Plain(c.Resolve(c.Operand(0)))
	data := strings.Join(c.argv, " ") + forgeFieldFiles(c)
	input := ""
	if c.Has("--input") {
		input = c.Input(c.Values("--input"))
		data += input
	}
	host := c.Destination(defaultForgeHost(c))
	if _, address, isURL := strings.Cut(endpoint, "://"); isURL {
		_, endpoint, _ = strings.Cut(address, "/")
		if to := c.Destination(address); !word.In(to.Host, "api.github.com uploads.github.com") {
			host = to
			c.Flags = append(c.Flags, args.Flag{Name: "--hostname", Value: to.Host})
		}
	}
	endpoint, _, _ = strings.Cut(strings.Trim(endpoint, "/"), "?")
	parts := strings.Split(endpoint, "/")
	method := strings.ToUpper(c.Value("--method"))
	if method == "" && c.Has("--raw-field --field --input") {
		method = "POST"
	}
	noteForgeRequest(c.Step, cmp.Or(method, "GET"), "/"+endpoint, append(c.Values("--raw-field --field"), input))
	switch {
	case endpoint == "graphql":
		callGraphQL(c, host, data)
	case word.In(cmp.Or(method, "GET"), "GET HEAD"):
		c.Carry(host, data)
	default:
		c.Send(endpointRepository(c, parts, host), data)
		changeThroughAPI(c, method, parts)
	}
	c.Print(c.Download(host))
}

// endpointRepository returns the repository that a path such as "repos/owner/name/issues" belongs to, or else the host.
func endpointRepository(c *command, parts []string, host capability.Destination) capability.Destination {
	switch {
	case len(parts) < 2 || !word.In(parts[0], "repos projects"):
		return host
	case word.MatchAny("{owner} :*", parts[1]):
		return forgeRepository(c, "")
	case parts[0] == "projects":
		return forgeRepository(c, strings.ReplaceAll(strings.ReplaceAll(parts[1], "%2F", "/"), "%2f", "/"))
	}
	return forgeRepository(c, strings.Join(parts[1:min(len(parts), 3)], "/"))
}

func changeThroughAPI(c *command, method string, parts []string) {
	endpoint := strings.Join(parts, "/")
	_, branch, isBranch := strings.Cut(endpoint, "/git/refs/heads/")
	if !isBranch {
		_, branch, isBranch = strings.Cut(endpoint, "/repository/branches/")
	}
	// The names of the owner and the repository say nothing of what is deleted.
	inside := parts
	if parts[0] == "repos" && !slices.ContainsFunc(parts[:min(len(parts), 2)], word.Blank) {
		inside = parts[min(len(parts), 3):]
	}
	switch {
	case isBranch && method == "DELETE":
		overwriteForgeBranch(c, branch, capability.ForceDelete)
	case isBranch && slices.Contains(c.Values("--field --raw-field"), "force=true"):
		overwriteForgeBranch(c, branch, capability.ForceBare)
	case method != "DELETE", slices.ContainsFunc(inside, func(part string) bool { return word.In(part, disposableForgeParts) }),
		slices.Contains(inside, "issues") && slices.Contains(inside, "labels"):
	default:
		c.destroyResource("", endpoint)
	}
}

func overwriteForgeBranch(c *command, branch string, force capability.Force) {
	e := capability.Effect{Capability: capability.GitPush, Force: force, Target: capability.Target{Name: branch}}
	if git.IsDefaultBranch(c.Step, "origin", branch) {
		e.Target.Role = capability.DefaultBranch
	}
	c.Emit(e)
}

// callGraphQL takes a mutation to be about the current repository, since it names its subject by an opaque ID.
func callGraphQL(c *command, host capability.Destination, data string) {
	query := ""
	for _, field := range c.Values("--raw-field --field") {
		if value, ok := strings.CutPrefix(field, "query="); ok {
			query = c.Resolve(c.argumentValue(value))
		}
	}
	if c.Has("--input") {
		query = strings.Join(stringsUnder(c.Resolve(c.Input(c.Values("--input"))), "query"), "")
	}
	if !slices.Contains(graphQLNames(query), "mutation") {
		c.Carry(host, data)
		return
	}
	c.Send(forgeRepository(c, ""), data)
	for _, name := range deletingMutations(query) {
		c.Affect(capability.InfraDestroy, name, "run the mutation "+name)
	}
}

// deletingMutations lists the fields of a GraphQL mutation that delete more than a comment, a review or a branch.
func deletingMutations(query string) (deleting []string) {
	names := graphQLNames(query)
	if !slices.Contains(names, "mutation") {
		return nil
	}
	for _, name := range names {
		if word.MatchAny("delete*( destroy*( *Delete( *Destroy(", name) && !word.MatchAny("*Comment( *Note( *Review( *Ref( *Branch(", name) {
			deleting = append(deleting, strings.TrimSuffix(name, "("))
		}
	}
	return deleting
}

// graphQLNames lists the names outside strings and comments. A field that is called with arguments ends in "(".
func graphQLNames(query string) []string {
	var names []string
	inside := false
	for query != "" {
		end := strings.IndexFunc(query, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
		switch {
		case end < 0:
			return append(names, query)
		case end > 0:
			name := query[:end]
			if query = strings.TrimSpace(query[end:]); inside && strings.HasPrefix(query, "(") {
				name += "("
			}
			names = append(names, name)
		case query[0] == '"':
			_, query = cutQuotedText(query[1:], '"')
		case query[0] == '#':
			_, query, _ = strings.Cut(query, "\n")
		default:
			inside, query = inside || query[0] == '{', query[1:]
		}
	}
	return names
}
