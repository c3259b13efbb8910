package catalog

import (
	"os"
	"slices"
	"strings"

	"github.com/google/shlex"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

func runEnv(c *command) {
	if c.Has("-S") {
		c.Exec(spliceEnvString(c)...)
		return
	}
	s, operands := c.inner(), c.Operands
	cleared := c.Has("-i") || c.Operand(0) == "-"
	if c.Operand(0) == "-" {
		operands = operands[1:]
	}
	if cleared {
		s = withoutVariables(s)
	}
	for _, name := range c.Values("-u") {
		s = s.With(name, "")
	}
	if c.Has("-C") {
		s = s.In(c.Value("-C"))
	}
	s, argv := s.WithAll(operands)
	switch {
	case len(argv) > 0:
		s.Exec(argv...)
	case cleared:
		c.Print(strings.Join(operands, "\n"))
	default:
		printEnvironment(c, nil)
	}
}

// withoutVariables keeps the few that a new shell works out for itself.
func withoutVariables(s *scene.Step) *scene.Step {
	t := s.Fork()
	t.Env = func(name string) (string, bool) {
		if word.In(name, "HOME PWD PATH SHELL") {
			return s.Changed(name)
		}
		return "", true
	}
	return t
}

// spliceEnvString returns the command with the words of its first -S in that flag's place.
func spliceEnvString(c *command) []string {
	argv := []string{"env"}
	for end := 1; end <= len(c.argv); end++ {
		lead := c.parseFirst(end)
		if lead.Value("-S") == "" {
			continue
		}
		for _, f := range lead.Flags[:len(lead.Flags)-1] {
			argv = append(argv, f.Name+f.Value)
		}
		return slices.Concat(argv, splitEnvString(c, lead.Value("-S")), c.argv[end:])
	}
	return nil
}

func splitEnvString(c *command, text string) []string {
	words, err := shlex.Split(strings.ReplaceAll(c.Resolve(text), `\_`, " "))
	if err != nil {
		return strings.Fields(text)
	}
	for i, w := range words {
		if strings.Contains(w, "${") {
			words[i] = os.Expand(w, c.Var)
		}
	}
	return words
}

func runDotenv(c *command) {
	// A bare -c before "--" has no value.
	if i := slices.Index(c.argv, "--"); i >= 0 && c.Value("-c") == "--" {
		c.Operands = c.argv[i+1:]
	}
	if c.Has("-p") {
		c.Print(c.Var(c.Value("-p")) + "\n")
		return
	}
	wraps{set: "-v"}.apply(c)
}

func printDotenv(c *command) {
	if len(c.Operands) > 0 {
		c.Print(c.Var(c.Operand(0)) + "\n")
		return
	}
	c.Print(c.Input(slice.Or(c.Values("-f"), ".env")))
}
