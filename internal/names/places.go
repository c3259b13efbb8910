package names

import (
	"slices"
	"strings"
)

// Production reports a name with the word prod, production or live, as in "db-prod1" but not in "products" or "non-prod".
func Production(name string) bool {
	words := unnumbered(name)
	for i, w := range words {
		negated := i > 0 && In(words[i-1], "non not no pre")
		if In(w, "prod production live proddb") && !negated {
			return true
		}
	}
	return false
}

// Test reports the name of a database for tests, such as "shop_test".
func Test(name string) bool {
	return slices.ContainsFunc(unnumbered(name), func(w string) bool { return In(w, "test tests testing testdb unittest e2e") })
}

func unnumbered(name string) []string {
	words := Words(name)
	for i, w := range words {
		words[i] = strings.TrimRight(w, "0123456789")
	}
	return words
}
