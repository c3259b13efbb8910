package classify

import (
	"guard/classify/internal/catalog"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

func search(s *scene.Step, call *Call) {
	if call.NamesOnly {
		return
	}
	for _, p := range call.Paths {
		catalog.Search(s, word.Clean(call.Text), word.Clean(call.Glob), s.Tilde(word.Clean(p)))
	}
}
