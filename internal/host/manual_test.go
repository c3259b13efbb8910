package host

import (
	"cmp"
	"os"
	"strings"
	"testing"
)

func TestTheManualsTableIsTrue(t *testing.T) {
	manual, err := os.ReadFile("../../docs/hosts.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, h := range All {
		_, rest, found := strings.Cut(string(manual), "\n| `"+h.ID+"` | "+h.Name+" | ")
		if !found {
			t.Fatalf("the table lacks %s", h.ID)
		}
		row, _, _ := strings.Cut(rest, " |\n")
		cells := strings.Split(row, " | ")
		asks, notifies, versions := cells[1] != "no", cells[2] != "no", cells[4]
		if asks != h.Asks || notifies != (h.Notice != "") || versions != cmp.Or(strings.Join(h.Tested, ", "), "none") {
			t.Errorf("the descriptor of %s differs from its row: %s", h.ID, row)
		}
	}
}
