package hook

import (
	"guard/capability"
	"guard/hook/internal/judge"
	"guard/internal/hint"
	"guard/internal/host"
)

// replyWithCopy is reply with a word on the copy, where someone needs to know.
func (r ruling) replyWithCopy(request *host.Request, k *judge.Keeping) reply {
	note := copyNote(k)
	if r.delivered == capability.Ask {
		r.note = note
	}
	answer := r.reply(request)
	switch {
	case note == "" || r.delivered != capability.Allow:
	case k.Unsaved != nil:
		answer.Answer, answer.warning = request.Notice("guard: warning: "+note), "guard: warning: "+note+"\n"
	case k.Excused:
		answer.Answer = request.Notice("guard: this discards uncommitted work. " + note)
	}
	return answer
}

func copyNote(k *judge.Keeping) string {
	switch {
	case k.Unsaved != nil && k.Save != nil:
		return "There is no copy of all that this destroys: " + printable(k.Unsaved.Error()) + ". For the part that is kept: guard undo " + k.Save.ID
	case k.Unsaved != nil:
		return "There is no copy of what this destroys: " + printable(hint.Sentence(k.Unsaved.Error()))
	case k.Save != nil:
		return "A copy is kept. To get it back: guard undo " + k.Save.ID
	}
	return ""
}
