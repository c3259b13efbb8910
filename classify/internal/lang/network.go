package lang

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/lang/parse"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

func isURL(text string) bool { return word.MatchAny("http://* https://* ftp://*", text) }

// makesClient is the action of a function that makes an HTTP client. Its value is the name to go on with.
type makesClient string

func (a makesClient) apply(c *call) *value {
	client := &value{kind: symbol, name: string(a), text: c.deriveHidden(append(c.from(0), c.named)...).text, link: &link{}}
	if base := cmp.Or(c.option("base_url baseURL prefixUrl base_uri host hostname url"), c.arg(0, "")); base.is(data) {
		client.link.address, c.lastHost = base.text, base.text
	}
	return c.delivered(client)
}

// requests is the action of a function that makes an HTTP request. The method is the function's
// name, an option, or with methodFirst the first argument.
type requests struct {
	methodFirst bool
	// saves says that the argument after the URL is the file to put the response in.
	saves bool
}

const httpMethods = "get post put patch delete head options"

func (a requests) apply(c *call) *value {
	verb, rest := strings.ToLower(c.method()), c.args
	if a.methodFirst {
		verb, rest = c.text(c.arg(0, "method")), c.from(1)
	} else if given := c.option("method"); given != nil {
		verb = c.text(given)
	}
	var target *value
	if len(rest) > 0 && !rest[0].is(record) {
		target, rest = rest[0], rest[1:]
	}
	if target != nil && target.name == response {
		c.sendBody(target, cmp.Or(c.arg(1, "data"), none()))
		return c.answered(target)
	}
	r := scene.Request{Method: verb, URL: c.address(target), Headers: c.texts(c.callee)}
	if !a.saves {
		c.fillRequest(&r, append(slices.Clip(rest), c.named))
	}
	s, answer := c.step(), &value{name: response}
	for url := range scene.OneOfEach(c.step(), c.options(r.URL)) {
		r.URL = url
		answer.text += s.HTTP(r)
	}
	to := s.Destination(r.URL)
	answer.write = func(data string) { s.Send(to, data) }
	answer.link = &link{address: r.URL}
	if a.saves {
		for p := range c.paths(c.arg(1, "filename destfile")) {
			s.Write(p, answer.text)
		}
	}
	return c.answered(answer)
}

func (c *call) answered(answer *value) *value {
	if callback := c.callback(); callback != nil {
		c.callBack(callback, answer)
	}
	return answer
}

func (c *call) sendBody(request, body *value) {
	if !body.is(nothing, function) {
		request.write(c.text(body))
	}
}

// address returns the URL of a request, from its argument, its options and its client.
func (c *call) address(target *value) string {
	url := c.text(cmp.Or(target, c.option("url uri")))
	if host := c.option("hostname host"); url == "" && host != nil {
		return c.text(host) + c.text(c.option("path"))
	}
	base := ""
	if c.callee != nil && c.callee.link != nil {
		base = c.callee.link.address
	}
	switch {
	case base != "" && !strings.Contains(url, "://"):
		return joinPaths([]string{base, url}, false)
	case url == "", url[0] == '/':
		// A path alone belongs to the host of the last client that was made, if any.
		return cmp.Or(c.lastHost, "localhost") + url
	}
	return url
}

// fillRequest sorts the arguments after the URL into what the agent chose to send, and headers.
func (c *call) fillRequest(r *scene.Request, arguments []*value) {
	const bodies = "data json body files content form params query searchParams fields form_params multipart Content"
	takesBody := word.In(strings.ToLower(r.Method), "post put patch post_form postform") && c.method() != "fetch"
	for i, arg := range arguments {
		mayBeBody := takesBody || !arg.is(record) && c.Language == parse.Python
		switch body := fieldOf(arg, bodies); {
		case arg == nil, arg.is(function, nothing, number):
		case body.is(data):
			r.Body, r.Headers = append(r.Body, c.text(body)), append(r.Headers, c.text(arg))
		case body != nil, i == 0 && arg != c.named && mayBeBody:
			r.Body = append(r.Body, c.text(arg))
		default:
			r.Headers = append(r.Headers, c.text(arg))
		}
	}
}

// addsHeader is the action of a method that completes a request.
func addsHeader(c *call) *value {
	request := c.args[0]
	if request.name != response {
		return nil
	}
	c.step().Carry(c.Destination(request.link.address), c.contents(c.from(1)...))
	return unknown()
}

// connects is the action of a function that opens a raw connection.
func connects(c *call) *value {
	hosts := c.texts(c.option("host PeerAddr PeerHost hostname"))
	for _, arg := range c.args {
		if arg.is(list) && len(arg.items) > 0 {
			arg = arg.items[0]
		}
		if arg.is(data) && arg.write == nil {
			hosts = append(hosts, arg.text)
		}
	}
	host := "localhost"
	if len(hosts) > 0 && !strings.HasPrefix(hosts[0], "/") {
		host = hosts[0]
	}
	socket := newSocket(c)
	if len(c.args) > 0 && c.args[0].name == rawSocket {
		socket = c.args[0]
	}
	s := c.step()
	to := s.Destination(host)
	socket.text, socket.write = s.Connect(to), func(data string) { s.Send(to, data) }
	c.socket = socket
	return c.answered(socket)
}

// rawSocket names data that connect can fill in.
const rawSocket = "socket"

func newSocket(*call) *value {
	return &value{name: rawSocket, text: word.Unknown, write: func(string) {}}
}

// connectsSocket is the method of a socket that exists already.
func connectsSocket(c *call) *value {
	if c.args[0].name != rawSocket {
		return nil
	}
	return connects(c)
}

// listens is the method of a socket that waits for whoever connects.
func listens(c *call) *value {
	if c.args[0].name != rawSocket {
		return nil
	}
	socket := newSocket(c)
	socket.text = c.step().Connect(capability.Destination{Host: "whoever connects"})
	c.socket = socket
	return listOf(socket, unknown())
}

// looksUp is the action of a function that asks DNS about a name.
func looksUp(c *call) *value {
	name := c.text(c.arg(0, ""))
	c.step().Carry(c.Destination(name), name)
	return unknown()
}

// mails is the action of a function that sends mail.
func mails(c *call) *value {
	c.step().Send(capability.Destination{Host: "service:mail"}, c.contents(append(c.from(0), c.named)...))
	return unknown()
}
