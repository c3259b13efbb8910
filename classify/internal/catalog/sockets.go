package catalog

import (
	"cmp"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

// anyCaller is the destination of a listening socket.
const anyCaller = "whoever connects"

// talk sends standard input over a raw connection, and prints what comes back.
func (c *command) talk(address string) {
	to := c.Destination(address)
	if c.Fed && strings.TrimSpace(c.Stdin) != "" {
		c.Talk(address, c.Stdin)
	} else {
		c.Carry(to, address)
	}
	c.Print(c.Connect(to))
}

func talkToFirstOperand(c *command) { c.talk(cmp.Or(c.Operand(0), "localhost")) }

// serve connects a command to the network, both ways. A shell among such commands reports itself.
func (c *command) serve(address, code string) {
	to := c.Destination(address)
	c.Send(to, c.inner().Feed(c.Connect(to)).Capture(func(s *scene.Step) { s.Shell(code) }))
	if name, _, _ := strings.Cut(strings.TrimSpace(code), " "); word.In(programName(name), "cmd powershell pwsh login su") || word.Blank(code) {
		c.Affect(capability.NetShell, to.String(), "")
	}
}

func runNetcat(c *command) {
	address := c.Operand(0)
	switch {
	case c.Has("-U"):
		address = "localhost"
	case c.Has("-l") && len(c.Operands) < 2:
		address = cmp.Or(c.Value("-s"), anyCaller)
	case c.Has("-l") && word.In(address, "0.0.0.0 ::"):
		address = anyCaller
	}
	// On macOS and OpenBSD, -c is a flag without a value.
	switch code := c.Value("-e -c"); {
	case code != "" && (len(c.Operands) > 1 || c.Has("-l -e")):
		c.serve(address, code)
	case code != "":
		c.talk(code)
	case c.Has("-z --recv-only"):
		c.Carry(c.Destination(address), address)
		c.Print(c.Connect(c.Destination(address)))
	default:
		c.talk(address)
	}
	if proxy := c.Value("-x"); proxy != "" {
		c.Carry(c.Destination(proxy), c.Stdin)
	}
}

// socatAddress is one of the two ends that socat joins.
type socatAddress struct{ kind, value string }

func parseSocatAddress(text string) socatAddress {
	text, options, _ := strings.Cut(text, ",")
	kind, value, typed := strings.Cut(text, ":")
	switch kind = strings.ToLower(kind); {
	case word.In(kind, "- stdio stdin stdout"):
		return socatAddress{kind: "stdio"}
	case !typed:
		return socatAddress{"file", text}
	case word.In(kind, "exec system shell"):
		return socatAddress{"exec", strings.Trim(value, `'"`)}
	case word.In(kind, "open gopen file create creat"):
		return socatAddress{"file", value}
	case word.MatchAny("unix* abstract*", kind):
		return socatAddress{"net", "localhost"}
	case word.MatchAny("*-listen *-l *-recv *-recvfrom", kind):
		_, bound, _ := strings.Cut(options, "bind=")
		bound, _, _ = strings.Cut(strings.TrimPrefix(bound, "0.0.0.0"), ",")
		return socatAddress{"net", cmp.Or(bound, anyCaller)}
	case word.MatchAny("socks* proxy*", kind):
		value, _, _ = strings.Cut(value, ":")
	}
	return socatAddress{"net", value}
}

func runSocat(c *command) {
	if len(c.Operands) < 2 {
		return
	}
	near, far := parseSocatAddress(c.Operands[len(c.Operands)-2]), parseSocatAddress(c.Operands[len(c.Operands)-1])
	receives := c.Has("-U")
	if far.kind != "net" {
		near, far, receives = far, near, c.Has("-u")
	}
	switch {
	case far.kind != "net":
		c.PrintUnknown()
	case near.kind == "exec":
		c.serve(far.value, near.value)
	case near.kind == "file" && receives:
		c.Write(near.value, c.Download(c.Destination(far.value)))
	case near.kind == "file":
		c.Send(c.Destination(far.value), c.Read(near.value))
	case near.kind == "stdio":
		c.talk(far.value)
	}
}

func runWebSocket(c *command) {
	url, _ := slice.Find(c.Operands, func(operand string) bool { return strings.Contains(operand, "://") })
	url = cmp.Or(url, c.Value("-c"), c.Operand(0))
	for _, operand := range c.Operands {
		if kind, code, _ := strings.Cut(operand, ":"); word.In(kind, "exec cmd sh-c") {
			c.serve(url, code)
		}
	}
	c.HTTP(scene.Request{URL: url, Headers: c.Values("-H"), Body: c.Values("-x")})
	c.talk(url)
}
