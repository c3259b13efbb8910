package catalog

import (
	"strings"

	"guard/classify/internal/filter"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// runQuery is jq and yq.
func runQuery(c *command) {
	operands := c.Operands
	if c.name == "yq" && word.In(c.Operand(0), "e eval ea eval-all") {
		operands = operands[1:]
	}
	mayLackQuery := c.name == "yq" && len(operands) == 1 && c.Operand(0) != "."
	if _, isFile := c.Exists(c.Operand(0)); mayLackQuery && isFile {
		operands = []string{".", operands[0]}
	}
	program, files := scriptAndFiles(c, operands)
	query := filter.Query{Program: program, Raw: c.Has("-r") || c.name == "yq"}
	query.Variables = map[string]string{}
	for _, f := range c.Flags {
		if f.Name == "--arg" && word.Known(f.Second) {
			query.Variables[f.Value] = word.Plain(f.Second)
		}
	}
	added := queryInputs(c, program)
	if c.Has("-i") {
		editInPlace(c, files, query.Apply, added)
		return
	}
	data := ""
	if !c.Has("-n") {
		data = c.Input(files)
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
	for source := range strings.FieldsSeq("env $ENV strenv") {
		added += queryVariables(c, program, parts, source)
	}
	return added + program
}

// queryVariables returns what a query reads through one name of the environment: env.NAME, env(NAME) or all of env.
func queryVariables(c *command, program string, parts []string, source string) string {
	var values strings.Builder
	called, whole := strings.Contains(program, source+"("), false
	for i, part := range parts {
		switch first, name, _ := strings.Cut(part, "."); {
		case first != source:
		case name != "":
			values.WriteString(c.Var(name))
		case called && i+1 < len(parts):
			values.WriteString(c.Var(parts[i+1]))
		default:
			whole = true
		}
	}
	if whole && !strings.Contains(program, source+":") {
		values.WriteString(c.Environment())
	}
	return values.String()
}
