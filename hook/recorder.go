package hook

import (
	"guard/capability"
	"guard/ledger"
)

// recorder is the ledger as the hook uses it: readable, and perhaps not writable.
type recorder struct {
	*ledger.Ledger
	unwritable error
}

// openLedger is replaced by tests, which run many hooks in one process and so must close what those leave open.
var openLedger = ledger.Open

func openRecorder(path string) (*recorder, error) {
	l, err := openLedger(path)
	if err == nil {
		return &recorder{Ledger: l}, nil
	}
	if ledger.IsLocked(err) {
		return nil, err // There is no time to wait again.
	}
	if readable, readErr := ledger.OpenReadOnly(path); readErr == nil {
		return &recorder{Ledger: readable, unwritable: err}, nil
	}
	return nil, err
}

// append stores an entry and its facts, unless then, which may be nil, fails. If another hook entry has just stored
// the same event, it stores nothing and returns that twin, whose ID the entry takes.
func (r *recorder) append(
	entry *ledger.Entry, anyRoute bool, facts []capability.Fact, then func() error,
) (twin *ledger.Entry, err error) {
	if r.unwritable != nil {
		return nil, r.unwritable
	}
	if err := r.Update(func(tx *ledger.Tx) error {
		if twin, _ = tx.Twin(entry, anyRoute); twin != nil {
			entry.ID = twin.ID
			return nil
		}
		// Without a twin in sight the call is recorded, if need be twice.
		if err := tx.Append(entry, facts...); err != nil || then == nil {
			return err
		}
		return then()
	}); err != nil {
		entry.ID = ""
		return nil, err
	}
	_ = r.Leave() // The entry is stored, and the next process tidies up instead.
	return twin, nil
}
