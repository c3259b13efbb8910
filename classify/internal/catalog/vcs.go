package catalog

import "guard/capability"

// versionControlPrograms are git's peers. guard cannot see their state, so it assumes that there is work to lose.
var versionControlPrograms = []program{
	{names: "hg sl", flags: "-R|--repository= --cwd= -r|--rev= -n|--dry-run", dryRun: "-n", subs: []program{
		// Without this flag, revert keeps a copy of each edited file.
		{names: "revert", flags: "-C|--no-backup", does: when{{"-C", discardsUnseen("discard the edits in")}}},
		{names: "update up checkout co goto", flags: "-C|--clean", does: when{{"-C", discardsUnseen("discard the edits in")}}},
		{names: "purge clean", flags: "-p|--print", dryRun: "-p", does: discardsUnseen("delete the untracked files of")},
	}},
	{names: "svn", subs: []program{
		{names: "revert", does: discardsUnseen("discard the edits in")},
		{names: "cleanup", does: when{{"--remove-unversioned", discardsUnseen("delete the untracked files of")}}},
	}},
}

// discardsUnseen is the action of a command that loses work in a working copy. Its text completes "would ... the folder".
type discardsUnseen string

func (a discardsUnseen) apply(c *command) {
	c.PrintUnknown()
	if c.Place(".") != capability.Scratch {
		c.Emit(capability.Effect{
			Capability: capability.GitDiscard, Target: capability.Target{Name: c.Short(c.Dir)}, Action: string(a), Stake: capability.Unseen,
		})
	}
}
