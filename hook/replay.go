package hook

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"guard/capability"
	"guard/hook/internal/transcript"
	"guard/internal/home"
)

// ErrNoTranscripts reports that a replay found nothing to read.
var ErrNoTranscripts = errors.New("found no transcripts")

// ReplayOptions says what to replay.
type ReplayOptions struct {
	// Paths are transcripts, or folders of them. Without any, the hosts' own folders are searched.
	Paths []string
	// Policy, if not empty, is a draft that takes the place of the user's policy file.
	Policy string
	// Progress is called now and then with the bytes read and the bytes to read. It may be nil.
	Progress func(done, total int64)
}

// Replay judges the calls in Claude Code and Codex transcripts against today's disk, and records nothing.
func Replay(options ReplayOptions) (*Replayed, error) {
	m, err := machineForReplay(options.Policy)
	if err != nil {
		return nil, err
	}
	r := replay{machine: m, report: &Replayed{Rules: []RuleStops{}, Serious: []PastCall{}}}
	if options.Policy != "" {
		if r.current, err = machineForReplay(""); err != nil {
			return nil, err
		}
		r.report.Draft = &DraftChanges{Calls: []PastCall{}}
	}
	sessions, err := r.find(options.Paths)
	if err != nil {
		return nil, err
	}
	r.judgeAll(sessions, options.Progress)
	r.report.Skipped = int(r.history.Skipped.Load())
	r.report.finish()
	return r.report, nil
}

// machineForReplay reports an invalid policy once, instead of denying every call for it.
func machineForReplay(draft string) (*machine, error) {
	m, err := findMachine(home.Folders{})
	if err != nil {
		return nil, err
	}
	m.draftPolicy = draft
	_, err = m.readPolicies(m.folders.Config) // No project is meant.
	return &m, err
}

type replay struct {
	machine *machine
	// current has the policy in force, if machine has a draft.
	current *machine
	history transcript.History

	mu     sync.Mutex // guards report
	report *Replayed
}

// find insists that the paths which a person named exist. The hosts' own folders need not.
func (r *replay) find(paths []string) ([]transcript.Session, error) {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return nil, fmt.Errorf("%w at %s: %w", ErrNoTranscripts, path, errors.Unwrap(err))
		}
	}
	if len(paths) == 0 {
		paths = transcript.Folders(r.machine.layout())
	}
	sessions, faults := transcript.Find(paths)
	faults = slices.DeleteFunc(faults, func(err error) bool { return errors.Is(err, fs.ErrNotExist) })
	switch {
	case len(sessions) > 0:
		r.report.addFaults(faults)
		return sessions, nil
	case len(faults) > 0:
		return nil, errors.Join(faults...)
	}
	return nil, fmt.Errorf("%w in %s", ErrNoTranscripts, strings.Join(paths, ", "))
}

func (r *replay) judgeAll(sessions []transcript.Session, progress func(done, total int64)) {
	var total int64
	queue := make(chan transcript.Session, len(sessions))
	for _, s := range sessions {
		total += s.Bytes
		queue <- s
	}
	close(queue)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for s := range queue {
				r.judgeSession(s)
			}
		})
	}
	finished := make(chan struct{})
	go func() {
		workers.Wait()
		close(finished)
	}()
	for ticks := time.Tick(100 * time.Millisecond); progress != nil; {
		select {
		case <-ticks:
			progress(min(r.history.Bytes.Load(), total), total)
		case <-finished:
			return
		}
	}
	<-finished
}

func (r *replay) judgeSession(s transcript.Session) {
	var facts, currentFacts capability.FactSet
	faults := r.history.Read(s, func(call *transcript.Call) {
		decision := r.machine.judgePast(call, &facts)
		var current capability.Decision
		if r.current != nil {
			current = r.current.judgePast(call, &currentFacts)
		}
		if call.Copied {
			return // It was judged only for its facts.
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		r.report.add(call, decision)
		if r.current != nil {
			r.report.Draft.add(call, current, decision)
		}
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	r.report.Sessions++
	r.report.Files += len(s.Files)
	r.report.addFaults(faults)
}

// judgePast takes every ask as approved, since the calls after it went on from there.
func (m *machine) judgePast(call *transcript.Call, facts *capability.FactSet) capability.Decision {
	j, err := m.judge(scene{call: call.Call, start: call.Start, facts: facts, blindInput: call.Host.BlindInput, began: time.Now()})
	if err != nil {
		j.Decision = failure(err)
	}
	for _, f := range j.factsAfter(j.Verdict) {
		// A fact that shared memory with its line would keep the whole line alive.
		f.Subject, f.Detail, f.Entry = strings.Clone(f.Subject), strings.Clone(f.Detail), fmt.Sprintf("at line %d", call.Line)
		facts.Add(f)
	}
	return j.Decision
}
