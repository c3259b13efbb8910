package lang

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/scene"
	"guard/classify/internal/skim"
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
func (m *evaluator) enter(u *unit) {
	m.scope = &scope{vars: map[string]*value{}}
	m.frame = &frame{up: m.frame, unit: u, scope: m.scope}
	u.module = &value{kind: record, name: localModule, fields: m.scope.vars, link: &link{address: u.file}}
	if m.modules[u.file] = u.module; m.Language == parse.JavaScript {
		u.script = &value{kind: record, name: scriptModule}
		u.script.put("exports", u.module)
	}
}

// module returns a file of the program, or else the symbol of a library.
func (m *evaluator) module(name string, line int32) *value {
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

func (m *evaluator) locateModule(name string) string {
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
func (m *evaluator) pythonStems(name string) []string {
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

func (m *evaluator) firstFile(stem, endings string) string {
	for ending := range strings.SplitSeq(endings, " ") {
		if m.frame.unit.step.Kind(stem+ending) == world.File {
			return path.Clean(stem + ending)
		}
	}
	return ""
}

// load walks a file of the program once, and returns what it exports.
func (m *evaluator) load(file string, line int32) *value {
	if exports, seen := m.modules[file]; seen {
		return exports
	}
	u := m.open(m.stepAt(line, "import"), file)
	if u == nil {
		return m.modules[file]
	}
	outer, exports := m.scope, m.modules[file]
	m.inModule(u, func() {
		tree := m.parse(u.code)
		m.enter(u)
		m.eval(tree)
		requireWhole(tree)
		if m.frame, exports = m.frame.up, u.module; u.script != nil {
			exports = u.script.field("exports")
		}
	})
	m.scope, m.flow, m.modules[file] = outer, proceeding, exports
	return exports
}

// inModule walks code of an imported file within that file's share of the budget.
func (m *evaluator) inModule(u *unit, walk func()) {
	frame, scope, depth, unsure := m.frame, m.scope, m.depth, m.unsure
	m.Incidentally(func() {
		u.step.Follow(walk, func() {
			// The walk may have ended anywhere.
			m.frame, m.scope, m.flow, m.depth, m.unsure = frame, scope, proceeding, depth, unsure
			m.skim(u)
		})
	})
}

// open returns nil for a file that is installed, or is no text.
func (m *evaluator) open(s *scene.Step, file string) *unit {
	const openCost = 10 * scene.StepCost
	m.modules[file] = symbolOf(path.Base(file))
	if s.Installed(file) {
		return nil
	}
	m.work += openCost / expressionCost
	if t, text := s.Script(file); t != nil {
		return &unit{step: t, file: file, code: text}
	}
	return nil
}

// skim passes over a unit and the files that it imports. Of those, the uncommitted ones are never too many.
func (m *evaluator) skim(u *unit) {
	outer, text := m.frame, u.code
	u.code = ""
	defer func() { m.frame = outer }()
	for _, name := range skim.Code(u.step.As(path.Base(cmp.Or(u.file, u.step.Label))), text, commentsOf(m.Language)) {
		m.frame = &frame{unit: u}
		file := m.locateModule(name)
		if _, seen := m.modules[file]; seen || file == "" {
			continue
		}
		if m.skims++; m.skims > limit.Modules && u.step.LeaveUnread(file) {
			m.modules[file] = unknown()
		} else if inner := m.open(u.step, file); inner != nil {
			m.Incidentally(func() { inner.step.Skim(func() { m.skim(inner) }) })
		}
	}
}

func commentsOf(language parse.Language) string {
	switch language {
	case parse.JavaScript:
		return "// /*"
	case parse.PHP:
		return "// /* #"
	case parse.Other:
		return "// /* # --"
	default:
		return "#"
	}
}

// submodule returns a member that a module does not define: a file of its package, or in JavaScript the module itself.
func (m *evaluator) submodule(module *value, name string) *value {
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

func (m *evaluator) importAll(module *value) {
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
		tree := c.parse(text)
		c.frame.unit = &inner
		results = append(results, c.eval(tree))
		requireWhole(tree)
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
