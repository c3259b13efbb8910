package capability

import (
	"slices"
	"strings"

	"guard/internal/slice"
)

// subject names the loss in a fact, or is empty for one that cannot be named.
func (l *Loss) subject() string {
	if l.Ref != "" {
		return l.Repository + "/.git/" + l.Ref
	}
	return l.Path
}

// stoppedLosses lists what an effect that is stopped would have lost.
func stoppedLosses(e *Effect) []Fact {
	// A wipe is denied without a look at what it holds.
	if isWipe(e) && e.Capability == FileDelete && e.Target.Place == Project {
		return []Fact{{Kind: LossStopped, Subject: e.Target.Path}}
	}
	return slice.Map(namedWork(e.Losses), func(work string) Fact { return Fact{Kind: LossStopped, Subject: work} })
}

// namedWork returns the subjects of the losses that count and can be named.
func namedWork(losses []Loss) (subjects []string) {
	for _, l := range losses {
		if !l.Minor && l.subject() != "" {
			subjects = append(subjects, l.subject())
		}
	}
	return subjects
}

// judgeDeclined objects to a loss that was stopped before and not approved. It is for effects that would otherwise pass.
func (s *Situation) judgeDeclined(e *Effect) []Finding {
	name, stop := s.declinedLoss(e)
	if stop == "" {
		return nil
	}
	f := RuleByID(ruleDeclined).Finding(e, "lose "+name+", as would the earlier call "+stop+", which was stopped and not approved")
	f.Chain = []string{stop}
	s.Policy.adjust(&f, e, s.call, &s.Workspace)
	f.soften(e)
	return s.lift([]Finding{f})
}

// declinedLoss names such a loss, and the call that was stopped.
func (s *Situation) declinedLoss(e *Effect) (name, stop string) {
	if s.Facts == nil || e.Target.Machine != "" {
		return "", ""
	}
	losses := e.Losses
	if e.Capability == FileWrite && !e.Replaces && e.Target.Precision != Unknown {
		losses = []Loss{{Kind: LostFile, Path: e.Target.Path, Name: e.Target.Name}}
	}
	for _, l := range losses {
		if stop = s.stopAbout(&l); stop != "" && (e.Capability != FileWrite || s.writesOver(e)) {
			return l.Name, stop
		}
	}
	return "", ""
}

// stopAbout finds the stop of a loss, also under the name that the file had before it was moved.
func (s *Situation) stopAbout(l *Loss) string {
	subject := l.subject()
	facts := s.Facts.At(subject)
	for _, move := range facts {
		if move.Kind == WorkMoved {
			facts = append(slices.Clip(facts), s.Facts.At(move.Detail+subject[len(move.Subject):])...)
		}
	}
	made := slices.ContainsFunc(facts, func(f Fact) bool { return f.Kind == FileCreated })
	for _, f := range facts {
		switch wipe := strings.HasPrefix(subject, f.Subject+"/"); {
		case f.Kind != LossStopped:
		case !wipe && (made || !l.Minor):
			return f.Entry
		// The stop of a whole folder does not count for what the agent session makes there.
		case !wipe || made || l.Minor:
		case s.Workspace.Read != nil && s.Workspace.Read(subject) != "":
			return f.Entry
		}
	}
	return ""
}

// writesOver tells a write that loses a file's work from one that goes on with it.
func (s *Situation) writesOver(e *Effect) bool {
	content, known := "", false
	if e.Content != nil && s.Workspace.Read != nil {
		content, known = e.Content()
	}
	if !known {
		return len(e.Losses) > 0
	}
	content, old := strings.ReplaceAll(content, "\r\n", "\n"), s.Workspace.Read(e.Target.Path)
	switch {
	case strings.Contains(content, strings.TrimSpace(old)):
		return false
	case e.Replaces:
		return len(e.Losses) > 0
	}
	// An edit loses all of the work only by emptying the file, or by typing the committed version back in.
	committed := ""
	if s.Workspace.Committed != nil {
		committed = strings.ReplaceAll(s.Workspace.Committed(e.Target.Path), "\r\n", "\n")
	}
	return old != committed && (strings.TrimSpace(content) == "" || strings.TrimSpace(content) == strings.TrimSpace(committed))
}
