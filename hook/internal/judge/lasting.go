package judge

import (
	"slices"
	"time"

	"guard/capability"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/world"
)

// InForce reports whether a lasting fact, which some agent session left, still holds of the file at a path.
// That is the fact's subject, or lies below it.
func InForce(f capability.Fact, p string, disk *world.World, now time.Time) bool {
	if now.After(f.Expires()) || f.Kind == capability.RecoveryRemoved {
		return !now.After(f.Expires())
	}
	settled := f.Time.Add(limit.CallTime)
	switch kind := disk.Kind(p); {
	case kind == world.Missing:
		return now.Before(settled)
	case kind != world.File, p != f.Subject && f.Kind == capability.WorkMoved:
		return true
	case f.Stamp != "" && p == f.Subject:
		return f.Stamp == disk.ContentStamp(p)
	}
	return disk.Modified(p).Before(settled)
}

// joinedFacts adds to an agent session's own facts, which never lapse by a change, the lasting ones of all sessions.
type joinedFacts struct {
	own, lasting capability.Facts
	disk         *world.World
	now          time.Time
}

func (j joinedFacts) At(p string) []capability.Fact {
	return j.join(j.own.At(p), j.lasting.At(p), p)
}

func (j joinedFacts) Under(kind capability.FactKind, dir string) []capability.Fact {
	if !(capability.Fact{Kind: kind}).Lasts() {
		return j.own.Under(kind, dir)
	}
	return j.join(j.own.Under(kind, dir), j.lasting.Under(kind, dir), "")
}

func (j joinedFacts) join(own, lasting []capability.Fact, asked string) []capability.Fact {
	var others []capability.Fact
	for _, f := range lasting {
		p := f.Subject
		if fspath.Within(asked, p) {
			p = asked
		}
		isOwn := slices.ContainsFunc(own, func(o capability.Fact) bool { return o.Same(f) && !o.Time.Before(f.Time) })
		if !isOwn && InForce(f, p, j.disk, j.now) {
			others = append(others, f)
		}
	}
	return append(others, own...)
}
