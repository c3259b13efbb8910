package capability

import (
	"cmp"

	"guard/internal/slice"
)

var gitRules = []Rule{
	{
		ID: "git.force-default", Verdict: Deny, judge: overwritesDefault, Example: "git push --force origin main",
		Summary: "Force-pushing to, or deleting, the remote's default branch; push --mirror.",
		Safer:   "push a new branch, or undo commits with git revert.",
	},
	{
		ID: "git.force-push", Verdict: Ask, judge: forcePushes, Example: "git push --force origin feature",
		Summary: "A bare --force push to another branch.",
		Safer:   "git push --force-with-lease.",
	},
	{
		ID: "git.discard", Verdict: Ask, judge: discards, Example: "git reset --hard",
		Summary: "Discarding edits, untracked files, stashes or commits that are held nowhere else.",
		Safer:   "keep a copy first: git stash push for files, a branch or tag for commits.",
	},
	{
		ID: "git.history", Verdict: Ask, judge: losesHistory, Example: "git reflog expire --expire=now --all",
		Summary: "Expiring the reflog, pruning now, changing .git/objects, rewriting all history.",
		Safer:   "work in a fresh clone.",
	},
}

func overwritesDefault(e *Effect, _ *Situation) objection {
	switch {
	case e.Capability != GitPush:
	case e.Force == ForceMirror:
		return objection{action: "overwrite or delete every branch of " + e.Target.Name}
	case e.Target.Role == DefaultBranch && e.Force == ForceDelete:
		return objection{action: "delete the default branch " + e.Target.Name}
	case e.Target.Role == DefaultBranch:
		return objection{action: "overwrite the default branch " + e.Target.Name}
	}
	return objection{}
}

func forcePushes(e *Effect, _ *Situation) objection {
	if !adHoc(e, GitPush) || e.Force != ForceBare || e.Target.Role == DefaultBranch {
		return objection{}
	}
	return objection{action: "overwrite " + e.Target.Name + ", whatever others have pushed there"}
}

func discards(e *Effect, _ *Situation) objection {
	if !adHoc(e, GitDiscard) || !e.Stake.matters() {
		return objection{}
	}
	action := cmp.Or(e.Action, "discard uncommitted edits to")
	if e.Stake == Unseen {
		return objection{action: action + " " + named(e.Target) + ", where guard cannot see what would be lost"}
	}
	if len(e.Lost) == 0 {
		return objection{action: action + " " + e.Target.Name}
	}
	noun := "file"
	if slice.Last(e.Losses).Kind == LostStash {
		noun = "stash item"
	}
	return objection{action: action + " " + some(e.Lost, noun)}
}

func losesHistory(e *Effect, _ *Situation) objection {
	if e.Target.Role == GitObjects && changesFile(e) {
		return objection{action: fileVerb(e) + " " + named(e.Target) + ", where git keeps the history"}
	}
	return objectTo(e, GitRewrite, "rewrite the history of")
}
