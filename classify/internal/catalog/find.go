package catalog

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/findexpr"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
	"guard/internal/world"
)

func find(c *command) {
	query := findexpr.ParseFind(c.argv)
	for _, root := range query.Roots {
		for _, a := range query.Actions {
			// What goes straight to the transcript are only names.
			if a.Verb == findexpr.Print && c.Out == nil {
				continue
			}
			found := c.Select(query.Selection(root, a))
			switch a.Verb {
			case findexpr.Print:
				c.Print(found + "\n")
			case findexpr.Delete:
				c.Delete(found, false)
			case findexpr.Write:
				c.Write(a.Words[0], found+"\n")
			default:
				runOnFound(c, a.Words, found)
			}
		}
	}
}

func runOnFound(c *command, template []string, found string) {
	c.inner().Exec(fillTemplate(c, template, "{}", []string{found})...)
}

func fd(c *command) {
	const grammar = "-e|--extension= -t|--type= -d|--max-depth= --min-depth= -E|--exclude= -g|--glob -F|--fixed-strings -H|--hidden " +
		"-u|--unrestricted -S|--size= -j|--threads= -c|--color= -o|--owner= --changed-within= --changed-before= --search-path= --base-directory="
	own, template := c.argv, []string(nil)
	if i := slices.IndexFunc(own, func(arg string) bool { return word.In(arg, "-x -X --exec --exec-batch") }); i >= 0 {
		own, template = own[:i], slices.DeleteFunc(slices.Clone(own[i+1:]), func(arg string) bool { return arg == ";" })
	}
	if template == nil && c.Out == nil {
		return
	}
	if len(template) > 0 && !strings.Contains(strings.Join(template, ""), "{}") {
		template = append(template, "{}")
	}
	parsed := args.Parse(grammar, 0, own)
	roots := append(parsed.Values("--search-path --base-directory"), parsed.From(1)...)
	for _, root := range slice.Or(roots, ".") {
		found := c.Select(scene.Selection{Root: root, Match: fdMatch(&parsed)})
		if template == nil {
			c.Print(found + "\n")
		} else {
			runOnFound(c, template, found)
		}
	}
}

func fdMatch(parsed *args.Parsed) func(string, world.Kind) bool {
	pattern, endings, kind := word.Plain(parsed.Operand(0)), parsed.Values("-e"), parsed.Value("-t")
	narrowed := parsed.Has("-e -d -E -S --changed-within --changed-before") || pattern != "" && pattern != "."
	if !narrowed && parsed.Has("-H -u") {
		return nil
	}
	named := findexpr.Regexp(pattern)
	if parsed.Has("-g") {
		named = func(name string) bool { return word.Match(word.Glob(pattern), name) }
	}
	return func(relative string, found world.Kind) bool {
		skipped := relative == "" || strings.Contains("/"+relative, "/.") && !parsed.Has("-H -u")
		endingFits := endings == nil || slices.Contains(endings, strings.TrimPrefix(path.Ext(relative), "."))
		kindFits := kind == "" || strings.HasPrefix(kind, "d") == (found == world.Dir)
		fits := endingFits && kindFits
		return !skipped && fits && named(path.Base(relative))
	}
}
