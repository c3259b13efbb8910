// Package feedback turns what a person says about a judged call into grants, and ends them again.
package feedback

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/internal/hint"
	"guard/internal/home"
	"guard/ledger"
)

// Feedback is what a person says about a judged call. Without Bad, they call it legitimate.
type Feedback struct {
	Bad       bool
	Once      bool
	Always    bool
	NotSecret bool
	// For replaces the usual duration.
	For time.Duration
}

// Outcome is what came of feedback.
type Outcome struct {
	Call   ledger.Entry
	Grants []capability.Grant
	// Refusal is the ID of an earlier refusal that goes on stopping the call, if there is one.
	Refusal string
}

// Give records the feedback on the call with an ID, or on the newest stop for "last".
func (f Feedback) Give(id string) (o Outcome, err error) {
	l, err := openForPerson("feedback")
	if err != nil {
		return o, err
	}
	defer func() { err = errors.Join(err, l.Close()) }()
	if o.Call, err = findCall(l, id); err != nil {
		return o, err
	}
	if o.Grants, err = f.grants(&o.Call, time.Now()); err != nil {
		return o, err
	}
	if err := l.Grant(f.act(&o.Call), o.Grants); err != nil || f.Bad {
		return o, err
	}
	o.Refusal, err = standingRefusal(l, &o.Call)
	return o, err
}

// Revoke ends the grants with an ID, or those about the call with that ID, and returns them.
func Revoke(id string) (ended []capability.Grant, err error) {
	l, err := openForPerson("revoke")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, l.Close()) }()
	if strings.EqualFold(id, ledger.Last) {
		stop, err := findCall(l, id)
		if err != nil {
			return nil, err
		}
		id = stop.ID
	}
	if ended, err = l.Revoke(strings.ToLower(id)); errors.Is(err, ledger.ErrNotFound) {
		err = hint.New("no grant in force has the ID "+id, "See those in force with: guard grants")
	}
	return ended, err
}

// RevokeAll ends every grant, and returns those that were in force.
func RevokeAll() (ended []capability.Grant, err error) {
	l, err := openForPerson("revoke")
	if err != nil {
		return nil, err
	}
	if ended, err = l.RevokeAll(); errors.Is(err, ledger.ErrNotFound) {
		err = nil
	}
	return ended, errors.Join(err, l.Close())
}

func openForPerson(command string) (*ledger.Ledger, error) {
	if err := account.RequirePerson(command); err != nil {
		return nil, err
	}
	folders, err := home.Find(home.Folders{})
	if err != nil {
		return nil, err
	}
	return ledger.Open(folders.Database())
}

func findCall(l *ledger.Ledger, id string) (ledger.Entry, error) {
	const seeLog = "Find the call's ID with: guard log"
	call, err := l.Entry(id)
	switch {
	case errors.Is(err, ledger.ErrNotFound) && strings.EqualFold(id, ledger.Last):
		err = hint.New("guard has not stopped any call yet", seeLog)
	case errors.Is(err, ledger.ErrNotFound):
		err = hint.New("no call has the ID "+id, seeLog)
	case err != nil:
	case call.Kind != ledger.KindCall:
		err = hint.New(fmt.Sprintf("%s is no call but an entry of the kind %s", call.ID, call.Kind), seeLog)
	case call.Error:
		err = hint.New(call.ID+" was denied because guard itself failed, and feedback never lifts that",
			"Mend the cause, which guard show "+call.ID+" names. guard doctor can help.")
	}
	return call, err
}

// standingRefusal finds a refusal of the call that was not among its findings, and so was not lifted.
func standingRefusal(l *ledger.Ledger, call *ledger.Entry) (string, error) {
	grants, err := l.GrantsFor(call)
	for _, g := range grants {
		if g.Kind == capability.Refuse && !slices.ContainsFunc(call.Findings, func(f capability.Finding) bool { return f.Target == g.ID }) {
			return g.ID, err
		}
	}
	return "", err
}

func (f Feedback) act(call *ledger.Entry) *ledger.Entry {
	act := &ledger.Entry{
		Kind: ledger.KindLegit, About: call.ID, Project: call.Project, Repository: call.Repository,
		Call: "feedback " + call.ID + " legit",
	}
	switch {
	case f.Bad:
		act.Kind, act.Call = ledger.KindBad, "feedback "+call.ID+" bad"
	case f.NotSecret:
		act.Kind, act.Call = ledger.KindNotSecret, act.Call+" --not-secret"
	}
	switch {
	case f.Always:
		act.Call += " --always"
	case f.Once, !f.Bad && onceOnly(call) != nil:
		act.Call += " --once"
	}
	if f.For > 0 {
		act.Call += " --for " + f.For.String()
	}
	return act
}
