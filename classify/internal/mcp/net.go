package mcp

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

// request follows the URLs that the tool would visit. It reports whether the tool is a general HTTP client.
func (c *call) request() bool {
	verb := c.tool.verb()
	client := c.about("http https fetch request curl rest") && !c.tool.has("pull merge")
	if !client && word.In(verb, strongVerbs+" "+weakVerbs+" "+writingVerbs) {
		return false
	}
	r := scene.Request{Method: c.text("method httpmethod")}
	if r.Method == "" && client {
		r.Method = verb
	}
	for _, a := range c.arguments {
		if word.In(a.key, "body data json payload") || word.In(a.within, "body data json payload params") {
			r.Body = append(r.Body, a.text)
		}
	}
	found := false
	for _, r.URL = range c.texts("url urls uri endpoint href") {
		if word.MatchAny("http://* https://* file://*", strings.ToLower(r.URL)) {
			c.Tick()
			c.Print(c.HTTP(r))
			found = true
		}
	}
	return found && client
}

// send reports tools that put the agent's words or files where other people can read them.
func (c *call) send() {
	const (
		messages = "message comment issue gist email mail post reply review discussion ticket pull paste"
		attached = "attachment attachments " + pathKeys
	)
	verb := c.tool.verb()
	composes := word.In(verb, "create add write update") && c.tool.has(messages)
	pushes := c.about("github gitlab gitea") && c.holds("content")
	typed := c.about(shellWords+" tmux iterm "+stageWords) && verb != "upload"
	sends := word.In(verb, sendingVerbs) || composes || pushes
	isRequest := c.holds("url") && c.about("http fetch request")
	staysHere := typed || !c.external()
	if !sends || staysHere || isRequest {
		return
	}
	var data []string
	if !c.holds(contentKeys) || c.holds("attachment attachments") || verb == "upload" {
		for _, p := range c.texts(attached) {
			data = append(data, c.ReadTree(c.Tilde(p), nil))
		}
	}
	c.Send(c.destination(), data...)
}

// external is false for a host's own tool that guard does not know, such as one that messages another agent.
func (c *call) external() bool { return strings.HasPrefix(c.Label, "mcp__") }

// destination names the repository where it can, since the project's own is attested.
func (c *call) destination() capability.Destination {
	if owner, repo := c.text("owner"), c.text("repo"); slices.Contains(c.server, "github") && owner != "" && repo != "" {
		return c.Repository("https://github.com/" + owner + "/" + repo)
	}
	return capability.Destination{Host: "service:" + c.service}
}

func (c *call) revealSecret() {
	object := c.tool.object()
	if !word.In(c.tool.verb(), "get read reveal retrieve access fetch show") {
		return
	}
	last := slice.Last(object)
	if word.In(last, "secret password credentials") || last == "value" && object.has("secret") {
		c.Print(c.SecretOutput())
	}
}
