package catalog

import (
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

var diskPrograms = []program{
	{names: "mkfs mkfs.* mkswap mkntfs mkdosfs mkexfatfs newfs newfs_* blkdiscard " +
		"mkreiserfs mkudffs nwipe scrub delpart woeusb rpi-imager", flags: "-t|--type= -L|--label= -n= -U=", does: fn(formatDisks)},
	{names: "mke2fs", flags: "-t= -L= -U=", dryRun: "-n", does: fn(formatDisks)},
	{names: "wipefs", flags: "-a|--all -o|--offset= -n|--no-act -t|--types=", dryRun: "-n", does: when{{"-a|-o", fn(formatDisks)}}},
	{names: "sgdisk", flags: "-Z|--zap-all -z|--zap -o|--clear -d|--delete= -n|--new= -l|--load-backup= -m|--gpttombr= -P|--pretend",
		dryRun: "-P", does: when{{"-Z|-z|-o|-d|-n|-l|-m", fn(formatDisks)}}},
	{names: "fdisk gdisk sfdisk", flags: "-l|--list -d|--dump -J|--json -n|--no-act", dryRun: "-l -d -J -n -x -s -V", does: when{{"<, --delete", fn(formatDisks)}}},
	{names: "parted", flags: "-a|--align=", does: when{{"... mklabel|mktable|mkpart|mkfs|rm|resizepart", fn(formatDisks)}}},
	{names: "badblocks", flags: "-b= -c= -o= -t=", does: when{{"-w", fn(formatDisks)}}},
	{names: "hdparm", flags: "--security-erase= --security-erase-enhanced=", does: when{
		{"--security-erase|--security-erase-enhanced", fn(formatDisks)},
	}},
	{names: "nvme", does: when{{"format|sanitize|delete-ns", fn(formatDisks)}}},
	{names: "ventoy ventoy2disk.sh", does: when{{"-i|-I", fn(formatDisks)}}},
	{names: "f3probe", does: when{{"--destructive|-n", fn(formatDisks)}}},
	{names: "caligula", does: when{{"burn", disrupts("overwrite a disk with %")}}},
	{names: "e2image", does: when{{"-I", fn(formatDisks)}}},
	{names: "bmaptool bcachefs", does: when{{"copy|format", fn(formatDisks)}}},
	{names: "partclone.* ntfsclone", flags: "-s|--source= -o|--output|-O|--overwrite=", does: when{
		{"-o", namedBy{"-o", fn(initializeDisks)}},
	}},
	{names: "asr", style: args.Whole, flags: "--source|-s= --target|-t=", does: when{
		{"restore --erase", namedBy{"--target", dropsVolume("erase the volume %")}},
	}},
	{names: "ddrescue", does: when{{"* *", converts{inOut: true}}}},
	{names: "diskutil", style: args.Whole, does: when{
		{"erasedisk|erasevolume|zerodisk|randomdisk|secureerase|partitiondisk|reformat", fn(eraseLastOperand)},
		{"* erasedisk|erasevolume|deletecontainer|deletevolume|deletevolumegroup", fn(eraseLastOperand)},
	}},
}

// formatDisks formats the disks or image files among the operands.
func formatDisks(c *command) {
	c.PrintUnknown()
	for i, operand := range c.Operands {
		switch {
		case c.IsDisk(operand) || strings.HasPrefix(operand, "/dev/") && !word.MatchAny("/dev/shm/* /dev/loop*", operand):
			c.Affect(capability.DiskOverwrite, operand, "")
		case i == len(c.Operands)-1 && word.Blank(operand) && !c.Trusted():
			c.Affect(capability.SystemDisrupt, operand, "format "+operand+", and guard cannot tell what that is")
		}
	}
}

// initializeDisks is the action of a command that writes new headers on its operands. Image files are ordinary work.
func initializeDisks(c *command) {
	c.PrintUnknown()
	if disk, found := slice.Find(c.Operands, c.IsDisk); found {
		c.Affect(capability.DiskOverwrite, disk, "")
	}
}

// isUnknownDevice reports a device that may hold data, though its name is not that of a disk.
func isUnknownDevice(c *command, p string) bool {
	const holdNothing = "null zero full *random std* fd/* shm/* loop* tty* pts/* cu.* tcp/* udp/* kmsg console fb*"
	name, isDevice := strings.CutPrefix(p, "/dev/")
	return isDevice && !word.MatchAny(holdNothing, name) && !c.IsDisk(p)
}

func eraseLastOperand(c *command) { c.Affect(capability.DiskOverwrite, slice.Last(c.Operands), "") }
