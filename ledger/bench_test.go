package ledger

import (
	"fmt"
	"testing"

	"guard/capability"
)

// BenchmarkCall does a hook's share of work on ledgers of two sizes, which should cost the same.
func BenchmarkCall(b *testing.B) {
	for _, size := range []struct{ entries, facts int }{{100, 10}, {900_000, 10_000}} {
		path := grown(b, size.entries, size.facts)
		b.Run(fmt.Sprintf("entries=%d,facts=%d", size.entries, size.facts), func(b *testing.B) {
			for b.Loop() {
				l, err := Open(path)
				noError(b, err)
				facts := l.Facts("s")
				facts.Under(capability.SessionBegan, "")
				facts.At("/home/dev/project/src/app.py")
				noError(b, l.Append(&Entry{Session: "s", Call: "make test", Fingerprint: l.Fingerprint("make test")}))
				b.StopTimer() // A hook leaves without closing.
				noError(b, l.Close())
				b.StartTimer()
			}
		})
	}
}

func grown(b *testing.B, entries, facts int) string {
	b.Helper()
	l := filled(b, nil)
	noError(b, l.Update(func(tx *Tx) error {
		for i := range entries {
			var left []capability.Fact
			if i < facts {
				left = append(left, capability.Fact{Kind: capability.FileCreated, Subject: fmt.Sprint("/home/dev/project/src/", i)})
			}
			noError(b, tx.Append(&Entry{Session: "s", Project: "/home/dev/project", Call: "make test"}, left...))
		}
		return nil
	}))
	noError(b, l.Close())
	return l.path
}
