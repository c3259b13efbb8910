package catalog

import (
	"strings"

	"guard/classify/internal/filter"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// scriptAndFiles returns a program that is given by flags, in files or as the first operand, and the other operands.
func scriptAndFiles(c *command, operands []string) (script string, files []string) {
	parts := c.Values("-e")
	for _, file := range c.Values("-f") {
		data := c.input([]string{file})
		c.RunForeign(c.Foreign(data))
		parts = append(parts, c.Resolve(data))
	}
	if len(parts) == 0 && len(operands) > 0 {
		parts, operands = operands[:1], operands[1:]
	}
	return word.Plain(strings.Join(parts, "\n")), operands
}

func runSed(c *command) {
	operands := c.Operands
	// BSD's -i takes the backup's ending as a word of its own.
	if first := c.Operand(0); c.Has("-i") && c.Value("-i") == "" && len(operands) > 1 && word.In("."+first, ". ..bak ..orig ..backup ..tmp") {
		operands = operands[1:]
	}
	script, files := scriptAndFiles(c, operands)
	syntax := filter.Basic
	if c.Has("-E") {
		syntax = filter.Extended
	}
	sed := filter.ParseSed(script, syntax)
	sed.Quiet = c.Has("-n")
	f := scene.Filter{Apply: sed.Apply, Patterns: script, Selective: sed.Selective()}
	if c.Has("-z") || len(sed.Reads) > 0 {
		f.Apply = unknownResult
	}
	added := sed.Inserts + sedEffects(c, sed, files)
	switch {
	case c.Has("-i"):
		editInPlace(c, files, f.Apply, added)
	case len(files) == 0 && c.Selects(c.Stdin):
		c.Print(c.Stdin)
	default:
		c.Print(c.Filter(c.input(files), f) + c.secretsIn(added))
	}
}

func unknownResult(string) (string, bool) { return "", false }

// secretsIn returns a hole with the secrets in the data, or nothing if it has none.
func (c *command) secretsIn(data string) string {
	if len(c.Secrets(data)) == 0 {
		return ""
	}
	return c.Derive(data)
}

// sedEffects follows the commands that reach outside the text, and returns what they bring in.
func sedEffects(c *command, sed *filter.Sed, files []string) (added string) {
	for _, file := range sed.Reads {
		added += c.Read(file)
	}
	for _, file := range sed.Writes {
		c.Write(file, c.Derive(c.input(files)))
	}
	for _, code := range sed.Runs {
		c.inner().Shell(code)
	}
	if sed.RunsLines {
		c.inner().Shell(c.Filter(c.input(files), scene.Filter{Apply: sed.Apply}))
	}
	return added
}

func editInPlace(c *command, files []string, change filter.Func, added string) {
	for _, file := range files {
		if ending := c.Value("-i"); ending != "" && ending != "inplace" && !word.HasWildcard(file) && !c.Selects(file) {
			c.Copy(file, file+ending, scene.Transfer{Onto: true})
		}
		c.Edit(file, change, added)
	}
}

// replaceInFiles is sd, which edits the files that it is given.
func replaceInFiles(c *command) {
	replacement := word.Plain(c.Operand(1))
	grep := filter.Grep{Patterns: []string{word.Plain(c.Operand(0))}, Syntax: filter.Extended, Replace: &replacement}
	if c.Has("-F") {
		grep.Syntax = filter.Fixed
	}
	if files := c.From(2); len(files) > 0 && !c.Has("-p") {
		editInPlace(c, files, grep.ReplaceAll, replacement)
	} else {
		c.Print(c.Filter(c.input(files), scene.Filter{Apply: grep.ReplaceAll}) + c.secretsIn(replacement))
	}
}

func runAwk(c *command) {
	program, operands := scriptAndFiles(c, c.Operands)
	variables := map[string]string{}
	if c.Has("-F") {
		variables["FS"] = separatorFlag(c, "-F")
	}
	var files []string
	for _, operand := range append(c.Values("-v"), operands...) {
		if name, value, ok := strings.Cut(operand, "="); ok && !strings.Contains(name, "/") {
			variables[name] = word.Plain(value)
		} else {
			files = append(files, operand)
		}
	}
	awk, data := filter.ParseAwk(program, variables), c.input(files)
	if awk.Broken && strings.Contains(program, "system(") {
		c.Opaque("an awk program that does not parse")
	}
	added := awk.Reach(awkOutside(c, data))
	if c.Value("-i") == "inplace" {
		editInPlace(c, files, awk.Apply, added)
		return
	}
	c.Print(c.Filter(data, scene.Filter{Apply: awk.Apply, Patterns: program, Selective: awk.Selective()}) + c.secretsIn(added))
}

func awkOutside(c *command, input string) filter.Outside {
	return filter.Outside{
		Record: c.Lazy(func() (string, bool) { return unknownResult(input) }, input),
		Run: func(code, input string) string {
			// gawk takes /inet/tcp/0/host/80 for a connection.
			if parts := strings.Split(code, "/"); len(parts) == 6 && strings.HasPrefix(code, "/inet") {
				c.Send(c.Destination(parts[4]), input)
				return c.Connect(c.Destination(parts[4]))
			}
			return c.inner().Feed(input).Capture(func(s *scene.Step) { s.Shell(code) })
		},
		Read: c.Read,
		Write: func(file, data string, appends bool) {
			if appends {
				c.Append(file, c.Derive(data))
			} else {
				c.Write(file, c.Derive(data))
			}
		},
		Variable: func(name string) string {
			if name == "" {
				return c.Environment()
			}
			return c.Var(name)
		},
	}
}

// runQuery is jq and yq.
func runQuery(c *command) {
	operands := c.Operands
	if c.name == "yq" && word.In(c.Operand(0), "e eval ea eval-all") {
		operands = operands[1:]
	}
	if _, isFile := c.Exists(c.Operand(0)); c.name == "yq" && len(operands) == 1 && isFile && c.Operand(0) != "." {
		operands = []string{".", operands[0]}
	}
	program, files := scriptAndFiles(c, operands)
	query := filter.Query{Program: program, Raw: c.Has("-r") || c.name == "yq"}
	added := queryInputs(c, program)
	if c.Has("-i") {
		editInPlace(c, files, query.Apply, added)
		return
	}
	data := ""
	if !c.Has("-n") {
		data = c.input(files)
	}
	if c.Shows(data) && query.Describes() {
		c.Print(c.Data(c.Foreign(data)...))
		return
	}
	c.Print(c.Filter(data, scene.Filter{Apply: query.Apply, Selective: true}) + c.secretsIn(added))
}

// queryInputs returns the arguments, files and variables that a query brings in.
func queryInputs(c *command, program string) (added string) {
	for _, f := range c.Flags {
		if word.In(f.Name, "--slurpfile --rawfile") {
			added += c.Read(f.Second)
		} else {
			added += f.Second
		}
	}
	if (filter.Query{Program: program}).Describes() {
		return ""
	}
	parts := strings.FieldsFunc(program, func(r rune) bool { return !inVariableName(r) && !strings.ContainsRune(`.$"`, r) })
	for i, part := range parts {
		source, name, _ := strings.Cut(part, ".")
		switch {
		case !word.In(source, "env $ENV strenv"):
		case name != "":
			added += c.Var(name)
		case strings.Contains(program, source+"(") && i+1 < len(parts):
			added += c.Var(parts[i+1])
		case !strings.Contains(program, source+":"):
			added += c.Environment()
		}
	}
	return added + program
}

// editInBatch is an editor that takes its commands from flags or from its input. Without any, it only shows the files.
func editInBatch(c *command) {
	commands, files := c.Values("-c"), []string(nil)
	for _, operand := range c.Operands {
		if command, ok := strings.CutPrefix(operand, "+"); ok {
			commands = append(commands, command)
		} else if operand != "-" {
			files = append(files, operand)
		}
	}
	if c.Fed {
		commands = append(commands, strings.Split(c.Resolve(c.Stdin), "\n")...)
	}
	writes := len(c.Values("-S")) > 0
	for _, command := range commands {
		command = strings.TrimLeft(strings.TrimPrefix(word.Plain(command), "silent"), ": ")
		if code, ok := strings.CutPrefix(command, "!"); ok {
			c.inner().Shell(code)
		}
		last := strings.TrimSpace(command[strings.LastIndexByte(command, '|')+1:])
		writes = writes || word.Blank(command) || word.In(strings.TrimSuffix(last, "!"), "w wq x wa wqa xa write update")
	}
	if !writes {
		c.Print(c.Derive(c.input(files)))
		return
	}
	for _, file := range files {
		c.Edit(file, nil, commands...)
	}
}
