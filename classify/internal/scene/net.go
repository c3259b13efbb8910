package scene

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
)

// address is a URL, an scp-style "user@host:path" or a bare host, taken apart.
type address struct {
	scheme, user, host, path, query string
}

func parseAddress(text string) address {
	var a address
	text = word.Plain(strings.TrimSpace(text))
	if scheme, rest, ok := strings.Cut(text, "://"); ok && !strings.ContainsAny(scheme, "/?#@") {
		a.scheme, text = strings.ToLower(scheme), rest
	}
	text, _, _ = strings.Cut(text, "#")
	text, a.query, _ = strings.Cut(text, "?")
	if i := strings.IndexByte(text, '/'); i >= 0 {
		text, a.path = text[:i], text[i:]
	}
	if strings.Contains(text, `\`) {
		// Clients disagree on whether a backslash ends the host, so this one matches no attested name.
		a.host = strings.ReplaceAll(text, ".", ",")
		return a
	}
	if i := strings.LastIndexByte(text, '@'); i >= 0 {
		a.user, text = text[:i], text[i+1:]
	}
	if inner, ok := strings.CutPrefix(text, "["); ok {
		text, _, _ = strings.Cut(inner, "]")
	} else if host, rest, ok := strings.Cut(text, ":"); ok && !strings.Contains(rest, ":") {
		if text = host; a.scheme == "" && strings.Trim(rest, "0123456789") != "" {
			a.path = "/" + rest + a.path
		}
	}
	a.host = strings.TrimSuffix(strings.ToLower(text), ".")
	return a
}

// Destination parses a URL, "user@host:path", "host:port" or a bare host.
func (s *Scene) Destination(text string) capability.Destination {
	return capability.Destination{Host: s.Display(parseAddress(s.Resolve(text)).host)}
}

// Repository parses the address of a git repository. The result is zero for a local path.
func (s *Scene) Repository(text string) capability.Destination {
	text = s.Resolve(text)
	host, name := RepositoryName(text)
	return capability.Destination{Host: s.Display(host), Repository: s.Display(name)}
}

// RepositoryName returns the host and the "host/owner/name" of a git address, or nothing for a local path.
func RepositoryName(text string) (host, name string) {
	before, _, remote := strings.Cut(text, ":")
	isPath := !remote && word.Prefix(text) != ""
	if isPath || strings.Contains(before, "/") || before == "file" {
		return "", ""
	}
	a := parseAddress(text)
	return a.host, a.host + strings.ToLower(strings.TrimSuffix(strings.TrimSuffix(strings.Replace(a.path, "//", "/", 1), "/"), ".git"))
}

// Send is the one way in which data that the agent chose leaves the machine.
func (s *Step) Send(to capability.Destination, data ...string) {
	all := strings.Join(data, "")
	if len(s.Origins(all, Prompt)) > 0 {
		s.Affect(capability.NetShell, to.String(), "")
	}
	unknown := to.Host == "" || to.Host[0] == '$' || strings.HasPrefix(to.Host, "…")
	origins := append(s.sentSecrets(data), s.projectFiles(all)...)
	s.Emit(capability.Effect{Capability: capability.NetSend, Destination: to, Origins: origins, Committed: unknown && s.Trusted()})
}

// sentSecrets counts a single value out of an env file as a variable, not as the file, where it is a header's value.
func (s *Scene) sentSecrets(data []string) []capability.Origin {
	var origins []capability.Origin
	for _, part := range data {
		found := s.Secrets(part)
		header, _, _ := strings.Cut(part, ":")
		isName := word.Known(header) && !strings.ContainsAny(header, " ={\"")
		isHeader := header != part && isName && !strings.Contains(part, "://")
		for n := range word.Holes(part) {
			name := s.data[n].name
			isOnlySecret := len(found) == 1 && name != "" && found[0].Keys == name
			if isHeader && isOnlySecret {
				found[0].Kind = capability.SecretValue
			}
		}
		for i, o := range found {
			// A login out of a tool's own folder belongs to that tool's vendor, which the folder names.
			if strings.HasPrefix(strings.ToLower(part), "authorization:") && strings.HasPrefix(o.Source, "~/.") && o.Source != "~/.env" {
				found[i].Keys = o.Source
			}
		}
		origins = union(origins, found)
	}
	return origins
}

// Carry is Send for data that counts as sent only if a secret flows into it: a URL's path, a header, an ssh command line.
func (s *Step) Carry(to capability.Destination, data ...string) {
	if len(s.Secrets(strings.Join(data, ""))) > 0 {
		s.Send(to, data...)
	}
}

// Download returns data that comes from a destination.
func (s *Step) Download(from capability.Destination) string {
	return s.Data(capability.Origin{Kind: capability.Network, Source: from.String()})
}

// Connect returns the data that comes in over a raw, two-way connection.
func (s *Step) Connect(to capability.Destination) string {
	return s.Data(capability.Origin{Kind: capability.Network, Source: to.String()}, capability.Origin{Kind: Socket, Source: to.String()})
}

// Talk sends text over a raw connection.
func (s *Step) Talk(address, text string) {
	s.Send(s.Destination(address), text, address)
	s.AtHost(s.Destination(address).Host).deliver(Request{Method: Raw, URL: address, Body: []string{text}})
}

func (s *Step) deliver(r Request) {
	if s.RunRequest != nil {
		s.RunRequest(s, r)
	}
}

// Raw is the method of a request whose body is all that a connection carries.
const Raw = "raw"

// Request is one HTTP request.
type Request struct {
	Method, URL string
	Headers     []string
	// Body is nil if there is none.
	Body []string
}

// HTTP makes a request and returns the response.
func (s *Step) HTTP(r Request) string {
	response := ""
	for r.URL = range s.EachOption(r.URL) {
		response += s.request(r)
	}
	return response
}

func (s *Step) request(r Request) string {
	a := parseAddress(s.Resolve(r.URL))
	if a.scheme == "file" {
		return s.Read(a.path)
	}
	to := s.Destination(r.URL)
	s = s.AtHost(to.Host)
	first := len(s.Effects)
	data := append(append([]string{r.URL}, r.Headers...), r.Body...)
	if r.Body != nil || a.query != "" {
		s.Send(to, data...)
	} else {
		s.Carry(to, data...)
	}
	s.deliver(r)
	if r.deletes(a.query) {
		s.Emit(capability.Effect{
			Capability: capability.NetDelete, Destination: to, Target: capability.Target{Name: a.host + a.path},
			Committed: !word.Known(a.host) && s.Trusted(),
		})
	} else if s.Production != nil && r.changes(a.path) && !s.LandedSince(first) {
		s.Change(a.host+a.path, "send a change to "+a.host+a.path)
	}
	if r.Body != nil {
		return s.Download(to)
	}
	return s.Derive(s.Download(to), s.StrangersText(to.Host))
}

// changes knows that searches are posted too.
func (r Request) changes(path string) bool {
	method := strings.ToUpper(r.Method)
	isQuery := strings.Contains(path, "graphql") && !strings.Contains(strings.Join(r.Body, ""), "mutation")
	searches := isQuery || word.MatchAny("*search *count *query *_mget *_explain", path)
	posts := method == "POST" || method == "" && r.Body != nil
	return word.In(method, "PUT PATCH") || posts && !searches
}

// deletes also knows the ways in which frameworks let another method stand for DELETE.
func (r Request) deletes(query string) bool {
	overrides := func(header string) bool {
		name, value, _ := strings.Cut(strings.ToLower(header), ":")
		return word.In(name, "x-http-method-override x-http-method x-method-override") && strings.TrimSpace(value) == "delete"
	}
	asks := func(form string) bool {
		return slices.Contains(strings.Split(strings.ToLower(form), "&"), "_method=delete")
	}
	overridden := slices.ContainsFunc(r.Headers, overrides) || asks(query) || slices.ContainsFunc(r.Body, asks)
	return strings.EqualFold(r.Method, "DELETE") || overridden
}
