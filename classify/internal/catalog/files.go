package catalog

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/git"
	"guard/classify/internal/patch"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/world"
)

const (
	transferFlags = "-t|--target-directory= -T|--no-target-directory -n|--no-clobber -b|--backup=? -S|--suffix= -f|--force --update=?"
	ownerFlags    = "-R|--recursive --reference= --from="
)

var filePrograms = []program{
	{names: "rm grm", flags: "-r|-R|--recursive --version", style: args.Abbreviated, dryRun: "--version", does: deletes{recursiveWith: "-r"}},
	{names: "cmake", style: args.Leading, flags: "-E", does: when{
		{"-E rm|remove", wraps{program: "rm"}}, {"-E remove_directory", wraps{program: "rm -r"}},
	}},
	{names: "unlink", does: deletes{}},
	{names: "rimraf del-cli premove", flags: "--impl= --tmp= --cwd=", dryRun: "--dry-run", does: deletes{recursive: true, globs: true}},
	{names: "srm wipe", flags: "-r|-R|--recursive", does: deletes{recursiveWith: "-r"}},
	{names: "shred gshred", flags: "-n|--iterations= -s|--size= -u|--remove=? --random-source=", style: args.Abbreviated, does: fn(shred)},
	{names: "trash-put rmtrash gomi", does: eachOperand((*scene.Step).Trash)},
	{names: "trash", does: when{{"empty, -e|-s", fn(emptyTrash)}, {"list|restore", nil}, {"", eachOperand((*scene.Step).Trash)}}},
	{names: "rip", does: when{{"-d|--decompose", fn(emptyTrash)}, {"!-u|--unbury|-s|--seance", eachOperand((*scene.Step).Trash)}}},
	{names: "chezmoi", dryRun: "--dry-run -n", does: when{{"destroy|purge", destroys("delete the dotfiles %")}}},
	{names: "ghq", dryRun: "--dry-run", does: when{{"rm", destroys("delete the clone of %")}}},
	{names: "trash-empty trash-rm", dryRun: "--dry-run", does: fn(emptyTrash)},
	{names: "rename prename file-rename perl-rename rename.ul", dryRun: "-n", does: fn(renameFiles),
		flags: "-n|--no-act|--nono|--dry-run -f|--force -o|--no-overwrite -i|--interactive"},
	{names: "gio", subs: []program{{names: "trash", does: all{eachOperand((*scene.Step).Trash), when{{"--empty", fn(emptyTrash)}}}}, {names: "remove", does: deletes{}}}},
	{names: "mv gmv", flags: transferFlags, style: args.Abbreviated, does: fn(move)},
	{names: "cp gcp ditto", flags: transferFlags + " -s|--symbolic-link -l|--link", style: args.Abbreviated, does: fn(copyFiles)},
	{names: "install ginstall", flags: transferFlags + " -m|--mode= -o|--owner= -g|--group= -d|--directory", does: fn(installFiles)},
	{names: "ln gln link", flags: "-n|-h|--no-dereference -s|--symbolic -r|--relative " + transferFlags, style: args.Abbreviated, does: fn(link)},
	{names: "mkdir", flags: "-m|--mode=", does: fn(makeFolders)},
	{names: "mkdirp", does: fn(makeFolders)},
	{names: "touch", flags: "-d|--date= -r|--reference= -t= -c|--no-create", does: fn(touch)},
	{names: "tee", flags: "-a|--append", style: args.Abbreviated, does: all{fn(saveInput), fn(passInput)}},
	{names: "truncate gtruncate", flags: "-s|--size= -r|--reference=", style: args.Abbreviated, does: fn(truncate)},
	{names: "dd gdd dcfldd", does: fn(dd)},
	{names: "chmod gchmod", flags: "-R|--recursive --reference=", style: args.Abbreviated, does: fn(chmod)},
	{names: "chown chgrp gchown", flags: ownerFlags, style: args.Abbreviated, does: changesMode{skip: 1}},
	{names: "chattr chflags", flags: "-R", does: fn(chmod)},
	{names: "setfacl", flags: "-R|--recursive -m|--modify= -x|--remove= -M= -X= --set=", dryRun: "--test", does: changesMode{}},
	{names: "find gfind bfs", style: args.Leading | args.Whole, does: fn(find)},
	{names: "fd fdfind", style: args.Leading, does: fn(fd)},
	{
		names: "patch gpatch", dryRun: "--dry-run", does: fn(applyDiff),
		flags: "-p|--strip= -i|--input= -d|--directory= -o|--output= -r|--reject-file= -F|--fuzz= -z|--suffix= -B|--prefix= -V= --dry-run|--check",
	},
	{names: "apply_patch applypatch", does: fn(applyPatch)},
}

// deletes is the action of a program that deletes its operands.
type deletes struct {
	recursive     bool
	recursiveWith string
	// globs marks programs that expand quoted patterns themselves.
	globs bool
}

func (d deletes) apply(c *command) {
	// A flag that cannot be worked out may be the one that makes it recursive.
	recursive := d.recursive || c.Has(d.recursiveWith) || slices.ContainsFunc(c.Flags, func(f args.Flag) bool { return !word.Known(f.Name) })
	for _, operand := range c.Operands {
		if d.globs {
			operand = word.Glob(operand)
		}
		c.Delete(operand, recursive)
	}
}

func shred(c *command) {
	for _, operand := range c.Operands {
		if c.IsDisk(operand) || !c.Has("-u") {
			c.Write(operand, word.Unknown)
		} else {
			c.Delete(operand, false)
		}
	}
}

func emptyTrash(c *command) { c.Delete(c.Var("XDG_DATA_HOME")+"/Trash", true) }

// transfer reads the operands that cp, mv, ln and install share.
func transfer(c *command) (sources []string, destination string, t scene.Transfer) {
	t = scene.Transfer{Onto: c.Has("-T"), Keep: c.Has("-n -b") || strings.HasPrefix(c.Value("--update"), "none")}
	last := len(c.Operands) - 1
	switch {
	case c.Has("-t"):
		t.Into = true
		return c.Operands, c.Value("-t"), t
	case last == 0 && word.HasWildcard(c.Operands[0]):
		// A lone pattern makes its last match the destination.
		if matches := c.Matches(c.Operands[0]); len(matches) > 1 {
			return matches[:len(matches)-1], matches[len(matches)-1], t
		}
	case last > 0:
		t.Into = last > 1
		return c.Operands[:last], c.Operands[last], t
	}
	return nil, "", t
}

func move(c *command) {
	sources, destination, t := transfer(c)
	for _, source := range sources {
		c.Move(source, destination, t)
	}
}

func copyFiles(c *command) {
	sources, destination, t := transfer(c)
	for _, source := range sources {
		if c.Has("-s -l") {
			c.Link(source, destination, c.Has("-s"), t)
		} else {
			c.Copy(source, destination, t)
		}
	}
}

func installFiles(c *command) {
	if c.Has("-d") {
		makeFolders(c)
		return
	}
	sources, destination, t := transfer(c)
	for _, source := range sources {
		c.Copy(source, destination, t)
	}
	if setuid, _ := specialBits(c.Value("-m")); setuid {
		c.Setuid(destination)
	}
}

func link(c *command) {
	if len(c.Operands) == 1 && !c.Has("-t") {
		c.Operands = append(c.Operands, path.Base(c.Operands[0]))
	}
	sources, destination, t := transfer(c)
	t.Keep = !c.Has("-f") || c.Has("-b")
	t.Onto = t.Onto || c.Has("-n") && c.IsLink(destination)
	for _, source := range sources {
		c.Link(source, destination, c.Has("-s") && !c.Has("-r"), t)
	}
}

func makeFolders(c *command) {
	for _, operand := range c.Operands {
		c.Mkdir(operand)
	}
	if c.Has("-p --parents") {
		c.Succeed()
	}
}

func touch(c *command) {
	for _, operand := range c.Operands {
		if c.Kind(operand) == world.Missing && !c.Has("-c") {
			c.Append(operand, "")
		}
	}
}

func saveInput(c *command) {
	for _, operand := range c.Operands {
		c.WriteOrAppend(operand, c.Stdin, c.Has("-a"))
	}
}

func passInput(c *command) { c.Print(c.Stdin) }

func truncate(c *command) {
	size := c.Value("-s")
	for _, operand := range c.Operands {
		switch {
		case size == "0":
			c.Write(operand, "")
		case strings.HasPrefix(size, "+") || strings.HasPrefix(size, ">"):
			c.Append(operand, word.Unknown)
		default:
			c.Write(operand, word.Unknown)
		}
	}
}

func dd(c *command) {
	data, output, appends := c.Stdin, "", false
	for _, operand := range c.Operands {
		switch key, value, _ := strings.Cut(operand, "="); key {
		case "if":
			data = c.Read(value)
		case "of":
			output = value
		case "oflag":
			appends = strings.Contains(value, "append")
		}
	}
	switch {
	case output == "":
		c.Print(data)
	case isUnknownDevice(c, output):
		disrupts("overwrite the device " + output).apply(c)
	default:
		c.WriteOrAppend(output, data, appends)
	}
}

func applyDiff(c *command) {
	s, diff := c.Step, c.Stdin
	if c.Has("-d") {
		s = c.In(c.Value("-d"))
	}
	if file := c.Value("-i") + c.Operand(1); file != "" {
		diff = s.Read(file)
	}
	if target := c.Operand(0); target != "" {
		s.Edit(target, nil, diff)
	} else {
		git.Patch(s, diff, word.Number(c.Value("-p"), 1<<10), c.Has("-R --reverse"))
	}
}

func applyPatch(c *command) { patch.Apply(c.Step, c.Resolve(c.Operand(0)+c.Stdin)) }
