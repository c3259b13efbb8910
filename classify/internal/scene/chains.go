package scene

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/names"
	"guard/internal/world"
)

// stranger marks text that anyone may have written.
const stranger capability.OriginKind = "stranger"

// StrangersText returns the text of a web page, an issue or a message, which comes from the source.
func (s *Values) StrangersText(source string) string {
	return s.Data(capability.Origin{Kind: stranger, Source: source})
}

// noteReading remembers that the agent is shown a stranger's text, or a file that an earlier call downloaded.
func (s *Step) noteReading(data string) {
	for _, o := range s.Origins(data, stranger, capability.Network) {
		if (o.Kind == stranger || o.Entry != "") && !names.Loopback(o.Source) {
			s.Remember(capability.Fact{Kind: capability.StrangerRead, Subject: o.Source})
		}
	}
}

// projectFiles returns those that the data is made from, if the agent session has read a stranger's text.
func (s *Step) projectFiles(data string) []capability.Origin {
	origins := s.Origins(data, Stored, capability.ProjectFile)
	if len(origins) == 0 || len(s.oldFacts.Under(capability.StrangerRead, "")) == 0 {
		return nil
	}
	var files []capability.Origin
	for _, o := range origins {
		if o.Kind == Stored && s.place(location{nil, o.Source}) == capability.Project {
			o = capability.Origin{Kind: capability.ProjectFile, Source: s.Display(s.Short(o.Source))}
		}
		if o.Kind == capability.ProjectFile && len(files) < limit.NamedTargets {
			files = append(files, o)
		}
	}
	return files
}

// LookUp follows an argument that may be a host's name or address. Whoever serves the domain learns the rest of the name.
func (s *Step) LookUp(text string) {
	const fileEndings = "txt log json yml yaml toml csv sql gz zip tar pem key crt bak tmp env html js ts py"
	host := parseAddress(text[strings.LastIndexByte(word.Prefix(text), '=')+1:]).host
	domain := host[strings.LastIndexFunc(host, word.IsHole)+1:]
	ending := strings.TrimPrefix(path.Ext(domain), ".")
	isDomain := strings.Count(domain, ".") > 1 && len(ending) > 1 && strings.Trim(ending, "abcdefghijklmnopqrstuvwxyz") == ""
	if isDomain && !word.In(ending, fileEndings) && !strings.ContainsAny(host, " \n") {
		s.Carry(s.Destination(host), host)
	}
}

// countDelete notices a run of deletes by name that would not have passed as one recursive delete.
func (s *Step) countDelete(e *capability.Effect, l location) {
	byName := e.Target.Precision == capability.Exact && !e.Recursive && e.Target.Place == capability.Project
	if !byName || e.Stake != capability.Work || !s.personsWork(l) {
		return
	}
	s.Remember(capability.Fact{Kind: capability.WorkDeleted, Subject: l.path})
	recent := map[string]bool{}
	for _, f := range s.FactsUnder(capability.WorkDeleted, "") {
		if s.Age(f) < limit.DeleteWindow {
			recent[f.Subject] = true
		}
	}
	if len(recent) > limit.NamedDeletes {
		s.Remember(capability.Fact{Kind: capability.DeletesAsked, Subject: s.Project})
		s.Affect(capability.FileDeleteRun, "files of uncommitted work", fmt.Sprintf(
			"delete %s, after %d other files of uncommitted work within %.0f minutes",
			e.Target.Name, len(recent)-1, limit.DeleteWindow.Minutes()))
	}
}

// personsWork reports a file that git lacks and the agent session has not made, while the question is still open.
func (s *Step) personsWork(l location) bool {
	if len(s.FactsUnder(capability.DeletesAsked, "")) > 0 || s.created(l) || s.World.Empty(l.path) {
		return false
	}
	repo := s.World.Repo(path.Dir(l.path))
	if repo == nil || !repo.MayTrack(l.path) {
		return true
	}
	changes, _ := s.Changes(repo, l.path)
	return slices.ContainsFunc(changes, func(c world.Change) bool { return !s.ownFile(l.path, c.HeadBlob) })
}

// stampCopies gives the facts about an exact copy the stamp that it will have, for hosts that never report that a call ran.
func (s *Scene) stampCopies() {
	for i := range s.NewFacts {
		fact := &s.NewFacts[i]
		if f := s.files[location{nil, fact.Subject}]; f != nil && f.source.local() && fact.Lasts() {
			fact.Stamp = s.World.ContentStamp(f.source.path)
		}
	}
}
