package hook

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/judge"
	"guard/hook/internal/pending"
	"guard/internal/host"
	"guard/internal/limit"
	"guard/internal/redact"
)

// run is one hook process. Its watchdog shares only request and overdue with the work.
type run struct {
	args  []string
	stdin io.Reader
	began time.Time
	// watchdog ends the run at its deadline.
	watchdog *time.Timer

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
	defer judge.OnPanic(func(crash error) { result = replyTo(r.request.Load(), judge.Failure(crash)) })
	judge.ReserveStack(false)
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
		return replyTo(r.request.Load(), judge.Failure(err))
	}
}

func (r *run) work() reply {
	pinned, badFlag := parseFlags(r.args)
	request, err := r.read()
	if badFlag != nil {
		if !r.request.Load().After {
			r.request.Store(&host.Request{}) // The exit code is the one denial that needs nothing to be right.
		}
		return r.fail(badFlag)
	}
	if err != nil {
		return r.fail(fmt.Errorf("the hook payload is unusable: %w", err))
	}
	if !request.Gates && !request.After && request.Changed == "" {
		return replyTo(request, capability.Decision{})
	}
	user, err := account.Find(pinned)
	if err != nil {
		return r.fail(err)
	}
	if request.After {
		return r.afterCall(request, user)
	}
	if request.Changed != "" {
		return r.settingsChanged(request, user)
	}
	return r.beforeCall(request, user)
}

func (r *run) beforeCall(request *host.Request, user account.Account) reply {
	by, in := &judge.Judge{User: user}, judge.Input{
		Call: request.Call, Start: request.Start, BlindInput: request.Host.BlindInput,
		Began: r.began, Saves: true, MakeRoom: r.makeRoom,
	}
	in.HeadStart = by.Begin(in)
	records, err := openRecorder(user.Database())
	if err != nil {
		return replyTo(request, judge.Failure(err))
	}
	facts, lasting := records.Facts(sessionKey(request)), records.LastingFacts()
	in.Facts, in.Lasting = facts, lasting
	in.Grants = judge.Grants{Ledger: records.Ledger, Call: *identify(records.Ledger, request), Request: request, Args: r.args}
	j := by.Judge(in)
	if err := errors.Join(facts.Err(), lasting.Err()); err != nil {
		j.Decision = judge.Failure(err)
	}
	if r.overdue.Load() {
		return replyTo(request, judge.Failure(errors.New("it took too long")))
	}
	defer j.Checkpoint(user, request.Session != "")()
	return r.conclude(records, user, &j)
}

func (r *run) read() (_ *host.Request, err error) {
	defer judge.OnPanic(func(crash error) { err = crash })
	payload, err := readPayload(r.stdin)
	var request host.Request
	if err == nil {
		request, err = host.Decode(payload, host.Environment{Getenv: os.Getenv, Getwd: os.Getwd})
	}
	if err != nil && request.Host == nil {
		request = host.Salvage(payload)
	}
	r.request.Store(&request)
	return &request, err
}

// fail denies the call, and records that if it can. It opens the database anew, as stuck work may hold it.
func (r *run) fail(cause error) reply {
	pinned, _ := parseFlags(r.args) // The good flags count beside a bad one.
	if user, _ := account.Find(pinned); user.State != "" && !r.request.Load().After {
		if records, err := openRecorder(user.Database()); err == nil {
			return r.conclude(records, user, &judge.Judgement{Decision: judge.Failure(cause)})
		}
	}
	return replyTo(r.request.Load(), judge.Failure(cause))
}

// conclude records the judgement and words the answer. Recording is not judging: without its entry a
// verdict stands, unless later verdicts would be softer for the loss of its facts.
func (r *run) conclude(records *recorder, user account.Account, j *judge.Judgement) reply {
	request := r.request.Load()
	entry := newEntry(records.Ledger, request, j)
	entry.Route = r.route(request)
	left := consequencesOf(request, user, j, entry)
	entry.Latency = time.Since(r.began)
	twin, err := records.append(entry, request.Repeats, left.now, func() error {
		if left.later == nil {
			return nil
		}
		left.later.Entry = entry.ID
		return pending.For(user.State, callKey(request)).Add(*left.later)
	})
	mayRun := entry.Delivered != capability.Deny && entry.Session != ""
	if err != nil && mayRun && slices.ContainsFunc(j.IfItRuns(), capability.Fact.Tightens) {
		return replyTo(request, judge.Failure(fmt.Errorf("what it does must be remembered, but %w", err)))
	}
	switch {
	case j.Save == nil || err != nil:
	case twin != nil && twin.Saved > 0:
		_ = j.Store.Yield(j.Save, twin.ID) // At worst there are two copies.
	default:
		_ = j.Store.Rename(j.Save, entry.ID)        // It stays whole under the ID that it has.
		_ = j.Store.Await(j.Save, callKey(request)) // Undo then goes by what guard foresaw.
	}
	approved := entry.Delivered == capability.Ask && request.Host.AsksInTurn
	if twin != nil && (approved || entry.Delivered == capability.Allow) {
		return reply{Answer: request.Answer(capability.Allow, "")} // All has been said.
	}
	answer := ruling{Decision: j.Decision, delivered: entry.Delivered, id: entry.ID, remembers: left.remembers, warnings: j.Warnings}.
		replyWithCopy(request, &j.Keeping)
	if err != nil {
		answer.warning += unrecorded("this call", err)
	}
	return answer
}

// route names the hook entry that started this run. It is empty for the user's own, which alone pins the folders.
func (r *run) route(request *host.Request) string {
	if slices.Contains(r.args, "--state-dir") {
		return ""
	}
	return redact.Clip(strings.Join(append([]string{request.Event}, r.args...), " "), limit.NameBytes)
}

// replyTo answers a call that has no entry. After a call there is nothing to deny, so a failure is only told of.
func replyTo(request *host.Request, d capability.Decision) reply {
	if request.After && judge.Failed(d) {
		text := "guard: warning: this output was not searched for secrets, since " + printable(d.Findings[0].Message)
		return reply{Answer: request.Remark(text, text)}
	}
	return ruling{Decision: d, delivered: request.Delivered(d.Verdict)}.reply(request)
}
