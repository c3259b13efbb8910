package hook

import (
	"strings"

	"guard/capability"
	"guard/hook/internal/judge"
	"guard/internal/hint"
	"guard/internal/host"
)

// replyWithCopy is reply with a word on the copy and on broken laws, where someone needs to know.
func (r ruling) replyWithCopy(request *host.Request, k *judge.Keeping) reply {
	note := copyNote(k)
	if r.delivered == capability.Ask {
		r.note = note
	}
	answer := r.reply(request)
	if r.delivered != capability.Allow {
		return answer
	}
	notices := warningLines(r.warnings)
	switch {
	case k.Unsaved != nil:
		notices = append(notices, "guard: warning: "+note)
	case note != "" && k.Excused:
		notices = append(notices, "guard: this discards uncommitted work. "+note)
	}
	if text := strings.Join(notices, "\n"); text != "" {
		if answer.Answer = request.Notice(text); k.Unsaved != nil || r.warnings != nil && request.Host.Notice == "" {
			answer.warning = text + "\n"
		}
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
