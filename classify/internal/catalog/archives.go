package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/git"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
)

const compressorFlags = "-d|--decompress|--uncompress -c|--stdout|--to-stdout -k|--keep -l|--list|-t|--test -S|--suffix= -o|--output= -T|--threads= --rm"

var archivePrograms = []program{
	{names: "tar gtar bsdtar", dryRun: "--version", does: fn(runTar)},
	{names: "zip", flags: "-m|--move -d|--delete -P|--password= -b= -n= -t= -O|--out= -@", does: fn(runZip)},
	{names: "unzip", flags: "-d= -P= -p|-c -l|-t|-v|-Z|-z", does: fn(runUnzip)},
	{names: "7z 7za 7zr 7zz rar unrar", style: args.Whole, does: fn(runSevenZip)},
	{names: "cpio", flags: "-o|--create -F|--file|-O|-I= -H|--format= -D|--directory= -t|--list -p|--pass-through", does: fn(runCpio)},
	{names: "gzip pigz gunzip unpigz zcat gzcat zless", flags: compressorFlags, does: compressor{ending: ".gz"}},
	{names: "bzip2 pbzip2 bunzip2 bzcat", flags: compressorFlags, does: compressor{ending: ".bz2"}},
	{names: "xz unxz xzcat", flags: compressorFlags, does: compressor{ending: ".xz"}},
	{names: "zstd unzstd zstdcat", flags: compressorFlags, does: compressor{ending: ".zst", keeps: true}},
	{names: "lz4 unlz4 lz4cat", flags: compressorFlags, does: compressor{ending: ".lz4", keeps: true}},
	{names: "brotli", flags: compressorFlags + " -q|--quality=", does: compressor{ending: ".br", keeps: true}},
}

// compressor is the action of gzip and its like. Its ending is that of the files it makes.
type compressor struct {
	ending string
	keeps  bool
}

func (a compressor) apply(c *command) {
	unpacks := c.Has("-d") || strings.Contains(c.name, "un")
	switch {
	case c.Has("-l"):
		c.Print(word.Unknown)
	case len(c.Operands) == 0 || c.Has("-c -o") || word.MatchAny("*cat *less", c.name):
		c.Output(c.Value("-o"), c.Derive(c.Input(c.Operands)))
	default:
		for _, operand := range c.Operands {
			for _, file := range c.Matches(operand) {
				a.convert(c, file, unpacks)
			}
		}
	}
}

func (a compressor) convert(c *command, file string, unpacks bool) {
	ending := cmp.Or(c.Value("-S"), a.ending)
	result := file + ending
	if unpacks {
		result = strings.TrimSuffix(file, ending)
	}
	data := c.Derive(c.Read(file))
	if !c.Has("-k") && (!a.keeps || c.Has("--rm")) {
		c.Move(file, result, scene.Transfer{Onto: true})
	}
	c.Edit(result, nil, data)
}

// packed returns an archive of the paths, as its origins.
func packed(s *scene.Step, paths, exclude []string) string {
	var data []string
	for _, p := range paths {
		if !fitsGlob(exclude, s.Path(p)) {
			data = append(data, s.ReadTree(p, func(inner string) bool { return fitsGlob(exclude, inner) }))
		}
	}
	return s.Derive(data...)
}

// listedPaths reads a list of paths, one to a line.
func listedPaths(s *scene.Step, list string) []string {
	return strings.FieldsFunc(s.Resolve(list), func(r rune) bool { return r == '\n' || r == 0 })
}

// unpack extracts some members of an archive, or all if none is named.
func unpack(s *scene.Step, archive, data, dir string, members []string) {
	for _, member := range members {
		if word.Known(member) && !strings.ContainsAny(word.Plain(member), "*?[") {
			s.Edit(dir+"/"+member, nil, data)
		}
	}
	// Archives mostly hold a folder of their own name, or a program named like their first word.
	stem := path.Base(archive)
	for word.In(path.Ext(stem), ".tar .gz .tgz .xz .txz .bz2 .tbz .zst .zip .7z .rar") {
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	first, _, _ := strings.Cut(strings.ReplaceAll(stem, "_", "-"), "-")
	s.Unpack(dir, data, slices.DeleteFunc([]string{stem, first}, func(name string) bool { return strings.Trim(name, ".-") == "" }))
}

const (
	tarValueLetters = "fCTXbHIgKLNV"
	tarFlags        = "-c|--create|-r|--append|-u|--update -x|--extract|--get -f|--file= -C|--directory|--cd= -T|--files-from= " +
		"-X|--exclude-from= --exclude= -O|--to-stdout --remove-files -I|--use-compress-program= --to-command= --checkpoint-action= " +
		"-b|--blocking-factor= -H|--format= -g|--listed-incremental= -K= -L= -N|--newer= -V|--label= --strip-components= " +
		"--transform|--xform= --owner= --group= --mode= --mtime= --sort= --exclude-vcs-ignores"
)

// dashedTarFlags rewrites the old style, where all letters come first and their values follow in order.
func dashedTarFlags(argv []string) []string {
	if len(argv) == 0 || strings.HasPrefix(argv[0], "-") {
		return argv
	}
	var dashed []string
	rest := argv[1:]
	for _, letter := range argv[0] {
		if dashed = append(dashed, "-"+string(letter)); strings.ContainsRune(tarValueLetters, letter) && len(rest) > 0 {
			dashed, rest = append(dashed, rest[0]), rest[1:]
		}
	}
	return append(dashed, rest...)
}

func runTar(c *command) {
	c.Parsed = args.Parse(tarFlags, args.Abbreviated, dashedTarFlags(c.argv))
	archive, dir := cmp.Or(c.Value("-f"), "-"), cmp.Or(c.Value("-C"), ".")
	for _, action := range c.Values("--checkpoint-action") {
		c.inner().Shell(strings.TrimPrefix(action, "exec="))
	}
	switch {
	case c.Has("-c"):
		createTar(c, archive, c.In(dir))
	case !c.Has("-x"):
		c.Print(word.Unknown)
	case c.Has("--to-command"):
		c.inner().Feed(c.Derive(c.InputFile(archive))).Shell(c.Value("--to-command"))
	case c.Has("-O"):
		c.Print(c.Derive(c.InputFile(archive)))
	default:
		data := c.InputFile(archive)
		if len(c.Operands) == 0 {
			git.Unpack(c.Step, data, dir)
		}
		unpack(c.Step, archive, data, dir, c.Operands)
	}
}

func createTar(c *command, archive string, from *scene.Step) {
	paths, exclude := c.Operands, c.Values("--exclude")
	for _, list := range c.Values("-T") {
		paths = append(paths, listedPaths(c.Step, c.InputFile(list))...)
	}
	for _, list := range c.Values("-X") {
		exclude = append(exclude, listedPaths(c.Step, c.Read(list))...)
	}
	data := packed(from, paths, exclude)
	if host, _, remote := cutHost(archive); remote && len(host) > 1 && word.Known(host) {
		c.Send(c.Destination(archive), data)
	} else {
		c.Output(archive, data)
	}
	if c.Has("--remove-files") {
		deletePacked(from, paths)
	}
}

func deletePacked(s *scene.Step, paths []string) {
	for _, p := range paths {
		s.Delete(p, true)
	}
}

// zipArguments takes out the patterns after -x, which reach up to the next flag.
func zipArguments(c *command) (exclude []string) {
	var rest []string
	excluding := false
	for _, arg := range c.argv {
		pattern, attached := strings.CutPrefix(arg, "--exclude=")
		switch {
		case attached, excluding && !strings.HasPrefix(arg, "-"):
			exclude = append(exclude, pattern)
		case arg == "-x" || arg == "--exclude":
			excluding = true
		default:
			excluding, rest = false, append(rest, arg)
		}
	}
	c.Parsed = args.Parse(c.grammar, c.style, rest)
	return exclude
}

func runZip(c *command) {
	exclude := zipArguments(c)
	archive, paths := cmp.Or(c.Operand(0), "-"), c.From(1)
	if c.Has("-@") {
		paths = append(paths, listedPaths(c.Step, c.Stdin)...)
	}
	if c.Has("-d") {
		paths = nil
	}
	data := packed(c.Step, paths, exclude)
	if archive == "-" {
		c.Print(data + c.Derive(c.Stdin))
		return
	}
	if path.Ext(archive) == "" {
		archive += ".zip"
	}
	c.Append(archive, data)
	if c.Has("-m") {
		deletePacked(c.Step, paths)
	}
}

func runUnzip(c *command) {
	zipArguments(c)
	switch data := c.Read(c.Operand(0)); {
	case c.Has("-l"):
		c.Print(word.Unknown)
	case c.Has("-p"):
		c.Print(c.Derive(data))
	default:
		unpack(c.Step, c.Operand(0), data, cmp.Or(c.Value("-d"), "."), c.From(1))
	}
}

func runSevenZip(c *command) {
	archive, dir := c.Operand(1), "."
	var exclude []string
	for _, arg := range c.argv {
		if folder, ok := strings.CutPrefix(arg, "-o"); ok {
			dir = folder
		} else if _, pattern, ok := strings.Cut(arg, "!"); ok && strings.HasPrefix(arg, "-x") {
			exclude = append(exclude, pattern)
		}
	}
	switch verb := c.Operand(0); {
	case word.In(verb, "a u m") && c.Has("-so"):
		c.Print(packed(c.Step, c.From(2), exclude))
	case word.In(verb, "a u m"):
		c.Append(archive, packed(c.Step, c.From(2), exclude))
		if verb == "m" || c.Has("-sdel") {
			deletePacked(c.Step, c.From(2))
		}
	case verb == "p" || c.Has("-so"):
		c.Print(c.Derive(c.Read(archive)))
	case word.In(verb, "x e"):
		unpack(c.Step, archive, c.Read(archive), dir, c.From(2))
	}
}

func runCpio(c *command) {
	switch archive := cmp.Or(c.Value("-F"), "-"); {
	case c.Has("-o"):
		c.Output(archive, packed(c.Step, listedPaths(c.Step, c.Stdin), nil))
	case !c.Has("-t -p"):
		unpack(c.Step, archive, c.InputFile(archive), cmp.Or(c.Value("-D"), "."), nil)
	}
}
