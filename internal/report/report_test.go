package report

import (
	"database/sql"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"guard/ledger"
)

const markup = `</script><img src=x onerror="document.title='ran'">{{script}}`

func dataOf(t *testing.T, l *ledger.Ledger) data {
	t.Helper()
	page, err := Render(l, ledger.Filter{})
	noError(t, err)
	_, rest, _ := strings.Cut(string(page), `type="application/json">`)
	encoded, _, _ := strings.Cut(rest, "</script>")
	var d data
	noError(t, json.Unmarshal([]byte(encoded), &d))
	return d
}

func TestActivityAndChainsReachThePage(t *testing.T) {
	d := dataOf(t, sampleLedger(t, 2000))
	var total [3]int
	for _, counts := range d.Activity {
		for verdict, n := range counts {
			total[verdict] += n
		}
	}
	if want := [3]int{d.Stats.Allow, d.Stats.Ask, d.Stats.Deny}; total != want || d.Stats.Calls != 2000 {
		t.Errorf("the activity sums to %v, and the totals are %+v", total, d.Stats)
	}
	if last := d.Rows[len(d.Rows)-1]; len(last.Steps) != 2 || last.Next == nil || d.Fault != "" {
		t.Errorf("the last row is %+v, and the fault %q", last, d.Fault)
	}
}

func TestOnlyOldAllowedCallsGoUnlisted(t *testing.T) {
	l := sampleLedger(t, 2000)
	all, err := gather(l, ledger.Filter{}, 2000)
	noError(t, err)
	few, err := gather(l, ledger.Filter{}, 10)
	noError(t, err)
	if few.Unlisted != all.Stats.Allow-10 || len(few.Rows) != len(all.Rows)-few.Unlisted || few.Rows[0].Outcome == "allow" {
		t.Errorf("%d rows and %d unlisted, of %d", len(few.Rows), few.Unlisted, len(all.Rows))
	}
}

func TestTextStaysText(t *testing.T) {
	l, _ := newLedger(t)
	noError(t, l.Append(&ledger.Entry{Call: markup + "\u202e"}))
	if got := dataOf(t, l).Rows[0].Call; got != markup+`\u202e` {
		t.Errorf("got %q", got)
	}
}

func TestABrokenChainIsReported(t *testing.T) {
	l, path := newLedger(t)
	var e ledger.Entry
	noError(t, l.Append(&e))
	db, err := sql.Open("sqlite", path)
	noError(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), "UPDATE entries SET call = 'changed'")
	noError(t, err)
	if d := dataOf(t, l); !strings.Contains(d.Fault, e.ID) || len(d.Rows) != 1 {
		t.Errorf("the fault is %q, with %d rows", d.Fault, len(d.Rows))
	}
}

func TestSaveIsPrivateAndFollowsNoLink(t *testing.T) {
	dir := t.TempDir()
	settings, link := filepath.Join(dir, "settings.json"), filepath.Join(dir, "report.html")
	noError(t, os.WriteFile(settings, []byte("{}"), 0o644))
	noError(t, os.Symlink(settings, link))
	if Save(settings, []byte("page")) == nil {
		t.Error("a page was saved as settings.json")
	}
	noError(t, Save(link, []byte("page")))
	info, err := os.Lstat(link)
	noError(t, err)
	if kept, _ := os.ReadFile(settings); string(kept) != "{}" || info.Mode() != 0o600 {
		t.Errorf("the settings are %q, and the page's mode is %v", kept, info.Mode())
	}
}
