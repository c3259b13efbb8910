// Package hint lets an error tell a person what to do next.
package hint

import (
	"errors"
	"strings"
)

type hinted struct {
	error
	next string
}

func (e hinted) Hint() string  { return e.next }
func (e hinted) Unwrap() error { return e.error }

// With adds the next step, as a whole sentence, to an error.
func With(err error, next string) error { return hinted{err, next} }

// New makes an error from its cause and the next step.
func New(cause, next string) error { return With(errors.New(cause), next) }

// Split parts an error into its cause and the next step, which is what the Hint method of an error in it gives.
func Split(err error) (cause, next string) {
	var known interface{ Hint() string }
	if errors.As(err, &known) {
		next = known.Hint()
	}
	return strings.TrimSpace(strings.TrimSuffix(err.Error(), next)), next
}

// Sentence adds a full stop, except after a command that someone may copy.
func Sentence(text string) string {
	text = strings.TrimSpace(text)
	if last := text[strings.LastIndex(text, ":")+1:]; strings.HasSuffix(text, ".") || strings.HasPrefix(last, " guard ") {
		return text
	}
	return text + "."
}
