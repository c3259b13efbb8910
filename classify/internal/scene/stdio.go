package scene

import (
	"strings"

	"guard/internal/slice"
)

// Input returns the content of the files, where "-" or no file at all means standard input.
func (s *Step) Input(files []string) string {
	return strings.Join(s.Inputs(files), "")
}

// Inputs is like Input, but keeps the files apart.
func (s *Step) Inputs(files []string) []string {
	if len(files) == 0 {
		return []string{s.Stdin}
	}
	return slice.Map(files, s.InputFile)
}

// InputFile returns the content of a file, where "-" means standard input.
func (s *Step) InputFile(file string) string {
	if file == "-" {
		return s.Stdin
	}
	return s.Read(file)
}

// Output writes to a file, or prints where that is "-" or none is named.
func (s *Step) Output(file, data string) {
	if file == "" || file == "-" {
		s.Print(data)
	} else {
		s.Write(file, data)
	}
}
