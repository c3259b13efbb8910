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
