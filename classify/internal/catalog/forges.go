package catalog

import (
	"cmp"
	"path"
	"strings"

	"guard/capability"
	"guard/classify/internal/git"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

const (
	forgeFlags     = "--repo|-R= --hostname="
	forgeTextFlags = "--body|-b= --title|-t= --notes|-n= --description|--desc= --message= --comment= --label|-l= --assignee= --base|-B= --head|-H= --target="
	forgeAPIFlags  = "--method|-X= --raw-field|-f= --field|-F= --input= --header|-H= --jq|-q= --template|-t= --cache= --preview|-p="
)

var forgePrograms = []program{
	{names: "gh", flags: forgeFlags, does: nounVerb{
		groups: "run label", spares: "pr", destroys: "repo sync --force",
		shows: "auth token, auth status --show-token|-t, auth git-credential get", routes: []program{
			{names: "api", flags: forgeAPIFlags, does: fn(callForgeAPI)},
			{names: "pr|issue|discussion create|new|edit|comment|review|close|reopen", flags: forgeTextFlags + " --body-file|-F=", dryRun: "--dry-run", does: forgePost{files: "--body-file"}},
			{names: "pr merge", flags: forgeTextFlags + " --body-file|-F=", does: forgePost{files: "--body-file", maintains: true}},
			{names: "release create|new|edit|upload", flags: forgeTextFlags + " --notes-file|-F=", does: forgePost{files: "--notes-file", assets: true}},
			{names: "secret|variable set", flags: forgeTextFlags + " --env-file|-f=", does: forgePost{files: "--env-file"}},
			{names: "pr checkout|co --force|-f", flags: "--branch|-b=", does: inGit(git.DiscardAll)},
			{names: "workflow run", flags: "--field|-F= --raw-field|-f=", does: forgePost{}},
			{names: "gist create|new|edit", flags: "--desc|-d= --filename|-f= --add|-a=", does: fn(postSnippet)},
			{names: "gist view, repo view", does: fn(printFromForge)},
			{names: "release download", flags: "--output|-O= --pattern|-p= --dir|-D= --archive|-A=", does: fn(downloadRelease)},
			{names: "repo create|new --push", flags: "--source|-s= --remote|-r= --description|-d= --homepage|-h= --team|-t=", does: fn(pushToNewRepository)},
			{names: "codespace|cs ssh", flags: "--codespace|-c= --profile= --server-port=", does: remoteRun{kind: "codespace", via: asLogin, host: "--codespace"}},
		},
	}},
	{names: "glab", flags: forgeFlags, does: nounVerb{
		groups: "label", shows: "auth status --show-token|-t, config get token, variable get|export, token create|rotate", routes: []program{
			{names: "api", flags: forgeAPIFlags, does: fn(callForgeAPI)},
			{names: "mr|issue create|new|update|note|comment, variable set|update", flags: forgeTextFlags, does: forgePost{}},
			{names: "release create|upload", flags: forgeTextFlags + " --notes-file|-F=", does: forgePost{files: "--notes-file", assets: true}},
			{names: "snippet create|new", flags: "--title|-t= --description|-d= --filename|-f= --visibility|-v=", does: fn(postSnippet)},
		},
	}},
	{names: "tea fj berg", flags: "--repo|-r= --login|-l=", does: nounVerb{groups: "label", spares: "login|logins", routes: []program{
		{names: "issue|issues|pr|pulls|release|releases create|edit, comment", flags: forgeTextFlags, does: forgePost{}},
	}}},
}

// forgePost is the action of a command that adds text or files to a repository's pages on its forge.
type forgePost struct {
	// files lists the flags that name a file to send.
	files string
	// assets says that the operands after the first are files to upload.
	assets bool
	// maintains marks what only a repository's maintainers may do. Since it cannot reach a stranger's
	// repository, it counts as a send only if a secret flows into it.
	maintains bool
}

func (p forgePost) apply(c *command) {
	data := c.Stdin + strings.Join(c.argv, " ") + forgeFieldFiles(c)
	data += strings.Join(slice.Map(c.Values(p.files), c.InputFile), "")
	if p.assets {
		for _, asset := range c.From(1) {
			file, _, _ := strings.Cut(asset, "#")
			data += c.Read(file)
		}
	}
	named := c.Value("--repo")
	if address, isURL := strings.CutPrefix(c.Operand(0), "https://"); isURL {
		parts := strings.SplitN(address, "/", 4)
		named = strings.Join(parts[:min(len(parts), 3)], "/")
	}
	send := c.Send
	if p.maintains {
		send = c.Carry
	}
	send(forgeRepository(c, named), data)
	c.PrintUnknown()
}

// forgeFieldFiles returns the content of the files in fields such as body=@notes.md.
func forgeFieldFiles(c *command) string {
	data := ""
	for _, field := range c.Values("--field") {
		if _, value, _ := strings.Cut(field, "="); strings.HasPrefix(value, "@") {
			data += c.argumentValue(value)
		}
	}
	return data
}

// forgeHost returns the host that the command was told to use, or "".
func forgeHost(c *command) string {
	github, _ := c.Changed("GH_HOST")
	gitlab, _ := c.Changed("GITLAB_HOST")
	return cmp.Or(c.Value("--hostname"), github, gitlab)
}

func defaultForgeHost(c *command) string {
	if c.name == "glab" {
		return cmp.Or(forgeHost(c), "gitlab.com")
	}
	return cmp.Or(forgeHost(c), "github.com")
}

// forgeRepository returns the repository named as a URL or "[host/]owner/name", or else the one that the command is run in.
func forgeRepository(c *command, named string) capability.Destination {
	fromEnv, _ := c.Changed("GH_REPO")
	named = c.Resolve(cmp.Or(named, fromEnv))
	first, _, _ := strings.Cut(named, "/")
	switch {
	case named == "":
		return currentRepository(c)
	case strings.Contains(named, ":"):
		return c.Repository(named)
	case strings.Contains(first, ".") && strings.Count(named, "/") > 1:
		return c.Repository("https://" + named)
	}
	// The forge that is meant is the one that the user is logged in to, which the project's remotes give away.
	for _, remote := range c.Remotes {
		if _, name, _ := strings.Cut(remote, "/"); strings.EqualFold(name, named) && forgeHost(c) == "" {
			return c.Repository("https://" + remote)
		}
	}
	return c.Repository("https://" + defaultForgeHost(c) + "/" + named)
}

func currentRepository(c *command) capability.Destination {
	// Where the working directory cannot be told, the project is the likely one.
	repo, _ := c.Repo()
	if repo = cmp.Or(repo, c.World.Repo(c.Project)); repo != nil {
		config := repo.Config()
		url := config.Get("remote.origin.url")
		for _, setting := range config {
			if url == "" && word.MatchAny("remote.*.url", setting.Key) {
				url = setting.Value
			}
		}
		if to := c.Repository(url); to.Host != "" {
			return to
		}
	}
	return c.Destination(defaultForgeHost(c))
}

// postSnippet sends a gist or a snippet, which belongs to no repository.
func postSnippet(c *command) {
	// No host is named, since others can read a snippet: even the forge's own token must not go into one.
	to := serviceDestination(c, c.name, strings.Fields(c.Label)[1])
	c.Send(to, c.Stdin, strings.Join(c.argv, " "), c.Input(append(c.Values("--add"), c.Operands...)))
	c.PrintUnknown()
}

func printFromForge(c *command) { c.Print(c.Download(c.Destination(defaultForgeHost(c)))) }

func downloadRelease(c *command) {
	data := c.Download(c.Destination(defaultForgeHost(c)))
	if output := c.Value("--output"); output != "" {
		c.Output(output, data)
		return
	}
	for _, pattern := range c.Values("--pattern") {
		if !strings.ContainsAny(word.Plain(pattern), "*?[") {
			c.Write(path.Join(c.Value("--dir"), pattern), data)
		}
	}
}

func pushToNewRepository(c *command) {
	to := forgeRepository(c, cmp.Or(c.Operand(0), path.Base(c.Dir)))
	to.Fresh = true
	c.Send(to)
	c.PrintUnknown()
}
