package lang

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/world"
)

// The names of records that stand for files of the program.
const (
	// localModule holds a file's variables.
	localModule = "module"
	// scriptModule is what JavaScript calls "module".
	scriptModule = "script"
)

// enter starts the top level of a unit.
func (m *machine) enter(u *unit) {
	m.scope = &scope{vars: map[string]*value{}}
	m.frame = &frame{up: m.frame, unit: u, scope: m.scope}
	u.module = &value{kind: record, name: localModule, fields: m.scope.vars, link: &link{address: u.file}}
	if m.modules[u.file] = u.module; m.Language == parse.JavaScript {
		u.script = &value{kind: record, name: scriptModule}
		u.script.put("exports", u.module)
	}
}

// module returns a file of the program, or else the symbol of a library.
func (m *machine) module(name string, line int32) *value {
	if file := m.locateModule(name); file != "" {
		return m.load(file, line)
	}
	if !word.Definite(name) {
		return unknown()
	}
	if name == "dotenv/config" {
		m.loadSettings(".env")
	}
	if m.Language == parse.JavaScript {
		name = javaScriptLibrary(name)
	}
	library := symbolOf(name)
	library.folder = m.Language == parse.Python &&
		slices.ContainsFunc(m.pythonStems(name), func(stem string) bool { return m.frame.unit.step.Kind(stem) == world.Dir })
	return library
}

func javaScriptLibrary(name string) string {
	name = strings.TrimPrefix(strings.TrimPrefix(name, "node:"), "npm:")
	switch name = strings.TrimSuffix(strings.TrimSuffix(name, "/promises"), "/posix"); name {
	case "fs-extra", "graceful-fs":
		return "fs"
	case "node-fetch", "cross-fetch":
		return "fetch"
	case "bun":
		return "Bun"
	}
	return name
}

// ownFolder returns the folder of the file that is being walked, or the working directory.
func (u *unit) ownFolder() string {
	if u.file == "" {
		return u.step.Dir
	}
	return path.Dir(u.file)
}

func (m *machine) locateModule(name string) string {
	switch m.Language {
	case parse.Python:
		for _, stem := range m.pythonStems(name) {
			if file := m.firstFile(stem, pythonEndings); file != "" {
				return file
			}
		}
		return ""
	case parse.JavaScript:
		if !strings.HasPrefix(name, ".") && !path.IsAbs(name) || path.Ext(name) == ".json" {
			return ""
		}
		return m.firstFile(strings.TrimSuffix(joinPaths([]string{m.frame.unit.ownFolder(), name}, true), ".js"), javaScriptEndings)
	default:
		return ""
	}
}

// pythonStems lists where a module may be, without its ending.
func (m *machine) pythonStems(name string) []string {
	relative := strings.TrimLeft(name, ".")
	stem := strings.ReplaceAll(relative, ".", "/")
	if dots := len(name) - len(relative); dots > 0 {
		return []string{path.Join(m.frame.unit.ownFolder(), strings.Repeat("../", dots-1), stem)}
	}
	if top, _, _ := strings.Cut(name, "."); word.In(top, "os sys re json time shutil subprocess pathlib typing") {
		return nil
	}
	return slices.Compact([]string{path.Join(m.main.ownFolder(), stem), path.Join(m.dir, stem), path.Join(m.dir, "src", stem)})
}

// The endings to try after the name of a module. A leading space stands for none.
const (
	pythonEndings     = ".py /__init__.py"
	javaScriptEndings = " .js .ts .mjs .cjs .tsx /index.js /index.ts"
)

func (m *machine) firstFile(stem, endings string) string {
	for ending := range strings.SplitSeq(endings, " ") {
		if m.frame.unit.step.Kind(stem+ending) == world.File {
			return path.Clean(stem + ending)
		}
	}
	return ""
}

// load walks a file of the program once, and returns what it exports.
func (m *machine) load(file string, line int32) *value {
	if exports, seen := m.modules[file]; seen {
		return exports
	}
	m.modules[file] = symbolOf(path.Base(file))
	s := m.stepAt(line, "import")
	if len(m.modules) > limit.Modules || m.loaded > limit.FileBytes/2 || s.Installed(file) {
		return m.modules[file]
	}
	t, text := s.Script(file)
	if t == nil {
		return m.modules[file]
	}
	m.loaded += len(text)
	u, outer := &unit{step: t, file: file}, m.scope
	m.enter(u)
	m.eval(parse.Parse(m.Language, text))
	m.frame, m.scope, m.flow = m.frame.up, outer, proceeding
	if u.script != nil {
		m.modules[file] = u.script.field("exports")
	}
	return m.modules[file]
}

// submodule returns a member that a module does not define: a file of its package, or in JavaScript the module itself.
func (m *machine) submodule(module *value, name string) *value {
	if m.Language == parse.JavaScript && name == "default" {
		return module
	}
	if folder, isPackage := strings.CutSuffix(module.link.address, "__init__.py"); isPackage {
		if file := m.firstFile(folder+name, pythonEndings); file != "" {
			return m.load(file, 0)
		}
	}
	return symbolOf(path.Base(module.link.address) + "." + name)
}

func (m *machine) importAll(module *value) {
	if module.is(symbol) {
		m.frame.unit.starred = append(m.frame.unit.starred, module.name)
	}
	m.work += len(module.fields)
	for name, v := range module.fields {
		if v != nil {
			m.declare(name, v)
		}
	}
}

// requires is the action of a function that imports a module.
func requires(c *call) *value {
	name := c.text(c.arg(0, "name"))
	if path.Ext(name) == ".json" {
		return textOf(c.Derive(c.read(joinPaths([]string{c.frame.unit.ownFolder(), name}, true))))
	}
	return c.module(name, c.line())
}

// includes is the action of a function that runs a file and shares its definitions.
type includes struct{ beside bool }

func (a includes) apply(c *call) *value {
	name := c.text(c.arg(0, ""))
	if a.beside {
		name = joinPaths([]string{c.frame.unit.ownFolder(), name}, true)
	}
	if file := c.firstFile(c.step().Path(name), " .rb"); file != "" {
		c.importAll(c.load(file, c.line()))
	}
	return unknown()
}

// evaluates is the action of eval.
func evaluates(c *call) *value {
	code := c.arg(0, "")
	if code == nil || code.is(function) {
		return nil
	}
	s, outer := c.step(), c.frame.unit
	inner := *outer
	inner.step, inner.inlined = s.Via(c.name), true
	var results []*value
	for _, text := range s.Code(c.text(code)) {
		if c.work += len(text) / 4; c.exhausted() || c.depth > limit.Nesting {
			break
		}
		c.frame.unit = &inner
		results = append(results, c.eval(parse.Parse(c.Language, word.Plain(text))))
		c.frame.unit, c.flow = outer, proceeding
	}
	return c.oneOf(results...)
}

func ownFile(c *call) *value {
	if c.frame.unit.file == "" {
		return textOf(c.dir + "/-")
	}
	return textOf(c.frame.unit.file)
}

func ownFolder(c *call) *value { return textOf(c.frame.unit.ownFolder()) }

func mainFile(c *call) *value {
	if c.main.file == "" {
		return ownFile(c)
	}
	return textOf(c.main.file)
}

func isMain(c *call) *value { return booleanOf(c.frame.unit.module == c.main.module) }

func moduleName(c *call) *value {
	if c.truth(isMain(c)) == yes {
		return textOf("__main__")
	}
	return textOf(strings.TrimSuffix(path.Base(c.frame.unit.file), ".py"))
}
