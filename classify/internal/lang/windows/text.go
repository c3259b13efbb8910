package windows

import (
	"strings"

	"guard/classify/internal/scene"
)

// filtered returns what a program of the catalog makes of text.
func filtered(s *scene.Step, text string, argv ...string) string {
	return s.Feed(text).Capture(func(s *scene.Step) { s.Exec(argv...) })
}

// textOperator applies -split, -replace, -join or -f. Only where a secret would show is it worth working out what is left.
func (p *session) textOperator(name string, left, right objects) objects {
	whole := p.Derive(left.text(), right.text())
	switch {
	case !p.Shows(left.text()) || len(right) == 0:
	case name == "-split" && len(right[0]) == 1:
		return objects{filtered(p.Step, left.text(), "cut", "-d", right[0], "-f1"), whole}
	case name == "-replace":
		replacement := strings.NewReplacer("$1", `\1`, "$2", `\2`, "&", `\&`).Replace(right[1:].text())
		return objects{filtered(p.Step, left.text(), "sed", "-E", "s\x01"+right[0]+"\x01"+replacement+"\x01gI")}
	}
	return objects{whole}
}
