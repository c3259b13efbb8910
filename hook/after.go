package hook

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"time"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/feedback"
	"guard/hook/internal/judge"
	"guard/hook/internal/pending"
	"guard/hook/internal/settings"
	"guard/internal/fspath"
	"guard/internal/host"
	"guard/internal/limit"
	"guard/internal/saves"
	"guard/ledger"
)

// afterCall answers the event that follows a call. With nothing to record or to mask, it leaves the database closed.
func (r *run) afterCall(request *host.Request, user account.Account) reply {
	user = user.Until(r.began.Add(limit.Looking))
	var warning string
	key := callKey(request)
	_ = saves.Store{Dir: user.Saves()}.Settle(key) // Undo then goes by what guard foresaw.
	if waiting := pending.For(user.State, key); waiting.Waits() {
		if err := settle(waiting, user); err != nil {
			warning = unrecorded("the outcome of this call", err)
		}
	}
	answer := r.screenOutput(request, user)
	answer.warning = warning + answer.warning
	return answer
}

// callKey is the same before and after one tool call. Where the host gives calls no ID, their arguments pair the events.
func callKey(request *host.Request) string {
	parts := []string{sessionKey(request), request.CallID}
	if request.CallID == "" {
		parts = append(parts, identity(&request.Call)...)
	}
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

// settle records that a call has run.
func settle(waiting pending.File, user account.Account) error {
	l, err := openLedger(user.Database())
	if err != nil {
		return err
	}
	for _, waited := range waiting.Take() {
		if !waited.Unasked {
			err = recordRun(l, waited, user)
		}
		if err == nil {
			err = restamp(l, waited.Files, user)
		}
		if err != nil {
			return err
		}
	}
	return l.Leave()
}

func restamp(l *ledger.Ledger, facts []capability.Fact, user account.Account) error {
	var stamped []capability.Fact
	for _, f := range facts {
		if f.Stamp = user.Disk.ContentStamp(f.Subject); f.Stamp != "" {
			stamped = append(stamped, f)
		}
	}
	if stamped == nil {
		return nil
	}
	return l.Restamp(stamped)
}

func recordRun(l *ledger.Ledger, waited pending.Call, user account.Account) error {
	call, err := l.Entry(waited.Entry)
	if err != nil {
		return err
	}
	// What was approved is the file that ran, which the call itself may have downloaded.
	for i := range call.Findings {
		if f := &call.Findings[i]; f.File != "" {
			f.Stake = user.Disk.Stamp(f.File)
		}
	}
	var grants []capability.Grant
	if waited.Prompted {
		grants = feedback.Approval(&call, call.Findings, time.Now())
	}
	return l.Ran(&call, waited.Facts, waited.Prompted, grants...)
}

// consequences divides what a call leaves behind by when it counts.
type consequences struct {
	now []capability.Fact
	// later is nil unless the call waits for the host's report.
	later *pending.Call
	// remembers is set if an approval would be learned of.
	remembers bool
}

// consequencesOf takes an asked call as having run where the host's entry would never report it.
func consequencesOf(request *host.Request, user account.Account, j *judge.Judgement, entry *ledger.Entry) (c consequences) {
	prompted := entry.Delivered == capability.Ask
	if entry.Session != "" {
		c.remembers = entry.Delivered == capability.Deny || prompted && reportsCalls(request, user)
	}
	var ran []capability.Fact
	if entry.Delivered != capability.Deny {
		ran = j.IfItRuns()
	}
	for _, f := range ran {
		// Under on_ask = "record", nobody agreed to the showing.
		if f.Kind == capability.SecretSeen && entry.Delivered == j.Verdict {
			ran = append(ran, capability.Fact{Kind: capability.SecretShown, Subject: f.Subject, Detail: callKey(request)})
		}
	}
	files := slices.DeleteFunc(slices.Clone(ran), func(f capability.Fact) bool { return !f.Lasts() || !path.IsAbs(f.Subject) })
	if asked := j.Verdict == capability.Ask && entry.Delivered != capability.Deny; asked || len(files) > 0 {
		c.later = &pending.Call{Prompted: prompted, Unasked: !asked, Files: files}
	}
	if c.now = j.Opening(); !c.remembers {
		c.now = append(c.now, ran...)
		return c
	}
	for _, f := range j.IfStopped {
		f.Detail = entry.Fingerprint
		c.now = append(c.now, f)
	}
	if c.later != nil {
		c.later.Facts = ran
	}
	return c
}

func reportsCalls(request *host.Request, user account.Account) bool {
	site := settings.Site{Host: request.Host, Account: user, Project: fspath.Native(request.Start)}
	return len(settings.Unreported(site)) == 0
}
