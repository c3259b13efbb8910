package hook

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/judge"
	"guard/internal/hint"
	"guard/internal/host"
	"guard/internal/limit"
)

// run is one hook process. Its watchdog shares only request and overdue with the work.
type run struct {
	args  []string
	stdin io.Reader
	began time.Time

	request atomic.Pointer[host.Request]
	overdue atomic.Bool
}

func newRun(args []string, stdin io.Reader) *run {
	r := &run{args: args, stdin: stdin, began: time.Now()}
	r.request.Store(&host.Request{})
	return r
}

// attempt turns a task's panic into a denial.
func (r *run) attempt(task func() reply) (result reply) {
	defer judge.OnPanic(func(crash error) { result = replyTo(r.request.Load(), judge.Failure(crash), "") })
	reserveStack(false)
	return task()
}

// giveUp denies a call that passed the deadline, and records that if there is time.
func (r *run) giveUp() reply {
	r.overdue.Store(true)
	err := fmt.Errorf("it took longer than guard's deadline of %v", limit.Deadline)
	if r.request.Load().Host == nil {
		err = fmt.Errorf("no whole payload arrived within guard's deadline of %v", limit.Deadline)
	}
	recorded := make(chan reply, 1)
	go func() { recorded <- r.attempt(func() reply { return r.fail(err) }) }()
	select {
	case result := <-recorded:
		return result
	case <-time.After(limit.RecordOverdue):
		return replyTo(r.request.Load(), judge.Failure(err), "")
	}
}

// reserveStack grows the goroutine's stack once, while it is nearly empty. Left alone, it doubles
// several times deep inside SQLite, and copies every frame each time. The room is never touched.
//
//go:noinline
func reserveStack(touch bool) {
	if touch {
		var room [48 << 10]byte
		runtime.KeepAlive(&room)
	}
}

func (r *run) work() reply {
	pinned, err := parseFlags(r.args)
	if err != nil {
		return r.fail(err)
	}
	request, err := r.read()
	if err != nil {
		return r.fail(fmt.Errorf("the hook payload is unusable: %w", err))
	}
	if !request.Gates && request.Changed == "" {
		return replyTo(request, capability.Decision{}, "")
	}
	user, err := account.Find(pinned)
	if err != nil {
		return r.fail(err)
	}
	if request.Changed != "" {
		return r.settingsChanged(request, user)
	}
	records, err := openRecorder(user.Database())
	if err != nil {
		return replyTo(request, judge.Failure(err), "")
	}
	facts := records.Facts(sessionKey(request))
	j := (&judge.Judge{User: user}).Judge(judge.Input{
		Call: request.Call, Start: request.Start, Facts: facts, BlindInput: request.Host.BlindInput, Began: r.began, Saves: true,
		Grants: judge.Grants{Ledger: records.Ledger, Call: *identify(records.Ledger, request), Request: request, Args: r.args},
	})
	if err := facts.Err(); err != nil {
		j.Decision = judge.Failure(err)
	}
	if r.overdue.Load() {
		return replyTo(request, judge.Failure(errors.New("it took too long")), "")
	}
	defer j.Checkpoint(user, request.Session != "")
	return r.conclude(records, &j)
}

func (r *run) read() (_ *host.Request, err error) {
	defer judge.OnPanic(func(crash error) { err = crash })
	payload, err := readPayload(r.stdin)
	if err != nil {
		return nil, err
	}
	request, err := host.Decode(payload, host.Environment{Getenv: os.Getenv, Getwd: os.Getwd})
	r.request.Store(&request)
	return &request, err
}

// fail denies the call, and records that if it can. It opens the database anew, as stuck work may hold it.
func (r *run) fail(cause error) reply {
	pinned, _ := parseFlags(r.args) // The good flags count beside a bad one.
	if user, _ := account.Find(pinned); user.State != "" {
		if records, err := openRecorder(user.Database()); err == nil {
			return r.conclude(records, &judge.Judgement{Decision: judge.Failure(cause)})
		}
	}
	return replyTo(r.request.Load(), judge.Failure(cause), "")
}

// conclude records the judgement and words the answer. Recording is not judging: without its entry a
// verdict stands, unless later verdicts would be softer for the loss of its facts.
func (r *run) conclude(records *recorder, j *judge.Judgement) reply {
	request := r.request.Load()
	entry := newEntry(records.Ledger, request, j)
	facts := j.FactsAfter(entry.Delivered)
	entry.Latency = time.Since(r.began)
	err := records.append(entry, facts)
	if err != nil && entry.Session != "" && slices.ContainsFunc(facts, capability.Fact.Tightens) {
		return replyTo(request, judge.Failure(fmt.Errorf("what it does must be remembered, but %w", err)), "")
	}
	if j.Save != nil && err == nil {
		_ = j.Store.Rename(j.Save, entry.ID) // It stays whole under the ID that it has.
	}
	answer := replyWithCopy(request, j, entry.ID)
	if err != nil {
		answer.warning += "guard: warning: this call was not recorded: " + printable(hint.Sentence(err.Error())) + "\n"
	}
	return answer
}

func replyTo(request *host.Request, d capability.Decision, id string) reply {
	var reason string
	if d.Verdict != capability.Allow {
		reason = explain(d, id, request.Delivered(d.Verdict) == capability.Ask && !request.Unattended)
	}
	return reply{Answer: request.Answer(d.Verdict, reason), reason: reason}
}
