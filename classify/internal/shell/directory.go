package shell

import (
	"slices"

	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/world"
)

// changeDir may fail unless the folder is known to exist, and may succeed even if it is missing now.
func (p *pass) changeDir(name string, argv []string) flow {
	parsed := args.Parse("", args.Leading, argv)
	target, stack, s := parsed.Operand(0), p.lookUp(keyDirStack).items, p.step()
	returning := false
	switch {
	case name == "popd" && len(stack) == 0:
		return flow{failed: p.st}
	case name == "popd":
		target, stack, returning = stack[len(stack)-1], stack[:len(stack)-1], true
	case target == "-":
		target, returning = p.lookUp("OLDPWD").text(), true
	case name == "pushd":
		if stack = append(slices.Clip(stack), s.Dir); len(parsed.Operands) == 0 {
			target = word.Unknown
		}
	case len(parsed.Operands) == 0:
		target = p.lookUp("HOME").text()
	}
	dir := s.Path(target)
	if physical, ok := s.LocalPath(target); ok && parsed.Has("-P") && s.Machine == nil {
		dir = physical
	}
	result := flow{ok: p.st.put(keyDir, dir).put("OLDPWD", s.Dir).set(keyDirStack, value{items: stack}).store("PWD", nil)}
	kind, exists := s.Exists(dir)
	isThere := exists && kind == world.Dir || returning
	wasFound := word.HasWildcard(dir) || s.Selects(dir)
	// A project's own script is taken to find the folders that it works in.
	if !isThere && !wasFound && !s.Trusted() {
		result.failed = p.st
	}
	return result
}
