package catalog

import (
	"cmp"
	"strings"

	"guard/classify/internal/filter"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/world"
)

var textPrograms = []program{
	{names: "cat gcat", does: converts{}},
	{names: "bat batcat", does: converts{by: newLayout}, flags: "-l|--language= -H|--highlight-line= -r|--line-range= -m|--map-syntax= " +
		"--theme= --style= --color= --paging= --tabs= --wrap= --file-name= --pager="},
	{names: "less more most pg moar ov", flags: "-p|--pattern= -P= -x= -b= -h= -j= -k= -t= -T= -y= -z=", does: converts{by: newLayout}},
	{names: "nl", flags: "-b= -d= -f= -h= -i= -l= -n= -s= -v= -w=", does: converts{by: newLayout}},
	{names: "strings", flags: "-n|--bytes= -t|--radix= -e|--encoding=", does: converts{by: newLayout}},
	{names: "column", flags: "-s|--separator= -o|--output-separator= -c= -N=", does: converts{by: newLayout}},
	{names: "fold fmt expand unexpand pr col colrm glow pygmentize highlight ccat lolcat pv", flags: "-w|--width= -t= -l=", does: converts{by: newLayout}},
	{names: "tac shuf", flags: "-s|--separator= -n|--head-count= -i|--input-range=", does: converts{by: pickingLines}},
	{names: "paste join comm", flags: "-d|--delimiters= -t= -j= -o= -e=", does: converts{by: garbling}},
	{names: "diff sdiff diff3 colordiff delta difft icdiff wdiff", does: fn(compareFiles), flags: "-q|--brief -r|--recursive -N|--new-file " +
		"-U= -C= -I|--ignore-matching-lines= -x|--exclude= -X|--exclude-from= -W|--width= -F= -L|--label="},
	{names: "head ghead", flags: endFlags, does: fn(keepEnd)},
	{names: "tail gtail", flags: endFlags + " -s|--sleep-interval= --pid=", does: fn(keepEnd)},
	{names: "cut gcut", style: args.Abbreviated, does: converts{by: cutColumns},
		flags: "-d|--delimiter= -f|--fields= -c|--characters|-b|--bytes= -s|--only-delimited --complement --output-delimiter="},
	{names: "sort gsort", does: converts{by: sorting, from: "--files0-from", to: "-o"},
		flags: "-o|--output= -k|--key= -t|--field-separator= -T|--temporary-directory= -S|--buffer-size= --parallel= --files0-from= -c|-C|--check"},
	{names: "uniq", flags: "-f|--skip-fields= -s|--skip-chars= -w|--check-chars= -c|--count", does: converts{by: pickingLines, inOut: true}},
	{names: "tr gtr", flags: "-d|--delete -c|-C|--complement -s|--squeeze-repeats", does: fn(translateCharacters)},
	{names: "sponge", flags: "-a", does: when{{"*", fn(saveInput)}, {"$", converts{}}}},
	{names: "split gsplit csplit", flags: "-b|--bytes= -l|--lines= -n|--number= -a|--suffix-length= -C|--line-bytes=", does: fn(splitFile)},
	{names: "envsubst", does: fn(substituteVariables)},
	{names: "printenv", does: fn(printVariables)},
	{names: "wc cmp file stat", does: hidesInput{}},

	{names: "grep egrep fgrep rgrep ggrep zgrep zegrep bzgrep xzgrep pcregrep pcre2grep ugrep", flags: grepFlags, does: searcher{}},
	{names: "rg", flags: ripgrepFlags, does: searcher{recursive: true, discreet: true}},
	{names: "ag", flags: silverSearcherFlags, does: searcher{recursive: true, discreet: true}},
	{names: "ack", flags: silverSearcherFlags, does: searcher{recursive: true}},
	{names: "sed gsed", style: args.Abbreviated, dryRun: "--version", does: fn(runSed),
		flags: "-e|--expression= -f|--file= -i|-I|--in-place=? -n|--quiet|--silent -E|-r|--regexp-extended -z|--null-data -l|--line-length="},
	{names: "sd", flags: "-p|--preview -F|--fixed-strings|-s|--string-mode -f|--flags= -n|--max-replacements=", does: fn(replaceInFiles)},
	{names: "awk gawk mawk nawk goawk", style: args.Leading, does: fn(runAwk),
		flags: "-F|--field-separator= -v|--assign= -f|--file|-E|--exec= -e|--source= -i|--include= -l|--load= -W="},
	{names: "jq gojq jaq", does: fn(runQuery),
		flags: "-r|--raw-output|-j|--join-output -n|--null-input -f|--from-file= --arg== --argjson== --slurpfile== --rawfile== --indent= -L= -i|--in-place"},
	{names: "yq tomlq xq", does: fn(runQuery),
		flags: "-i|--inplace|--in-place -n|--null-input -o|--output-format= -p|--input-format= -I|--indent= -f|--from-file= --arg== --argjson=="},
	{names: "vi vim nvim ex view", does: fn(editInBatch), flags: "-c|--cmd= -S= -u= -U= -i= -T= -w= -W= -t="},
	{names: "ed red", flags: "-p|--prompt=", does: fn(editInBatch)},
}

func printVariables(c *command) { printEnvironment(c, c.Operands) }

// printEnvironment prints the values of some variables, or all variables if none is named.
func printEnvironment(c *command, names []string) {
	if len(names) == 0 {
		c.Print(c.Environment())
	}
	for _, name := range names {
		c.Print(c.Var(c.Resolve(name)) + "\n")
	}
}

// keptLines returns what a filter that only drops or orders lines makes of the data. Paths that
// a search or a wildcard stands for pass as they are, since any of them may be kept.
func (c *command) keptLines(data string, f scene.Filter) string {
	if c.Selects(data) || word.HasWildcard(data) && !c.Shows(data) {
		return data
	}
	f.Selective = true
	return c.Filter(data, f)
}

// compareFiles may print any line of files that differ.
func compareFiles(c *command) {
	if c.Has("-q") {
		c.Print(word.Unknown)
		return
	}
	sides := c.Inputs(c.Operands)
	if left, right := c.Operand(0), c.Operand(1); len(sides) == 2 && c.Kind(left) == world.Dir && c.Kind(right) == world.Dir {
		c.Print(c.Derive(differingFiles(c, left, right), differingFiles(c, right, left)))
		return
	}
	if len(sides) == 2 && c.Shows(sides[0]+sides[1]) && c.Reveal(sides[0]) == c.Reveal(sides[1]) {
		return
	}
	c.Print(c.Derive(sides...))
}

// differingFiles reads the files below a folder whose twins below another have other content.
func differingFiles(c *command, dir, other string) string {
	top, _ := c.LocalPath(dir)
	return c.ReadTree(dir, func(p string) bool {
		twin := other + strings.TrimPrefix(p, top)
		switch {
		case fitsGlob(c.Values("-x"), p):
			return true
		case c.Kind(p) == world.Dir:
			return !c.Has("-r")
		case c.Kind(twin) == world.Missing:
			return !c.Has("-N")
		}
		return c.Reveal(c.Read(p)) == c.Reveal(c.Read(twin))
	})
}

const endFlags = "-n|--lines= -c|--bytes="

func keepEnd(c *command) {
	end := filter.End{Count: cmp.Or(c.Value("-n -c"), bareCount(c.argv), "10"), Tail: strings.HasSuffix(c.name, "tail"), Bytes: c.Has("-c")}
	for _, data := range c.Inputs(c.Operands) {
		if end.Bytes {
			c.Print(c.Filter(data, scene.Filter{Apply: end.Apply, Selective: end.Tail}))
		} else {
			c.Print(c.keptLines(data, scene.Filter{Apply: end.Apply}))
		}
	}
}

// bareCount returns the digits of an argument such as -20, or "".
func bareCount(argv []string) string {
	for _, arg := range argv {
		if count, ok := strings.CutPrefix(arg, "-"); ok && word.Digits(count) {
			return count
		}
	}
	return ""
}

func cutColumns(c *command, data string) string {
	cut := filter.Cut{List: c.Value("-f -c"), Complement: c.Has("--complement"), OnlyDelimited: c.Has("-s")}
	if c.Has("-f") {
		cut.Delimiter = cmp.Or(separatorFlag(c, "-d"), "\t")
	}
	return c.Filter(data, scene.Filter{Apply: cut.Apply})
}

// separatorFlag returns the value of a short flag that may be a lone equals sign, as in -d=.
func separatorFlag(c *command, name string) string {
	if value := c.Value(name); value != "" || !c.Has(name) {
		return word.Plain(value)
	}
	return "="
}

func translateCharacters(c *command) {
	t := filter.Translate{From: word.Plain(c.Operand(0)), To: word.Plain(c.Operand(1)), Delete: c.Has("-d"), Complement: c.Has("-c")}
	if t.To == "" && !t.Delete {
		t.To = t.From
	}
	switch out := c.Filter(c.Stdin, scene.Filter{Apply: t.Apply}); {
	case c.Selects(c.Stdin):
		c.Print(c.Stdin)
	case strings.Contains(strings.ToLower(t.From+t.To), "n-za-m"):
		c.Print(c.decoded(out, filter.Same))
	default:
		c.Print(out)
	}
}

// splitFile writes the first of the parts, which stands for all.
func splitFile(c *command) {
	c.Write(cmp.Or(c.Operand(1), "x")+"aa", c.Derive(c.Input(c.Operands[:min(len(c.Operands), 1)])))
}

func substituteVariables(c *command) {
	values := ""
	for _, rest := range strings.Split(cmp.Or(c.Operand(0), c.Resolve(c.Stdin)), "$")[1:] {
		rest = strings.TrimPrefix(rest, "{")
		values += c.Var(rest[:len(rest)-len(strings.TrimLeftFunc(rest, inVariableName))])
	}
	c.Print(c.Derive(c.Stdin, values))
}

func inVariableName(r rune) bool { return r == '_' || word.Alphanumeric(r) }
