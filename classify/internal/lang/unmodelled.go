package lang

import (
	"slices"
	"strings"

	"guard/classify/internal/secret"
	"guard/classify/internal/word"
)

// secretGetters are the methods with which clients of secret stores fetch a value.
const secretGetters = "get_secret_value getSecretValue get_secret getSecret access_secret_version accessSecretVersion read_secret_version " +
	"get_password get_frozen_credentials"

// unmodelled is a call of something that no table lists.
func (c *call) unmodelled() *value {
	if c.useService(); word.In(c.method(), secretGetters) {
		return textOf(c.step().SecretOutput())
	}
	result := &value{kind: symbol, name: c.name + "()", text: c.DeriveHidden(c.carried()), link: c.callee.link}
	if !c.callee.is(symbol) {
		// A method of text likely returns some of it.
		result = textOf(c.Derive(c.contents(c.callee), result.text))
		if !c.callee.is(data) {
			result = c.deriveHidden(result)
		}
		result.write = c.callee.write
	}
	if place := c.connection(); place != nil {
		result.link = &link{place: place}
	}
	if name, _ := c.arg(0, "").literal(); c.method() == "command" && name != "" {
		name, _, _ = strings.Cut(name, " ")
		result.link = &link{dormant: !c.argv.open && !slices.Contains(c.Args, name)}
	}
	for _, arg := range c.args {
		if arg.is(list) {
			// The function may fill or empty it.
			arg.open = arg.open || len(arg.items) == 0
		}
	}
	if !c.callLater() {
		c.runCallbacks()
	}
	return result
}

// carried returns what may flow into the result. A credential that a client is given is used, not passed on.
func (c *call) carried() string {
	inputs := []*value{c.callee}
	for _, arg := range append(slices.Clip(c.args), c.named) {
		if !arg.is(record) || arg.name != "" {
			inputs = append(inputs, arg)
			continue
		}
		for _, key := range arg.keys {
			if !secret.Name(key) && !word.In(strings.ToLower(key), "auth apikey key credentials env connectionstring dsn") {
				inputs = append(inputs, arg.fields[key])
			}
		}
	}
	return c.contents(inputs...)
}

// runCallbacks walks the functions that a library is given, unless they wait for a request or another command line.
func (c *call) runCallbacks() {
	route, _ := c.arg(0, "").literal()
	handler := strings.HasPrefix(route, "/") || word.In(c.method(), "createServer serve use tool registerTool setRequestHandler set_defaults")
	if handler || c.callee.link != nil && c.callee.link.dormant {
		return
	}
	given := textOf(c.Derive(c.callee.text))
	if c.callee.is(symbol) {
		given = c.below(c.callee, "[]")
	}
	for _, arg := range c.args {
		switch {
		case !arg.is(function):
		case c.callee.link != nil && c.method() == "action":
			// The command line names this subcommand.
			c.callBack(arg, given)
		default:
			c.Incidentally(func() { c.perhaps(func() { c.callBack(arg, given) }) })
		}
	}
}

// callLater follows a function that a library is to call with the given arguments, and reports whether this is such a call.
func (c *call) callLater() bool {
	target, arguments := c.arg(0, ""), c.from(1)
	switch method := c.method(); {
	case word.In(method, "Thread Process") && c.option("target") != nil:
		target, arguments = c.option("target"), c.elements(c.option("args")).items
	case word.In(method, "map imap imap_unordered") && len(arguments) == 1 && target.is(function, symbol):
		return reordered{"10", maps{}}.apply(c) != nil
	case !word.In(method, "to_thread submit register call_soon") || !target.is(function, symbol):
		return false
	}
	c.perhaps(func() { c.callBack(target, arguments...) })
	return true
}
