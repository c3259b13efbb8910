// Package replay judges the calls in the hosts' transcripts, and sums up what guard would have stopped.
package replay

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/judge"
	"guard/hook/internal/policy"
	"guard/hook/internal/settings"
	"guard/hook/internal/transcript"
	"guard/internal/home"
)

// ErrNoTranscripts reports that a replay found nothing to read.
var ErrNoTranscripts = errors.New("found no transcripts")

// Options says what to replay.
type Options struct {
	// Paths are transcripts, or folders of them. Without any, the hosts' own folders are searched.
	Paths []string
	// Policy, if not empty, is a draft that takes the place of the user's policy file.
	Policy string
	// Progress is called now and then with the bytes read and the bytes to read. It may be nil.
	Progress func(done, total int64)
}

// Run judges the calls against today's disk, and records nothing.
func Run(options Options) (*Report, error) {
	r := replay{report: &Report{Rules: []RuleStops{}, Serious: []PastCall{}}}
	var err error
	if r.judge, err = newJudge(options.Policy); err != nil {
		return nil, err
	}
	if options.Policy != "" {
		if r.current, err = newJudge(""); err != nil {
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

// newJudge reports an invalid policy once, instead of denying every call for it.
func newJudge(draft string) (*judge.Judge, error) {
	user, err := account.Find(home.Folders{})
	if err == nil {
		_, err = policy.Read(user, policy.Scope{}, draft)
	}
	return &judge.Judge{User: user, Draft: draft}, err
}

type replay struct {
	// current has the policy in force, if judge has a draft.
	judge, current *judge.Judge
	history        transcript.History

	mu     sync.Mutex // guards report
	report *Report
}

// find insists that the paths which a person named exist. The hosts' own folders need not.
func (r *replay) find(paths []string) ([]transcript.Session, error) {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return nil, fmt.Errorf("%w at %s: %w", ErrNoTranscripts, path, errors.Unwrap(err))
		}
	}
	if len(paths) == 0 {
		for _, site := range settings.Sites(r.judge.User, "") {
			for name := range strings.FieldsSeq(site.Host.Transcripts.Folders) {
				paths = append(paths, filepath.Join(site.Folder(), name))
			}
		}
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
	workers, finished := runtime.GOMAXPROCS(0), make(chan struct{})
	for range workers {
		go func() {
			for s := range queue {
				r.judgeSession(s)
			}
			finished <- struct{}{}
		}()
	}
	for ticks := time.Tick(100 * time.Millisecond); workers > 0; {
		select {
		case <-finished:
			workers--
		case <-ticks:
			if progress != nil {
				progress(min(r.history.Bytes.Load(), total), total)
			}
		}
	}
}

func (r *replay) judgeSession(s transcript.Session) {
	var past, currentPast memory
	faults := r.history.Read(s, func(call *transcript.Call) {
		decision := past.judge(r.judge, call)
		var current capability.Decision
		if r.current != nil {
			current = currentPast.judge(r.current, call)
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

// memory is what an agent session has left behind so far.
type memory struct {
	facts     capability.FactSet
	approvals []capability.Grant
}

// judge takes every ask as approved, since the calls after it went on from there.
func (m *memory) judge(by *judge.Judge, call *transcript.Call) capability.Decision {
	j := by.Judge(judge.Input{
		Call: call.Call, Start: call.Start, Facts: &m.facts, BlindInput: call.Host.BlindInput, Began: time.Now(),
		Time: call.Time, Grants: judge.Grants{Held: m.approvals},
	})
	facts := j.Opening()
	if j.Verdict != capability.Deny {
		facts = append(facts, j.IfItRuns()...)
	}
	if approval, ok := capability.Approval(j.Findings); ok && j.Verdict == capability.Ask {
		approval.ID = fmt.Sprint(len(m.approvals) + 1)
		m.approvals = append(m.approvals, approval)
	}
	for _, f := range facts {
		// A fact that shared memory with its line would keep the whole line alive.
		f.Subject, f.Detail, f.Entry = strings.Clone(f.Subject), strings.Clone(f.Detail), fmt.Sprintf("at line %d", call.Line)
		f.Time = call.Time
		m.facts.Add(f)
	}
	return j.Decision
}
