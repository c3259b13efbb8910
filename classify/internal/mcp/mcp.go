// Package mcp works out what a tool of an MCP server would do. Servers share no schema, so a tool
// is judged by the words of its name and by arguments that hold SQL, a command, code, a path or a URL.
package mcp

import (
	"slices"
	"strings"

	"guard/classify/internal/landing"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

type call struct {
	*scene.Step
	arguments
	// service is the server's name, or the tool's where the host names no server.
	service string
	// server and tool are the words of the two names. tool begins with the action that an argument selects, if any.
	server, tool words
}

// Run reports the effects of one call. The name is "mcp__server__tool", or any name that guard does not know.
func Run(s *scene.Step, name string, input map[string]any) {
	name = strings.TrimPrefix(word.Clean(name), "mcp__")
	server, tool, named := strings.Cut(name, "__")
	if !named {
		server, tool = "", name
	}
	c := &call{Step: s, arguments: flatten(input), service: strings.ToLower(server), server: split(server), tool: split(tool)}
	if !named {
		c.service = strings.ToLower(tool)
	}
	if c.set("dryrun validateonly") {
		return
	}
	c.tool = append(c.selectedAction(), c.tool...)
	c.Step = c.located()
	// Each of these reports whether it has told all that the tool destroys.
	told := []bool{c.runSQL(), c.runCommand(), c.runCode(), c.useFiles(), c.request()}
	if !slices.Contains(told, true) {
		first := len(c.Effects)
		if c.destroy(); len(c.Effects) == first {
			c.change()
		}
		landing.Destroyed(c.Step, first, c.holder())
	}
	c.send()
	c.noteActivity()
	c.revealSecret()
	c.readStranger()
}

// selectedAction returns the verb that a tool of many uses is given, as in manage_records(action: "delete").
func (c *call) selectedAction() words {
	for _, a := range c.arguments {
		if a.depth == 0 && word.In(a.key, "action operation op method command verb") && !strings.Contains(a.text, " ") {
			if action := split(a.text); action.verb() != "" && !c.tool.has(shellWords) {
				return action
			}
		}
	}
	return nil
}

// about reports whether the server's or the tool's name has one of the words.
func (c *call) about(list string) bool { return c.server.has(list) || c.tool.has(list) }
