package classify

import (
	"guard/classify/internal/catalog"
	"guard/classify/internal/filter"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

func search(s *scene.Step, call *Call) {
	if call.NamesOnly {
		return
	}
	for _, p := range call.Paths {
		catalog.Search(s, filter.Grep{Patterns: []string{word.Clean(call.Text)}, Before: call.Before, After: call.After}, word.Clean(call.Glob), s.Tilde(word.Clean(p)))
	}
}
