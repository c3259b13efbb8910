package windows

import (
	"encoding/base64"
	"path"
	"regexp"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/slice"
)

func (p *session) staticProperty(class, name string) value {
	switch class + "." + name {
	case "string.empty":
		return textOf("")
	case "environment.newline":
		return textOf("\n")
	case "environment.currentdirectory":
		return p.property(p.variable("pwd"), "path")
	case "io.path.directoryseparatorchar":
		return textOf(separator(p.Step))
	}
	// The name of a constant is all that a method needs of it.
	if word.MatchAny("environment+specialfolder environmentvariabletarget *.recycleoption io.searchoption", class) {
		return textOf(name)
	}
	return unknown
}

func separator(s *scene.Step) string {
	if s.OnWindows() {
		return `\`
	}
	return "/"
}

// staticMethod evaluates the methods of .NET that make text or have an effect.
func (p *session) staticMethod(class, name string, arguments []value) value {
	given := append(p.strings(arguments), "", "", "")
	switch class + "." + name {
	case "string.isnullorempty", "string.isnullorwhitespace":
		return textOf(strings.TrimSpace(given[0])).truth().not().value()
	case "string.join":
		return p.binary("-join", listOf(listOf(arguments[min(1, len(arguments)):]).leaves()), textOf(given[0]))
	case "string.concat":
		return p.binary("-join", listOf(listOf(arguments).leaves()), textOf(""))
	case "string.format":
		return p.format(given[0], listOf(arguments[min(1, len(arguments)):]).leaves())
	case "regex.escape":
		return textOf(regexp.QuoteMeta(given[0]))
	case "regex.replace":
		return p.replace(given[0], given[1], given[2], true)
	case "scriptblock.create":
		return p.blockOf(given[0])
	case "convert.frombase64string":
		return textOf(p.Lazy(func() (string, bool) {
			raw, err := base64.StdEncoding.DecodeString(p.Resolve(given[0]))
			// Dropping the zero bytes reads UTF-16 as well as UTF-8.
			return word.Clean(strings.ReplaceAll(string(raw), "\x00", "")), err == nil
		}, given[0], p.Data(capability.Origin{Kind: capability.Decoded, Source: "base64"})))
	case "environment.getenvironmentvariable":
		return p.getenv(given[0])
	case "environment.getenvironmentvariables":
		return p.settingsLike("")
	case "environment.expandenvironmentvariables":
		return (&prompt{process: p.process}).expand(given[0])
	case "environment.getfolderpath":
		return p.specialFolder(strings.ToLower(given[0]))
	}
	switch {
	case class == "io.path":
		return p.pathMethod(name, arguments)
	case name == "new" && word.In(class, "io.fileinfo io.directoryinfo"):
		return p.fileNamed(textOf(given[0]))
	case name == "new" && strings.HasPrefix(class, "collections.") && strings.Contains(class, "list"):
		return listOf(listOf(arguments).leaves())
	case p.testing:
		return unknown
	}
	return p.act("["+class+"]::"+name, func(s *scene.Step) value { return p.staticEffect(s, class, name, given) })
}

// leaves gives the items of a list and of the lists in it.
func (v value) leaves() (all []value) {
	for _, item := range v.spread() {
		if item.kind == list {
			all = append(all, item.leaves()...)
		} else {
			all = append(all, item)
		}
	}
	return all
}

// blockOf makes a script block of text, which from here on counts as code that runs.
func (p *session) blockOf(source string) value {
	return p.oneOf(slice.Map(p.Code(source), func(text string) value { return p.eval(p.parse(text).Script) })...)
}

func (p *session) specialFolder(name string) value {
	for _, row := range [...]struct{ names, variable, below string }{
		{"userprofile", "USERPROFILE", ""},
		{"desktop desktopdirectory", "USERPROFILE", `\Desktop`},
		{"mydocuments personal", "USERPROFILE", `\Documents`},
		{"mypictures", "USERPROFILE", `\Pictures`},
		{"applicationdata", "APPDATA", ""},
		{"localapplicationdata", "LOCALAPPDATA", ""},
		{"startup", "APPDATA", `\Microsoft\Windows\Start Menu\Programs\Startup`},
		{"commonstartup", "PROGRAMDATA", `\Microsoft\Windows\Start Menu\Programs\Startup`},
		{"commonapplicationdata", "PROGRAMDATA", ""},
		{"programfiles", "PROGRAMFILES", ""},
		{"windows", "WINDIR", ""},
		{"system", "WINDIR", `\System32`},
	} {
		if word.In(name, row.names) {
			return p.binary("+", p.getenv(row.variable), textOf(row.below))
		}
	}
	return unknown
}

func (p *session) pathMethod(name string, arguments []value) value {
	given := p.strings(listOf(arguments).leaves())
	first := append(given, "")[0]
	switch name {
	case "combine", "join":
		joined := ""
		for _, part := range given {
			// To Combine, a part with a root of its own replaces what came before.
			rooted := isAbsolute(part) || strings.HasPrefix(part, `\`)
			if joined == "" || name == "combine" && rooted {
				joined = part
			} else if part != "" {
				joined = joinPath(p.Step, joined, part)
			}
		}
		return textOf(joined)
	case "getfullpath":
		return p.each(p.fileNamed(textOf(first)), func(v value) value { return textOf(p.string(v)) })
	case "gettemppath":
		return p.binary("+", p.getenv("TEMP"), textOf(separator(p.Step)))
	case "gettempfilename":
		return textOf(native(p.Temp(p.WindowsVar("TEMP"), false)))
	case "getdirectoryname":
		return textOf(parentOf(first))
	case "getfilename":
		return textOf(leafOf(first))
	case "getextension":
		return p.fileProperty(fileAt(leafOf(first)), "extension")
	case "getfilenamewithoutextension":
		return p.fileProperty(fileAt(leafOf(first)), "basename")
	case "getpathroot":
		return p.fileProperty(fileAt(fspath.FromWindows(first)), "root")
	}
	return unknown
}

func joinPath(s *scene.Step, folder, name string) string {
	name = strings.ReplaceAll(strings.TrimLeft(name, `\/`), `\`, "/")
	return strings.TrimRight(folder, `\/`) + strings.ReplaceAll("/"+name, "/", separator(s))
}

func leafOf(p string) string {
	p = strings.TrimRight(p, `\/`)
	if leaf := p[strings.LastIndexAny(p, `\/`)+1:]; word.Known(leaf) || leaf != p {
		return leaf
	}
	return word.Unknown
}

func parentOf(p string) string {
	p = strings.TrimRight(p, `\/`)
	end := strings.LastIndexAny(p, `\/`)
	switch {
	case word.Blank(p[end+1:]):
		return word.Unknown
	case end == 0, end == len("C:") && p[1] == ':':
		return p[:end+1]
	}
	return p[:max(end, 0)]
}

// staticEffect takes the arguments with three empty ones after them.
func (p *session) staticEffect(s *scene.Step, class, name string, given []string) value {
	switch {
	case class == "environment" && name == "setenvironmentvariable":
		if target := strings.ToLower(given[2]); target == "" || target == "process" {
			p.setenv(given[0], textOf(given[1]))
		} else {
			KeepVariable(s, given[0])
		}
		return value{}
	case class == "console" && strings.HasPrefix(name, "write"):
		s.Print(given[0])
		return value{}
	case class == "diagnostics.process" && name == "start":
		startLine(s, given[0], given[1])
		return unknown
	case word.MatchAny("io.file io.directory *.filesystem", class):
		return p.fileEffect(s, name, given)
	case name == "new" && class == "io.streamwriter":
		write(s, Path(s, given[0]), word.Unknown, given[1] == "True")
	case name == "new" && class == "io.streamreader":
		return textOf(s.Read(Path(s, given[0])))
	}
	return textOf(s.Derive(given...))
}

func (p *session) fileEffect(s *scene.Step, name string, given []string) value {
	file := Path(s, given[0])
	switch {
	case strings.HasPrefix(name, "delete") &&
		strings.Contains(strings.ToLower(strings.Join(given[1:], " ")), "recyclebin"):
		s.Trash(file)
	case strings.HasPrefix(name, "delete"):
		p.remove(s, given[0], removal{recursive: given[1] == "True" || word.In(name, "deletedirectory deletefolder"),
			hidden: true})
	case strings.HasPrefix(name, "move"):
		s.Move(file, Path(s, given[1]), scene.Transfer{Onto: true, Keep: given[2] != "True"})
	case strings.HasPrefix(name, "copy"):
		s.Copy(file, Path(s, given[1]), scene.Transfer{Onto: true, Keep: given[2] != "True"})
	case name == "createdirectory":
		s.Mkdir(file)
		return fileAt(s.Path(file))
	case name == "readalllines", name == "readlines":
		return p.collect(linesOf(s.Read(file)))
	case word.MatchAny("readall* opentext openread", name):
		return textOf(s.Read(file))
	case word.MatchAny("writeall* appendall*", name):
		write(s, file, given[1], name[0] == 'a')
	case word.In(name, "create createtext"):
		s.Write(file, word.Unknown)
	case word.MatchAny("getfiles getdirectories getfilesystem* enumerate*", name):
		l := listing{root: file, hidden: true, deep: strings.EqualFold(given[2], "AllDirectories"),
			only: kindListedBy(name)}
		return l.named(given[1]).value(s)
	case name == "getcurrentdirectory":
		return textOf(native(s.Dir))
	case name == "getparent":
		return fileAt(path.Dir(s.Path(file)))
	default:
		return unknown
	}
	return value{}
}

// objectMethod goes by the method's name alone, since the object's type is not known.
func (p *session) objectMethod(owner value, name string, arguments []value) value {
	given := append(p.strings(arguments), "", "", "")
	switch {
	case name == "getstring":
		return textOf(given[0])
	case name == "readtoend":
		return owner
	case p.testing:
		return unknown
	}
	return p.act(name, func(s *scene.Step) value {
		last := given[max(0, len(arguments)-1)]
		switch strings.TrimSuffix(name, "async") {
		case "downloadstring", "downloaddata":
			return textOf(s.HTTP(scene.Request{URL: given[0]}))
		case "downloadfile":
			s.Write(Path(s, given[1]), s.HTTP(scene.Request{URL: given[0]}))
		case "uploadstring", "uploaddata", "post":
			return textOf(s.HTTP(scene.Request{URL: given[0], Body: []string{last}}))
		case "uploadfile":
			return textOf(s.HTTP(scene.Request{URL: given[0], Body: []string{s.Read(Path(s, last))}}))
		case "deletefolder", "deletefile":
			return p.fileEffect(s, name, given)
		case "createshortcut":
			s.Write(Path(s, given[0]), word.Unknown)
		case "kill":
			s.Exec("kill", owner.text)
		}
		return textOf(s.Derive(append(given, p.string(owner))...))
	})
}
