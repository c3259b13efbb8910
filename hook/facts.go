package hook

import (
	"slices"
	"time"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/judge"
	"guard/ledger"
)

// LastingFacts lists the facts about files and resources that hold for every agent session now, oldest first.
func LastingFacts(l *ledger.Ledger) ([]capability.Fact, error) {
	user, _, err := account.Here()
	if err != nil {
		return nil, err
	}
	stored := l.LastingFacts()
	facts := slices.DeleteFunc(stored.All(), func(f capability.Fact) bool { return !judge.InForce(f, f.Subject, user.Disk, time.Now()) })
	return facts, stored.Err()
}
