package capability

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"guard/internal/fspath"
	"guard/internal/slice"
)

// question is what an ask is about, where one answer can stand for the rest of an agent session.
// A loss is never such a question, since the next one is another.
type question struct {
	// topics must all have been approved for the ask to be covered.
	topics []string
	// covers completes "Approving also covers ...".
	covers string
}

// pose notes what approving the finding would cover.
func (s *Situation) pose(f *Finding) {
	if f.effect == nil || f.OnceOnly() || !Known(f.effect.Target.Machine) {
		return
	}
	q := s.question(f, f.effect)
	if len(q.topics) == 0 || slices.Contains(q.topics, "") {
		return
	}
	for _, topic := range q.topics {
		f.Topics = append(f.Topics, digest(topic))
	}
	f.Covers = q.covers
}

// topic is empty if a part was not worked out, since that may be anything next time.
func topic(parts ...string) string {
	if joined := strings.Join(parts, "\n"); Known(joined) {
		return joined
	}
	return ""
}

func (s *Situation) question(f *Finding, e *Effect) question {
	switch f.Rule {
	case "net.after-secret", "net.after-stranger", "git.new-remote":
		return question{[]string{sendTopic(e)}, "further sends to " + f.Destination}
	case "secret.send":
		covers := "sending " + some(distinctSources(f), "secret") + " to " + f.Destination + " again"
		return question{append(s.secretTopics(f), sendTopic(e)), covers}
	case "secret.show":
		return question{s.secretTopics(f), "showing any of " + some(distinctSources(f), "secret") + " again"}
	case "secret.stage":
		return question{s.secretTopics(f), "staging " + some(distinctSources(f), "secret") + " again"}
	case "code.foreign":
		if f.File = e.File; e.File != "" {
			f.Stake = s.Workspace.stamp(e.File)
			covers := "running " + s.Workspace.relative(e.File) + " again while it is unchanged"
			return question{[]string{topic(f.Rule, e.File)}, covers}
		}
	case "system.disrupt":
		return partsQuestion(f, e, "stopping ")
	case "fs.run-later":
		if e.Capability == RunLater && len(e.Parts) > 0 {
			return partsQuestion(f, e, "setting up ")
		}
		return fileQuestion(f, e, e.Target.Path)
	case "fs.system-write":
		return fileQuestion(f, e, configurationFolder(e.Target.Path))
	}
	return question{}
}

func sendTopic(e *Effect) string {
	if e.Destination.String() == "" {
		return ""
	}
	return topic("send", e.Destination.String())
}

func distinctSources(f *Finding) []string { return slices.Compact(slices.Clone(f.Sources)) }

func (s *Situation) secretTopics(f *Finding) (topics []string) {
	for _, o := range f.effect.Origins {
		if source := s.sourceTopic(o); slices.Contains(f.Sources, o.Source) && source != "" {
			topics = append(topics, topic(f.Rule, f.Destination, source))
		} else if slices.Contains(f.Sources, o.Source) {
			return []string{""}
		}
	}
	return slices.Compact(topics)
}

// sourceTopic tells apart what one source's name stands for: the variables of two machines,
// or the secrets that one command fetches by name.
func (s *Situation) sourceTopic(o Origin) string {
	if o.Kind == SecretFile {
		return s.Workspace.relative(o.Source)
	}
	variable := o.Kind == Environment || o.Source == strings.ToUpper(o.Source)
	program, _, _ := strings.Cut(o.Source, " ")
	var context []string
	for i := range s.call {
		switch e := &s.call[i]; {
		case variable && e.Target.Machine != "":
			context = append(context, e.Target.Machine)
		case variable, e.Capability != ProgramRun:
		case e.Run != nil && e.Run.Program == program:
			context = append(context, fmt.Sprintf("%q", append([]string{e.Target.Machine}, e.Run.Args...)))
		}
	}
	if !variable && context == nil {
		return ""
	}
	slices.Sort(context)
	return topic(append(slices.Compact(context), o.Source)...)
}

// partsQuestion is about services, or other things that are known by name on a machine.
func partsQuestion(f *Finding, e *Effect, verb string) question {
	q := question{covers: verb + some(e.Parts, "service") + onMachine(e.Target) + " again"}
	for _, part := range e.Parts {
		q.topics = append(q.topics, topic(f.Rule, e.Target.Machine, part))
	}
	return q
}

// fileQuestion is about a file, or about the folder of one program that holds it.
func fileQuestion(f *Finding, e *Effect, extent string) question {
	takesAll := e.Target.Path == extent && (e.Capability == FileMove || e.Target.Precision == Unknown)
	if extent == "" || takesAll {
		return question{}
	}
	name := extent
	if extent == e.Target.Path {
		name = e.Target.Name
	}
	return question{[]string{topic(f.Rule, e.Target.Machine, extent)}, "further changes to " + name + onMachine(e.Target)}
}

// sharedFolders hold the files of many programs.
const sharedFolders = "*.d systemd default sysconfig init cron.* alternatives security xdg opt dbus-1 polkit-1 udev"

// configurationFolder returns the folder of one program's configuration that holds the file, or else the file.
func configurationFolder(file string) string {
	for _, etc := range [...]string{"/etc", "/private/etc", "/usr/local/etc"} {
		rest, inside := fspath.Below(file, etc)
		program, _, nested := strings.Cut(rest, "/")
		shared := slices.ContainsFunc(strings.Fields(sharedFolders), func(name string) bool { return wildcard(name, program) })
		if inside && nested && !shared {
			return path.Join(etc, program)
		}
	}
	return file
}

// Approval is what a person's yes to some findings grants for the rest of an agent session.
// It reports false if the answer covers nothing further.
func Approval(findings []Finding) (Grant, bool) {
	covering := slice.Filter(findings, func(f Finding) bool { return len(f.Topics) > 0 && f.Verdict == Ask })
	return Grant{Kind: Approve, Findings: covering}, len(covering) > 0
}

// Covers words what an approval covers.
func (g *Grant) Covers() string {
	var covered []string
	for _, f := range g.Findings {
		covered = slice.AppendNew(covered, f.Covers)
	}
	return strings.Join(covered, "; ")
}

// approval returns an earlier approval that, with the others, covers the finding.
func (s *Situation) approval(f *Finding) (covering *Grant) {
	if f.File != "" && s.rewrites(f.File) {
		return nil
	}
	for _, asked := range f.Topics {
		i := slices.IndexFunc(s.Grants, func(g Grant) bool {
			return g.Kind == Approve && !s.outdated(&g, f.File) && slices.ContainsFunc(g.Findings, func(approved Finding) bool {
				return slices.Contains(approved.Topics, asked) && approved.Stake == f.Stake
			})
		})
		if i < 0 {
			return nil
		}
		covering = &s.Grants[i]
	}
	return covering
}

// rewrites reports whether the call writes to a file, or unpacks a download over it.
func (s *Situation) rewrites(file string) bool {
	return slices.ContainsFunc(s.call, func(e Effect) bool {
		fills := fspath.Within(file, e.Target.Path) && (e.Recursive || len(e.Origins) > 0)
		writesHere := e.Capability == FileWrite && e.Target.Machine == ""
		return writesHere && (e.Target.Path == file || fills)
	})
}

// outdated reports an approval to run a file that the agent session has written to since.
func (s *Situation) outdated(g *Grant, file string) bool {
	return file != "" && s.Facts != nil && slices.ContainsFunc(s.Facts.At(file), func(f Fact) bool {
		return f.Kind == FileRewritten && f.Detail == g.ID
	})
}

// rewritten lists the approved files that the call changes. A download may not have ended when the next call is judged.
func (s *Situation) rewritten() (facts []Fact) {
	for _, g := range s.Grants {
		for _, approved := range g.Findings {
			if g.Kind == Approve && approved.File != "" && s.rewrites(approved.File) {
				facts = append(facts, Fact{Kind: FileRewritten, Subject: approved.File, Detail: g.ID})
			}
		}
	}
	return facts
}
