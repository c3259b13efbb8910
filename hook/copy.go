package hook

import (
	"strings"

	"guard/capability"
	"guard/hook/internal/judge"
	"guard/internal/hint"
	"guard/internal/host"
)

// replyWithCopy is replyTo with a word on the copy, where someone needs to know.
func replyWithCopy(request *host.Request, j *judge.Judgement, id string) reply {
	answer, note := replyTo(request, j.Decision, id), copyNote(&j.Keeping)
	switch {
	case note == "":
	case request.Delivered(j.Verdict) == capability.Ask:
		body, closing := cutLastLine(answer.reason)
		answer.reason = body + "\n" + note + "\n" + closing
		answer.Answer = request.Answer(j.Verdict, answer.reason)
	case j.Verdict != capability.Allow:
	case j.Unsaved != nil:
		answer.Answer, answer.warning = request.Notice("guard: warning: "+note), "guard: warning: "+note+"\n"
	case j.Excused:
		answer.Answer = request.Notice("guard: this discards uncommitted work. " + note)
	}
	return answer
}

func cutLastLine(text string) (before, last string) {
	i := strings.LastIndexByte(text, '\n')
	return text[:max(i, 0)], text[i+1:]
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
