package windows

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

func (p *prompt) command(s *scene.Step, words []string) {
	if len(words) == 0 {
		return
	}
	s.Tick()
	s.SpendWords(len(words))
	name, attached, _ := strings.Cut(strings.ToLower(words[0]), "/")
	flags, paths := cutSwitches(words[1:])
	flags += "/" + attached + "/"
	if strings.Contains(flags, "/?/") {
		return
	}
	switch s = s.Fork().As(s.Display(name)); name {
	case "if":
		p.command(s, afterCondition(words[1:]))
	case "for":
		p.forEach(s, words[1:])
	case "else", "call", "start":
		p.command(s, words[1+leadingSwitches(words[1:]):])
	case "set":
		p.set(s, strings.Join(words[1:], " "))
	case "cd", "chdir", "pushd":
		p.Step = p.In(portable(s, strings.Join(paths, " ")))
	case "echo":
		s.Print(strings.Join(words[1:], " ") + "\n")
	default:
		if !useFiles(s, name, flags, paths) {
			startProgram(s, words)
		}
	}
}

func isCmdSwitch(w string) bool {
	name, _, _ := strings.Cut(strings.ToLower(w), ":")
	for part := range strings.SplitSeq(strings.TrimPrefix(name, "/"), "/") {
		if len(part) != 1 && !word.In(part, "wait min max -y") {
			return false
		}
	}
	return strings.HasPrefix(w, "/")
}

func leadingSwitches(words []string) int {
	n := 0
	for n < len(words) && isCmdSwitch(words[n]) {
		n++
	}
	return n
}

// cutSwitches returns the switches in lower case, as in "/s/q", and the other words.
func cutSwitches(words []string) (flags string, others []string) {
	var b strings.Builder
	for _, w := range words {
		if isCmdSwitch(w) {
			b.WriteString(strings.ToLower(w))
		} else {
			others = append(others, w)
		}
	}
	return b.String(), others
}

func afterCondition(words []string) []string {
	for len(words) > 0 && word.In(strings.ToLower(words[0]), "/i not") {
		words = words[1:]
	}
	switch {
	case len(words) > 1 && word.In(strings.ToLower(words[0]), "exist defined errorlevel"):
		return words[2:]
	case len(words) > 2 && word.In(strings.ToLower(words[1]), "== equ neq lss leq gtr geq"):
		return words[3:]
	}
	return words[min(1, len(words)):]
}

// forEach walks "for %i in (set) do command".
func (p *prompt) forEach(s *scene.Step, words []string) {
	in := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, "in") })
	do := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, "do") })
	if in < 1 || do < in {
		return
	}
	for _, item := range words[in+1 : do] {
		switch strings.ToLower(words[0]) {
		case "/f":
			item = word.Unknown
		case "/r":
			item = "**/" + item
		}
		body := slices.Clone(words[do+1:])
		for i := range body {
			s.Spend(len(body[i]) * len(item))
			body[i] = strings.ReplaceAll(body[i], words[in-1], item)
		}
		p.command(s, body)
	}
}

func (p *prompt) set(s *scene.Step, setting string) {
	if name, value, assigns := strings.Cut(setting, "="); assigns {
		p.Step = p.With(strings.ToUpper(name), value)
	} else {
		s.Print(settings(s, setting+word.Star))
	}
}

// useFiles reports whether the name is one of cmd's own commands for files.
func useFiles(s *scene.Step, name, flags string, paths []string) bool {
	if !word.In(name, "rd rmdir del erase type md mkdir copy xcopy move") {
		return false
	}
	deep := strings.Contains(flags, "/s/")
	for i, typed := range paths {
		switch p, last := pattern(s, typed), portable(s, paths[len(paths)-1]); name {
		case "rd", "rmdir":
			s.Delete(p, deep)
		case "del", "erase":
			deleteFiles(s, p, deep)
		case "type":
			s.Print(s.Read(p))
		case "md", "mkdir":
			s.Mkdir(p)
		case "move":
			if i < len(paths)-1 {
				s.Move(p, last, scene.Transfer{})
			}
		default:
			if i < len(paths)-1 {
				s.Copy(p, last, scene.Transfer{})
			}
		}
	}
	return true
}

// deleteFiles is del, which takes a folder to mean the files in it.
func deleteFiles(s *scene.Step, p string, deep bool) {
	if s.Kind(p) == world.Dir {
		p += "/" + word.Star
	}
	if deep && path.Base(p) != word.Star && word.HasWildcard(p) {
		p = path.Dir(p) + "/" + word.Star + word.Star + "/" + path.Base(p)
	}
	s.Delete(p, deep && s.Kind(p) != world.File)
}
