package git

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// Stash saves, brings back or drops changes.
func Stash(c *Command) {
	t, verb, operands := openTree(c), "push", c.Operands
	if len(c.Operands) > len(c.AfterDashes) {
		verb, operands = c.Operands[0], c.From(1)
	}
	known, name := t.state(), cmp.Or(c.Operand(1), "stash@{0}")
	c.Label += strings.TrimSuffix(" "+verb, " push")
	switch verb {
	case "push":
		t.pushStash(operands)
	case "save":
		t.pushStash(nil)
	case "apply":
		addUnknownWork(c.Step)
		known.applied = name
	case "pop", "branch":
		addUnknownWork(c.Step)
		known.removeTop()
	case "clear":
		t.dropStashes(0, math.MaxInt)
	case "drop":
		if index := word.Number(strings.TrimSuffix(strings.TrimPrefix(name, "stash@{"), "}"), 0); known.applied != name || t.unseen {
			t.dropStashes(max(index, 0), 1)
		}
		if known.applied = ""; name == "stash@{0}" {
			known.removeTop()
		}
	}
	c.PrintUnknown()
}

func (s *repoState) removeTop() {
	if len(s.pushed) == 0 {
		s.popped++
	} else {
		s.pushed = s.pushed[1:]
	}
}

func (t tree) pushStash(operands []string) {
	taken := func() (stake scene.Stake) {
		spec := t.paths(operands)
		changes, seen := t.repo.Status(spec.scope)
		for _, c := range changes {
			switch {
			case !spec.touches(c):
			case c.Untracked && t.Has("-u -a"), c.Ignored && t.Has("-a"):
				t.LoseUntracked(&stake, t.repo, c, false)
			case c.Edited || c.Staged:
				t.LoseChange(&stake, t.repo, c)
			}
		}
		// With nothing to take, it may have made no stash, or taken what earlier steps wrote.
		stake.Unseen = !seen || len(stake.Losses) == 0
		return stake
	}
	t.state().pushed = slices.Insert(t.state().pushed, 0, taken)
	t.save(operands, func(change *world.Change) {
		change.Staged, change.Edited = change.Staged && t.Has("-k"), change.Edited && t.Has("-S")
		change.Untracked, change.Ignored = change.Untracked && !t.Has("-u -a"), change.Ignored && !t.Has("-a")
	})
}

// dropStashes counts from the top of the stack as the call's earlier steps have left it.
func (t tree) dropStashes(first, count int) {
	stake, known := scene.Stake{Unseen: t.unseen}, t.state()
	for i := first; t.repo != nil && i-first < count; i++ {
		if i < len(known.pushed) {
			taken := known.pushed[i]()
			stake.Add(taken.Losses...)
			stake.Unseen = stake.Unseen || taken.Unseen
			continue
		}
		now := i - len(known.pushed) + known.popped
		if now >= t.repo.Stashes() {
			break
		}
		ref := "stash@{" + strconv.Itoa(now) + "}"
		stake.Add(capability.Loss{Kind: capability.LostStash, Repository: t.repo.Top, Ref: ref, Name: ref})
	}
	part := "stashes"
	if count == 1 {
		part += "/" + strconv.Itoa(first)
	}
	t.report("drop the work saved in", stake, part)
}
