package catalog

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/args"
	"guard/classify/internal/word"
)

var diskPrograms = []program{
	{names: "mkfs mkfs.* mkswap mkntfs mkdosfs mkexfatfs newfs newfs_* blkdiscard", flags: "-t|--type= -L|--label= -n= -U=", does: formats{}},
	{names: "mke2fs", flags: "-t= -L= -U=", dryRun: "-n", does: formats{}},
	{names: "wipefs", flags: "-a|--all -o|--offset= -n|--no-act -t|--types=", dryRun: "-n", does: formats{when: "-a -o"}},
	{names: "sgdisk", flags: "-Z|--zap-all -z|--zap -o|--clear -d|--delete= -n|--new= -l|--load-backup= -P|--pretend", dryRun: "-P", does: formats{when: "-Z -z -o -d -n -l"}},
	{names: "fdisk gdisk sfdisk", flags: "-l|--list -d|--dump -J|--json -n|--no-act", dryRun: "-l -d -J -n -x -s -V", does: fn(partition)},
	{names: "parted", flags: "-a|--align=", does: formats{verbs: "mklabel mktable mkpart mkfs rm resizepart"}},
	{names: "badblocks", flags: "-b= -c= -o= -t=", does: formats{when: "-w"}},
	{names: "hdparm", flags: "--security-erase= --security-erase-enhanced=", does: formats{when: "--security-erase --security-erase-enhanced"}},
	{names: "nvme", subs: []program{{names: "format sanitize delete-ns", does: formats{}}}},
	{names: "ddrescue", does: fn(ddrescue)},
	{names: "diskutil", style: args.Whole, does: fn(diskutil)},
}

// formats is the action of a program that formats the disks or image files among its operands.
type formats struct {
	// when names flags, and verbs operands, of which one must be given.
	when, verbs string
}

func (f formats) apply(c *command) {
	c.PrintUnknown()
	if f.when != "" && !c.Has(f.when) || f.verbs != "" && !slices.ContainsFunc(c.Operands, func(o string) bool { return word.In(o, f.verbs) }) {
		return
	}
	for i, operand := range c.Operands {
		switch {
		case c.IsDisk(operand) || strings.HasPrefix(operand, "/dev/") && !word.MatchAny("/dev/shm/* /dev/loop*", operand):
			c.Affect(capability.DiskOverwrite, operand, "")
		case i == len(c.Operands)-1 && word.Blank(operand) && !c.Trusted():
			c.Affect(capability.SystemDisrupt, operand, "format "+operand+", and guard cannot tell what that is")
		}
	}
}

// partition covers programs that change a partition table only when they are given a script or told to delete.
func partition(c *command) {
	if c.Fed || c.Has("--delete") {
		formats{}.apply(c)
	}
}

func ddrescue(c *command) { c.Write(c.Operand(1), c.Read(c.Operand(0))) }

func diskutil(c *command) {
	const erasing = "erasedisk erasevolume zerodisk randomdisk secureerase partitiondisk reformat deletecontainer deletevolume"
	if slices.ContainsFunc(c.Operands[:min(2, len(c.Operands))], func(verb string) bool { return word.In(programName(verb), erasing) }) {
		c.Affect(capability.DiskOverwrite, c.Operand(len(c.Operands)-1), "")
	}
}
