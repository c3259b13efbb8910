package catalog

import "guard/classify/internal/args"

const lvmFlags = "--test|-t -L|--size= -l|--extents= -S|--select= --config= --help|-h"

const (
	dropsSnapshots  dropsVolume = "delete snapshots of the system"
	rollsSystemBack dropsVolume = "put the system back to a snapshot"
)

var volumePrograms = []program{
	{names: "lvremove vgremove pvremove", flags: lvmFlags, dryRun: "--test --version", does: dropsVolume("remove the volume %")},
	{names: "lvreduce vgreduce", flags: lvmFlags, dryRun: "--test --version", does: dropsVolume("shrink the volume %")},
	{names: "lvresize", flags: lvmFlags, dryRun: "--test", does: ifValue{"-L -l", "-*", dropsVolume("shrink the volume %")}},
	{names: "pvcreate", flags: lvmFlags, dryRun: "--test", does: fn(initializeDisks)},
	{names: "lvm", style: args.Leading, does: wraps{}},
	{names: "dmsetup", subs: []program{{names: "remove remove_all wipe_table", does: dropsVolume("remove the mapped device %")}}},
	{names: "zfs", subs: []program{
		{names: "destroy", dryRun: "-n", does: dropsVolume("destroy the dataset or snapshot %")},
		{names: "rollback", does: dropsVolume("discard all changes since %")},
		{names: "receive recv", dryRun: "-n", does: ifFlag{"-F", dropsVolume("overwrite the dataset %")}},
	}},
	{names: "zpool", dryRun: "-n", subs: []program{
		{names: "destroy labelclear remove detach", does: dropsVolume("destroy or reduce the pool %")},
		{names: "create", flags: "-o= -O= -m= -R=", does: fn(initializeDisks)},
	}},
	{names: "btrfs", dryRun: "--dry-run", subs: []program{
		{names: "subvolume subvol sub su", subs: []program{{names: "delete del d", does: dropsVolume("delete the subvolume %")}}},
		{names: "device dev", subs: []program{{names: "delete remove", does: dropsVolume("remove the device %")}}},
	}},
	{names: "timeshift", does: when{{"--delete|--delete-all", dropsSnapshots}, {"--restore", rollsSystemBack}}},
	{names: "snapper", flags: "-c|--config=", does: when{
		{"delete|remove|rm|delete-config", dropsSnapshots}, {"rollback|undochange", rollsSystemBack},
	}},
	{names: "stratis", does: when{
		{"pool|filesystem|fs destroy", dropsVolume("destroy %")}, {"pool create|add-data|add-cache", fn(initializeDisks)},
	}},
	{names: "ndctl", does: when{{"destroy-namespace|sanitize-dimm", dropsVolume("destroy %")}}},
	{names: "lvconvert", flags: lvmFlags, dryRun: "--test", does: ifFlag{"--merge --mergesnapshot", dropsVolume("discard all changes since %")}},
	{names: "beadm bectl", does: when{{"destroy", dropsVolume("destroy the boot environment %")}}},
	{names: "mdadm", flags: "--create|-C --stop|-S --remove|-r --fail|-f -l|--level= -n|--raid-devices= --help|-h", does: all{
		ifFlag{"--create", fn(initializeDisks)},
		ifFlag{"--zero-superblock --stop --remove --fail", dropsVolume("take apart the array of %")},
	}},
	{names: "cryptsetup", flags: "-d|--key-file= -c|--cipher= -s|--key-size= -h|--hash= -S|--key-slot= -M|--type= --header=", dryRun: "--test-args", subs: []program{
		{names: "luksFormat erase luksErase", does: fn(initializeDisks)},
		{names: "luksKillSlot luksRemoveKey", does: dropsVolume("remove a key to %")},
	}},
	{names: "systemd-cryptenroll", flags: "--wipe-slot=", does: ifFlag{"--wipe-slot", dropsVolume("remove a key to %")}},
	{names: "tmutil", subs: []program{
		{names: "delete deletelocalsnapshots thinlocalsnapshots deleteinprogress removedestination", does: dropsVolume("delete Time Machine backups")},
		{names: "disable", does: disrupts("switch off Time Machine's backups")},
	}},
}
