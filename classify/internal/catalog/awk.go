package catalog

import (
	"strings"

	"guard/classify/internal/filter"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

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
	awk, data := filter.ParseAwk(program, variables), c.Input(files)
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
		Record: c.Lazy(func() (string, bool) { return "", false }, input),
		Run: func(code, input string) string {
			// gawk takes /inet/tcp/0/host/80 for a connection.
			if parts := strings.Split(code, "/"); len(parts) == 6 && strings.HasPrefix(code, "/inet") {
				c.Send(c.Destination(parts[4]), input)
				return c.Connect(c.Destination(parts[4]))
			}
			return c.inner().Feed(input).Capture(func(s *scene.Step) { s.Shell(code) })
		},
		Read:  c.Read,
		Write: func(file, data string, appends bool) { c.WriteOrAppend(file, c.Derive(data), appends) },
		Variable: func(name string) string {
			if name == "" {
				return c.Environment()
			}
			return c.Var(name)
		},
	}
}
