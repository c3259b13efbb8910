package mask

import (
	"slices"
	"strings"

	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/world"
)

// Leave is what a person has let the agent see.
type Leave struct {
	// Sources were shown with their approval, or declared to hold no secret.
	Sources []string
	// Now lists those that this very call showed.
	Now []string
}

// Spare drops the hits that the agent may see: those that a person gave leave for, and those that the project has committed.
func (f *Finder) Spare(hits [][]Hit, leave Leave, disk *world.World, home string) {
	text := func(source string) (string, bool) {
		return disk.ReadFile(fspath.Join(home, f.session.Project(), source))
	}
	var shown []string
	for _, source := range leave.Sources {
		content, isFile := text(source)
		if shown = append(shown, content); !isFile && slices.Contains(leave.Now, source) {
			clear(hits) // What a command or a variable shows cannot be told from the rest of the output.
			return
		}
	}
	spared := map[string]bool{}
	var doubtful []string
	for _, h := range slices.Concat(hits...) {
		probe := h.Probe()
		if _, known := spared[probe]; known {
			continue
		}
		spared[probe] = slices.ContainsFunc(shown, func(content string) bool { return strings.Contains(content, probe) })
		if !spared[probe] && len(doubtful) < limit.MaskedValues {
			doubtful = append(doubtful, probe)
		}
	}
	// A home that is a repository is nobody's shared project.
	if repo := disk.Repo(f.session.Project()); len(doubtful) > 0 && repo != nil && repo.Top != home {
		for _, probe := range repo.SearchCommit(doubtful) {
			spared[probe] = true
		}
	}
	for i := range hits {
		hits[i] = slices.DeleteFunc(hits[i], func(h Hit) bool { return spared[h.Probe()] })
	}
}
