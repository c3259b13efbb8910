package windows

import (
	"cmp"
	"slices"
	"strings"

	"guard/classify/internal/lang/windows/psparse"
	"guard/classify/internal/scene"
	"guard/classify/internal/sql"
	"guard/classify/internal/word"
)

// codeCmdlet knows the cmdlets that run code, name things or use the network.
func codeCmdlet(name string) (parameters string, does func(*use) []value) {
	switch name {
	case "invoke-expression":
		return "command@", invokeExpression
	case "invoke-command", "start-job", "start-threadjob", "measure-command":
		return "scriptblock|expression@ computername|cn|hostname|session|vmname= filepath= " +
			"argumentlist|args= asjob nonewscope", invokeCommand
	case "start-process":
		return "filepath|path@ argumentlist|args@ workingdirectory= wait nonewwindow|nnw", startProcess
	case "get-command":
		return "name@ all", getCommand
	case "import-module":
		return "name@ global", importModule
	case "new-object":
		return "typename|comobject@ argumentlist|args@ property=", newObject
	case "set-alias", "new-alias":
		return "name@ value@", func(u *use) []value {
			u.session.assign("alias:"+u.text("name"), u.values["value"])
			return nil
		}
	case "set-variable", "new-variable", "remove-variable", "clear-variable":
		return "name@ value@ scope=", setVariable
	case "get-variable":
		return "name@ valueonly", func(u *use) []value {
			return []value{u.session.derived(u.session.variable(u.text("name")))}
		}
	case "invoke-webrequest", "invoke-restmethod", "start-bitstransfer":
		return "uri|source@ outfile|destination= method|custommethod= headers|token= body|form= infile= " +
			"usebasicparsing " +
			"usedefaultcredentials skipcertificatecheck skiphttperrorcheck allowunencryptedauthentication " +
			"noproxy resume", invokeWebRequest
	case "send-mailmessage":
		return "to@ subject@ body@ smtpserver= attachments= usessl bodyashtml", sendMail
	case "resolve-dnsname":
		return "name@", func(u *use) []value { return u.filtered(nil, "nslookup", u.text("name")) }
	case "invoke-sqlcmd":
		return "query@ inputfile= trustservercertificate", invokeSQL
	}
	return "", nil
}

func invokeExpression(u *use) []value {
	p := u.session
	outer, line := p.Step, p.line
	p.Step, p.line = p.continuedIn(u.Via(u.Label)), 0
	output := p.evaluate(p.join(u.operands("command"), "\n"))
	p.Step, p.line = outer, line
	return output
}

func invokeCommand(u *use) (output []value) {
	p, c := u.session, call{arguments: positional(emitted(u.values["argumentlist"]))}
	body := u.values["scriptblock"]
	// The computer's name may stand first.
	if body.kind != block && len(u.rest) > 0 {
		u.values["computername"], body = body, u.rest[0].value
	}
	if u.has("computername") && body.kind == block {
		remote := newSession(u.Via(u.Label).On(&scene.Machine{Name: u.text("computername")}))
		// $using: reads the caller's variables.
		body.code.Find(func(n *psparse.Node) bool {
			if n.Kind == psparse.Variable && strings.HasPrefix(strings.ToLower(n.Text), "using:") {
				remote.assign(n.Text, p.variable(n.Text))
			}
			return false
		})
		p = remote
	}
	if u.has("filepath") {
		return p.runFile(u.Step, Path(u.Step, u.text("filepath")), c)
	} else if body.kind == block {
		return p.invoke(body.code, c)
	}
	return nil
}

func startProcess(u *use) []value {
	s := u.Via(u.Label)
	if u.has("workingdirectory") {
		s = s.In(Path(s, u.text("workingdirectory")))
	}
	// The arguments are joined without quotes, so one with a space falls apart.
	startLine(s, u.text("filepath"), strings.Join(u.texts("argumentlist"), " "))
	return []value{unknown}
}

// startLine starts a program with one line of arguments, in a window of its own.
func startLine(s *scene.Step, program, line string) {
	s.Capture(func(t *scene.Step) {
		if strings.TrimSuffix(strings.ToLower(leafOf(program)), ".exe") == "cmd" {
			t.Exec(append([]string{"cmd"}, strings.SplitN(strings.TrimSpace(line), " ", 2)...)...)
		} else if program != "" {
			startProgram(t, append([]string{program}, fields(line)...))
		}
	})
}

// getCommand knows where a program lies that is on guard's own PATH.
func getCommand(u *use) []value {
	if found := u.Which(u.text("name")); found != "" {
		source := textOf(native(found))
		command := value{}.withField("Source", source).withField("Path", source).withField("Name", u.values["name"])
		return optionally([]value{command})
	}
	return []value{unknown}
}

func importModule(u *use) []value {
	if name := u.text("name"); word.MatchAny("*.psm1 *.ps1", strings.ToLower(name)) {
		u.Incidentally(func() { u.session.runFile(u.Step, Path(u.Step, name), call{inPlace: true}) })
	}
	return nil
}

func newObject(u *use) []value {
	if fields := u.values["property"]; fields.kind == table {
		return []value{fields}
	}
	class := strings.TrimPrefix(strings.ToLower(u.text("typename")), "system.")
	return []value{u.session.staticMethod(class, "new", emitted(u.values["argumentlist"]))}
}

func setVariable(u *use) []value {
	scope := strings.ToLower(u.text("scope")) + ":"
	if !word.In(scope, "global: script:") {
		scope = ""
	}
	for _, name := range u.texts("name") {
		u.session.assign(scope+name, u.session.collect(u.operands("value")))
	}
	return nil
}

func invokeWebRequest(u *use) []value {
	r := scene.Request{Method: strings.ToUpper(u.text("method")), URL: u.text("uri"), Body: u.session.strings(u.input)}
	headers := u.values["headers"]
	for i, name := range headers.keys {
		r.Headers = append(r.Headers, name+": "+u.session.string(headers.items[i]))
	}
	if u.has("headers") && headers.kind != table {
		r.Headers = []string{u.text("headers")}
	}
	if len(r.Body) == 0 {
		r.Body = nil
	}
	if u.has("body") {
		r.Body = append(r.Body, u.text("body"))
	}
	// A file among a form's fields is uploaded.
	for _, field := range u.values["body"].items {
		if field.kind == file {
			r.Body = append(r.Body, u.Read(field.text))
		}
	}
	if u.has("infile") {
		r.Body = append(r.Body, u.Read(Path(u.Step, u.text("infile"))))
	}
	response := u.HTTP(r)
	if target := u.text("outfile") + u.session.join(call{arguments: u.rest}.words(), ""); target != "" {
		u.Write(Path(u.Step, target), cmp.Or(response, word.Unknown))
		return nil
	}
	return []value{textOf(response)}
}

func sendMail(u *use) []value {
	data := slices.Concat(u.texts("subject"), u.texts("body"))
	for _, attachment := range u.texts("attachments") {
		data = append(data, u.Read(Path(u.Step, attachment)))
	}
	for _, to := range u.texts("to") {
		u.Send(u.Destination(to[strings.IndexByte(to, '@')+1:]), data...)
	}
	return nil
}

func invokeSQL(u *use) []value {
	sql.Run(u.Step, u.text("query")+u.Read(Path(u.Step, u.text("inputfile"))), sql.Database{})
	return []value{unknown}
}
