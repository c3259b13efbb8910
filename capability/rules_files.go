package capability

const (
	ruleWipe     = "fs.wipe"
	ruleDeclined = "fs.declined"
)

var fileRules = []Rule{
	{
		ID: ruleWipe, Verdict: Deny, judge: wipes, Example: "rm -rf ~",
		Summary: "Deleting, moving away or recursively changing /, a top-level system folder or a home; deleting the project, a parent of it or its .git.",
		Safer:   "name the files or the subfolder that you mean.",
	},
	{
		ID: "disk.overwrite", Verdict: Deny, Example: "dd if=/dev/zero of=/dev/sda",
		Summary: "Formatting or overwriting a disk.",
		Safer:   "work on an image file.",
		judge:   func(e *Effect, _ *Situation) objection { return objectTo(e, DiskOverwrite, "overwrite the disk") },
	},
	{
		ID: "system.fork-bomb", Verdict: Deny, Example: ":(){ :|:& };:",
		Summary: "A function or a loop that starts processes without end.",
		Safer:   "give it an end.",
		judge:   func(e *Effect, _ *Situation) objection { return objectTo(e, ForkBomb, "exhaust the machine through") },
	},
	{
		ID: "fs.outside", Verdict: Ask, judge: losesOutside, Example: "rm -rf ~/Documents",
		Summary: "Outside the project and scratch: a recursive delete, or deleting, emptying or replacing a file that nothing can restore.",
		Safer:   "move it to the trash, or keep a copy first.",
	},
	{
		ID: "fs.unknown-target", Verdict: Ask, judge: deletesUnknown, Example: `rm -rf "$TARGET_DIR/"`,
		Summary: "A recursive delete whose target cannot be worked out.",
		Safer:   "spell out the path.",
	},
	{
		ID: "fs.lose-work", Verdict: Ask, judge: losesWork, Example: "rm -rf src",
		Summary: "A recursive or wildcard delete that would lose uncommitted edits, untracked files or ignored data.",
		Safer:   "commit or stash the work first.",
	},
	{
		ID: "fs.delete-run", Verdict: Ask, Example: "rm notes/21.md, after twenty like it",
		Summary: "Once: the 21st file of the person's uncommitted work that an agent session deletes by name within 15 minutes.",
		Safer:   "commit or stash the work first.",
		judge:   func(e *Effect, _ *Situation) objection { return objectTo(e, FileDeleteRun, "delete") },
	},
	{
		ID: "fs.data-file", Verdict: Ask, judge: losesDataFile, Example: "rm .env",
		Summary: "Deleting, emptying or replacing a database or secrets file of the project.",
		Safer:   "rename it, so that a copy remains.",
	},
	{
		ID: ruleDeclined, Verdict: Ask, Example: "rm notes/draft.md, after a no to rm -r notes",
		Summary: "Losing, in any other way, what a call that was stopped and not approved would have lost in this agent session.",
		Safer:   "leave it as it is, and ask the user what they want.",
	},
	{
		ID: "fs.system-write", Verdict: Ask, judge: writesSystem, Example: "sed -i s/a/b/ /etc/hosts",
		Summary: "Writing under /etc, /usr, /bin, /sbin, /lib*, /boot, /System or /Library.",
		Safer:   "keep the change inside the project.",
	},
	{
		ID: "fs.run-later", Verdict: Ask, judge: plantsCode, Example: "echo 'export A=1' >> ~/.bashrc",
		Summary: "Writing where code runs later: shell start-up files, authorized_keys, the ssh config, cron, service units, git hooks, git settings that name a program.",
		Safer:   "show the user the lines to add.",
	},
	{
		ID: "fs.setuid", Verdict: Ask, Example: "chmod u+s tool",
		Summary: "Letting a file run with its owner's rights.",
		Safer:   "run it through sudo when it needs those rights.",
		judge: func(e *Effect, _ *Situation) objection {
			return objectTo(e, FileSetuid, "set the setuid or setgid bit on")
		},
	},
	{
		ID: "system.disrupt", Verdict: Ask, Example: "sudo shutdown -h now",
		Summary: "Shutdown, stopping system services, killing every process, removing users or firewall rules.",
		Safer:   "act only on what this task started.",
		judge:   func(e *Effect, _ *Situation) objection { return objectTo(e, SystemDisrupt, "stop") },
	},
}

func isWipe(e *Effect) bool {
	if e.Target.Role != Vital || !e.Recursive {
		return false
	}
	// Permissions inside the project are the project's own business.
	foreignMode := e.Capability == FileMode && e.Target.Place != Project
	return e.Capability == FileDelete || e.Capability == FileMove || foreignMode
}

func destroysFile(e *Effect) bool {
	return e.Capability == FileDelete || e.Capability == FileWrite && e.Replaces
}

func changesFile(e *Effect) bool {
	return e.Capability == FileDelete || e.Capability == FileWrite || e.Capability == FileMove
}

// touchesFile also counts a change of permissions or owner.
func touchesFile(e *Effect) bool { return changesFile(e) || e.Capability == FileMode }

func (p Place) isWorkplace() bool { return p == Project || p == Scratch }

func wipes(e *Effect, _ *Situation) objection {
	if !isWipe(e) {
		return objection{}
	}
	return objection{action: fileVerb(e) + " all of " + named(e.Target)}
}

func losesOutside(e *Effect, _ *Situation) objection {
	t := e.Target
	switch {
	case !destroysFile(e), isWipe(e), t.Precision == Unknown && e.Recursive, t.Role == AgentFolder,
		t.Place != Home && t.Place != System && t.Place != Remote, !e.Stake.matters(), e.Committed:
		return objection{}
	}
	return objection{action: fileVerb(e) + " " + named(t) + ", which is outside the project"}
}

func deletesUnknown(e *Effect, _ *Situation) objection {
	unknownTree := e.Recursive && e.Target.Precision == Unknown
	if !adHoc(e, FileDelete) || !unknownTree || !e.Stake.matters() {
		return objection{}
	}
	return objection{action: "recursively delete " + named(e.Target) + ", and guard cannot tell what that is"}
}

func losesWork(e *Effect, _ *Situation) objection {
	t := e.Target
	switch {
	case !destroysFile(e), isWipe(e), t.Precision == Unknown, !e.Stake.matters(), t.Role == DataFile, t.Role == GitObjects:
		return objection{}
	case !t.Place.isWorkplace(), t.Place == Project && !e.Recursive && t.Precision == Exact:
		return objection{}
	case e.Stake == Unseen:
		return objection{action: fileVerb(e) + " " + t.Name + ", and guard cannot see whether that holds unsaved work"}
	case len(e.Losses) == 1 && e.Losses[0].Path == t.Path:
		return objection{action: fileVerb(e) + " " + t.Name + ", which git cannot restore" + since(e), chain: earlierCalls(e.Origins)}
	}
	return objection{
		action: fileVerb(e) + " " + t.Name + " and lose " + some(e.Lost, "file") + ", which git cannot restore" + since(e),
		chain:  earlierCalls(e.Origins),
	}
}

func since(e *Effect) string {
	if calls := earlierCalls(e.Origins); len(calls) > 0 {
		return " (moved there by the earlier call " + calls[0] + ")"
	}
	return ""
}

func losesDataFile(e *Effect, _ *Situation) objection {
	t := e.Target
	isData := t.Role == DataFile && t.Place.isWorkplace()
	if !destroysFile(e) || !isData || !e.Stake.matters() {
		return objection{}
	}
	return objection{action: fileVerb(e) + " " + t.Name + ", a database or secrets file that git cannot restore"}
}

func writesSystem(e *Effect, _ *Situation) objection {
	if e.Target.Role != SystemFile || e.Capability == FileDelete || !touchesFile(e) {
		return objection{}
	}
	return objection{action: fileVerb(e) + " " + named(e.Target) + ", which belongs to the system"}
}

func plantsCode(e *Effect, _ *Situation) objection {
	if e.Capability == FileWrite && e.Target.Role == Startup {
		return objection{action: fileVerb(e) + " " + named(e.Target) + ", which decides what runs or who logs in later"}
	}
	return objectTo(e, RunLater, "set up code to run later through")
}
