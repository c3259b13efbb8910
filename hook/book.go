package hook

import (
	"guard/capability"
	"guard/ledger"
)

// book is the ledger as the hook uses it: readable, and perhaps not writable.
type book struct {
	*ledger.Ledger
	unwritable error
}

func openBook(path string) (*book, error) {
	l, err := ledger.Open(path)
	if err == nil {
		return &book{Ledger: l}, nil
	}
	if ledger.IsLocked(err) {
		return nil, err // There is no time to wait again.
	}
	if readable, readErr := ledger.OpenReadOnly(path); readErr == nil {
		return &book{Ledger: readable, unwritable: err}, nil
	}
	return nil, err
}

func (b *book) append(entry *ledger.Entry, facts []capability.Fact) error {
	if b.unwritable != nil {
		return b.unwritable
	}
	if err := b.Append(entry, facts...); err != nil {
		return err
	}
	_ = b.Leave() // The entry is stored, and the next process tidies up instead.
	return nil
}
