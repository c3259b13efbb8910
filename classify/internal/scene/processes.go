package scene

import "guard/classify/internal/word"

// EveryProcess returns a list of all processes. It stays one through filters that treat all lines alike.
func (s *Values) EveryProcess() string { return s.hole(datum{everyProcess: true}) }

// IsEveryProcess reports whether the text holds a list from EveryProcess.
func (s *Values) IsEveryProcess(text string) bool {
	for n := range word.Holes(text) {
		if s.data[n].everyProcess {
			return true
		}
	}
	return false
}

// Pick returns one item of the data, for a loop or a test that may pass over the others.
func (s *Values) Pick(data string) string {
	if s.IsEveryProcess(data) {
		return s.Derive(data)
	}
	return data
}
