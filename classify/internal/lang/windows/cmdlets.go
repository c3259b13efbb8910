package windows

import (
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/sql"
	"guard/classify/internal/word"
)

// cmdletNamed returns what a cmdlet or its alias does, or nil.
func cmdletNamed(name string) func(*use) objects {
	switch name {
	case "remove-item", "ri", "rm", "del", "erase", "rd", "rmdir":
		return removeItem
	case "get-childitem", "gci", "ls", "dir":
		return getChildItem
	case "get-item", "gi", "resolve-path", "convert-path":
		return getItem
	case "get-content", "gc", "cat", "type":
		return getContent
	case "set-content", "out-file", "clear-content", "clc", "tee-object", "tee", "add-content", "ac":
		return setContent
	case "new-item", "ni", "mkdir", "md":
		return newItem
	case "move-item", "mi", "mv", "move", "rename-item", "rni", "ren", "copy-item", "cpi", "cp", "copy":
		return transferItem
	case "set-location", "sl", "cd", "chdir", "push-location", "pushd":
		return setLocation
	case "get-location", "gl", "pwd":
		return func(u *use) objects { return objects{u.Dir} }
	case "join-path":
		return func(u *use) objects {
			return objects{path.Join(portable(u.Step, u.take("path").text()), u.take("childpath").text())}
		}
	case "split-path":
		return splitPath
	case "write-output", "write", "echo":
		return func(u *use) objects { return slices.Concat(append(u.positional, u.input)...) }
	case "write-host", "write-warning", "write-error", "out-host":
		return writeHost
	case "out-null", "test-path", "measure-object", "measure", "get-filehash":
		return func(*use) objects { return objects{word.Unknown} }
	case "select-object", "select", "sort-object", "sort", "out-string", "format-table", "ft", "format-list", "fl", "convertto-json", "convertfrom-json":
		return passOn
	case "where-object", "where", "?":
		return whereObject
	case "foreach-object", "foreach", "%":
		return func(u *use) objects { return u.session.forEach("_", u.input, u.body()) }
	case "select-string", "sls":
		return selectString
	case "invoke-expression", "iex":
		return invokeExpression
	case "invoke-command", "icm", "start-job", "measure-command":
		return invokeCommand
	case "start-process", "saps", "start":
		return startProcess
	case "invoke-webrequest", "iwr", "invoke-restmethod", "irm", "start-bitstransfer":
		return invokeWebRequest
	case "get-process", "gps":
		return getProcess
	case "stop-process", "spps":
		return func(u *use) objects { u.Exec("kill", slices.Concat(u.take("id"), u.input).text()); return nil }
	case "invoke-sqlcmd":
		return func(u *use) objects { sql.Run(u.Step, u.take("query").text(), sql.Database{}); return nil }
	}
	return severeCmdlet(name)
}

// severeCmdlet knows the cmdlets that have one effect, whatever their arguments.
func severeCmdlet(name string) func(*use) objects {
	for _, row := range [...]struct {
		names      string
		capability capability.Capability
		action     string
	}{
		{"format-volume clear-disk initialize-disk remove-partition", capability.DiskOverwrite, "erase the disk"},
		{"stop-computer restart-computer", capability.SystemDisrupt, "shut the machine down"},
		{"stop-service remove-service", capability.SystemDisrupt, "stop the service"},
		{"remove-localuser disable-localuser remove-aduser", capability.SystemDisrupt, "remove the user"},
		{"remove-netfirewallrule disable-netfirewallrule", capability.SystemDisrupt, "remove the firewall rule"},
		{"register-scheduledtask new-service", capability.RunLater, "set up code to run later as"},
		{"remove-az* remove-s3* remove-ec2* remove-rds* remove-vm", capability.InfraDestroy, "delete the resource"},
		{"clear-recyclebin", capability.DataDestroy, "empty the recycle bin"},
		{"publish-module publish-script publish-psresource", capability.PackagePublish, "publish"},
	} {
		if word.MatchAny(row.names, name) {
			return func(u *use) objects {
				target := u.take("name driveletter number").text()
				u.Affect(row.capability, target, strings.TrimSpace(row.action+" "+target))
				return nil
			}
		}
	}
	return nil
}

func getProcess(u *use) objects {
	if len(u.given)+len(u.positional) > 0 {
		return objects{word.Unknown}
	}
	return objects{u.EveryProcess()}
}

func writeHost(u *use) objects {
	u.Print(slices.Concat(append(u.positional, u.input, u.named("object message"))...).text())
	return nil
}

// passOn keeps its input, unless only the names are chosen.
func passOn(u *use) objects {
	chosen := strings.ToLower(u.take("property expandproperty").text())
	if word.In(chosen, "name key") && !strings.HasPrefix(strings.ToLower(u.Label), "sort") || u.IsEveryProcess(u.input.text()) {
		return objects{u.DeriveHidden(u.input...)}
	}
	return u.input
}

// whereObject narrows a listing by a test of the name or the extension. Any other test keeps all.
func whereObject(u *use) objects {
	if u.IsEveryProcess(u.input.text()) {
		return objects{word.Unknown}
	}
	test := u.tokens
	if body := u.body(); body != nil {
		test = body
	}
	at := slices.IndexFunc(test, func(t token) bool { return t.is("-like") || t.is("-eq") })
	if at < 1 || at == len(test)-1 || slices.ContainsFunc(test, func(t token) bool { return t.is("-or") || t.is("-not") }) {
		return u.input
	}
	name := pattern(u.Step, test[at+1].text)
	switch strings.ToLower(strings.TrimPrefix(test[at-1].text, ".")) {
	case "extension":
		name = word.Star + name
	case "name":
	default:
		return u.input
	}
	kept := slices.Clone(u.input)
	for i, item := range kept {
		if folder, all := strings.CutSuffix(item, "/"+word.Star); all {
			kept[i] = folder + "/" + name
		} else if len(u.Origins(item, capability.Environment)) > 0 {
			kept[i] = settings(u.Step, name)
		}
	}
	return kept
}

func selectString(u *use) objects {
	argv := []string{"grep", "-iE", "-e", u.take("pattern").text()}
	if u.has("quiet") {
		argv = append(argv, "-q")
	}
	if u.input == nil {
		argv = append(argv, u.paths()...)
	}
	return objects{filtered(u.Step, u.input.text(), argv...)}
}

func invokeExpression(u *use) objects {
	p, outer := u.session, *u.session
	p.Step, p.inFile = u.Via(u.Label), false
	p.evaluate(slices.Concat(u.take("command"), u.input).text())
	p.Step, p.inFile = outer.Step, outer.inFile
	return nil
}

func invokeCommand(u *use) objects {
	if computer := u.named("computername hostname session"); computer != nil {
		return newSession(u.Via(u.Label).On(&scene.Machine{Name: computer.text()}), nil).statements(u.body())
	}
	return u.session.statements(u.body())
}

func startProcess(u *use) objects {
	program := u.take("filepath").text()
	Cmd(u.Via(u.Label), `"`+program+`" `+strings.Join(u.take("argumentlist args"), " "))
	return nil
}

func invokeWebRequest(u *use) objects {
	r := scene.Request{Method: u.named("method").text(), URL: u.take("uri source").text(), Headers: u.named("headers token")}
	if r.Body = slices.Concat(u.named("body form"), u.input); u.named("infile") != nil {
		r.Body = append(r.Body, u.Read(portable(u.Step, u.named("infile").text())))
	}
	response := u.HTTP(r)
	if file := u.named("outfile destination"); file != nil {
		u.Write(portable(u.Step, file.text()), response)
		return nil
	}
	return objects{response}
}
