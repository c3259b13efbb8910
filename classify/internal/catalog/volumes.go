package catalog

import "guard/internal/args"

const lvmFlags = "--test|-t -L|--size= -l|--extents= -S|--select= --config= --help|-h"

const (
	dropsSnapshots  dropsVolume = "delete snapshots of the system"
	rollsSystemBack dropsVolume = "put the system back to a snapshot"
)

var volumePrograms = []program{
	{names: "lvremove vgremove pvremove", flags: lvmFlags, dryRun: "--test --version", does: dropsVolume("remove the volume %")},
	{names: "lvreduce vgreduce", flags: lvmFlags, dryRun: "--test --version", does: dropsVolume("shrink the volume %")},
	{names: "lvresize", flags: lvmFlags, dryRun: "--test", does: when{{"-L=-*|-l=-*", dropsVolume("shrink the volume %")}}},
	{names: "pvcreate", flags: lvmFlags, dryRun: "--test", does: fn(initializeDisks)},
	{names: "lvm", style: args.Leading, does: wraps{}},
	{names: "dmsetup", does: when{{"remove|remove_all|wipe_table", dropsVolume("remove the mapped device %")}}},
	{names: "zfs", does: when{
		{"destroy !-n", dropsVolume("destroy the dataset or snapshot %")},
		{"rollback", dropsVolume("discard all changes since %")},
		{"receive|recv -F !-n", dropsVolume("overwrite the dataset %")},
	}},
	{names: "zpool", dryRun: "-n", subs: []program{
		{names: "destroy labelclear remove detach", does: dropsVolume("destroy or reduce the pool %")},
		{names: "create", flags: "-o= -O= -m= -R=", does: fn(initializeDisks)},
	}},
	{names: "btrfs", dryRun: "--dry-run", does: when{
		{"subvolume|subvol|sub|su delete|del|d", dropsVolume("delete the subvolume %")},
		{"device|dev delete|remove", dropsVolume("remove the device %")},
	}},
	{names: "timeshift", does: when{{"--delete|--delete-all", dropsSnapshots}, {"--restore", rollsSystemBack}}},
	{names: "snapper", flags: "-c|--config=", does: when{
		{"delete|remove|rm|delete-config", dropsSnapshots}, {"rollback|undochange", rollsSystemBack},
	}},
	{names: "stratis", does: when{
		{"pool|filesystem|fs destroy", dropsVolume("destroy %")}, {"pool create|add-data|add-cache", fn(initializeDisks)},
	}},
	{names: "ndctl", does: when{{"destroy-namespace|sanitize-dimm", dropsVolume("destroy %")}}},
	{names: "lvconvert", flags: lvmFlags, dryRun: "--test", does: when{
		{"--merge|--mergesnapshot", dropsVolume("discard all changes since %")},
	}},
	{names: "beadm bectl", does: when{{"destroy", dropsVolume("destroy the boot environment %")}}},
	{names: "mdadm", flags: "--create|-C --stop|-S --remove|-r --fail|-f -l|--level= -n|--raid-devices= --help|-h", does: when{
		{"--create", fn(initializeDisks)},
		{"--zero-superblock|--stop|--remove|--fail", dropsVolume("take apart the array of %")},
	}},
	{names: "cryptsetup", flags: "-d|--key-file= -c|--cipher= -s|--key-size= -h|--hash= -S|--key-slot= -M|--type= --header=", dryRun: "--test-args", does: when{
		{"luksformat|erase|lukserase", fn(initializeDisks)},
		{"lukskillslot|luksremovekey", dropsVolume("remove a key to %")},
	}},
	{names: "systemd-cryptenroll", flags: "--wipe-slot=", does: when{{"--wipe-slot", dropsVolume("remove a key to %")}}},
	{names: "tmutil", does: when{
		{"delete|deletelocalsnapshots|thinlocalsnapshots|deleteinprogress|removedestination", dropsVolume("delete Time Machine backups")},
		{"disable", disrupts("switch off Time Machine's backups")},
	}},
}
