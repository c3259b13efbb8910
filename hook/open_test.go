package hook

import (
	"sync"
	"testing"

	"guard/ledger"
)

// TestMain lets only the newest databases stay open, so that the tests do not run out of files.
func TestMain(m *testing.M) {
	const most = 200
	var mu sync.Mutex
	var open []*ledger.Ledger
	openLedger = func(path string) (*ledger.Ledger, error) {
		l, err := ledger.Open(path)
		mu.Lock()
		defer mu.Unlock()
		if err == nil {
			open = append(open, l)
		}
		if len(open) > most {
			_, open = open[0].Close(), open[1:]
		}
		return l, err
	}
	m.Run()
}
