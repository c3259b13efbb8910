package scan

import "testing"

func TestPositions(t *testing.T) {
	for name, c := range map[string]struct{ got, want int }{
		"digits":                {While("a09:", 1, Digit), 3},
		"letters":               {While("azAZ9@[", 0, Alnum), 5},
		"to the end":            {While("12", 0, Digit), 2},
		"a stop":                {Until(",a;b", 1, ",;"), 2},
		"no stop":               {Until("ab", 0, ","), 2},
		"escaped double quote":  {ClosingQuote(`"a\"b"c`, 0), 5},
		"no escapes in singles": {ClosingQuote(`'a\'b'`, 0), 3},
		"open quote":            {ClosingQuote(`"a\`, 0), 3},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %d, want %d", name, c.got, c.want)
		}
	}
}
