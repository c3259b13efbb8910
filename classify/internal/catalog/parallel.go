package catalog

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/limit"
)

func runParallel(c *command) {
	template, sources := c.Operands, []string(nil)
	if i := slices.IndexFunc(template, isParallelSeparator); i >= 0 {
		template, sources = template[:i], template[i:]
	}
	s, line := c.inner(), strings.Join(template, " ")
	if c.Has("-q") {
		line = word.QuoteAll(template)
	}
	if c.Has("--workdir") {
		s = s.In(c.Value("--workdir"))
	}
	if c.Has("--pipe") {
		s.Shell(line)
		return
	}
	eachBatch(s, combinations(c, parallelSources(c, sources)), func(items []string) {
		s.Feed("").Shell(parallelJob(c, line, items))
		if !c.Has("-q") && losesQuotes(template) {
			s.Feed("").Exec(fillTemplate(c, template, "{}", items)...)
		}
	})
}

func isParallelSeparator(arg string) bool { return word.In(arg, "::: :::: :::+ ::::+") }

// parallelSources returns the items of each input source.
func parallelSources(c *command, argv []string) [][]string {
	lines := func(data string) []string { return delimitedItems(c, readable(c.Step, data)) }
	var sources [][]string
	if len(argv) == 0 || c.Has("-a") {
		sources = append(sources, lines(itemInput(c)))
	}
	files := false
	for _, arg := range argv {
		switch {
		case isParallelSeparator(arg):
			if files = strings.HasPrefix(arg, "::::"); !files {
				sources = append(sources, nil)
			}
		case files:
			sources = append(sources, lines(c.InputFile(arg)))
		default:
			sources[len(sources)-1] = append(sources[len(sources)-1], arg)
		}
	}
	return sources
}

// combinations pairs every item of each source with every item of the others.
func combinations(c *command, sources [][]string) [][]string {
	jobs := [][]string{nil}
	for _, items := range sources {
		if len(jobs) > 1 && len(jobs)*len(items) > limit.LoopTurns*limit.LoopTurns {
			items = []string{c.Derive(items...)}
		}
		var longer [][]string
		for _, job := range jobs {
			for _, item := range items {
				c.SpendWords(len(job))
				longer = append(longer, append(slices.Clip(job), item))
			}
		}
		jobs = longer
	}
	return jobs
}

// parallelJob returns the shell line for one combination. Without a command, the items are the command.
func parallelJob(c *command, line string, items []string) string {
	if line == "" || len(items) == 0 {
		return line + strings.Join(items, " ")
	}
	marker, quoted := cmp.Or(c.Value("-I"), "{}"), word.QuoteAll(items)
	c.Spend(len(line) + (strings.Count(line, "{")+strings.Count(line, marker))*len(quoted))
	if !strings.Contains(line, "{") && !strings.Contains(line, marker) {
		return line + quoted
	}
	var pairs []string
	add := func(number, item string) {
		base := path.Base(item)
		for _, form := range [...][2]string{
			{"", item}, {".", strings.TrimSuffix(item, path.Ext(item))}, {"/", base}, {"//", path.Dir(item)}, {"/.", strings.TrimSuffix(base, path.Ext(base))},
		} {
			pairs = append(pairs, "{"+number+form[0]+"}", word.Quote(form[1]))
		}
	}
	pairs = append(pairs, marker, quoted[1:])
	add("", items[0])
	for i, item := range items {
		add(strconv.Itoa(i+1), item)
	}
	if job := strings.NewReplacer(pairs...).Replace(line); job != line {
		return job
	}
	return line + quoted
}
