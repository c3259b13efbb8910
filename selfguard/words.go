package selfguard

import (
	"slices"
	"strings"

	"guard/capability"
)

// among looks for a word in a list separated by spaces.
func among(word, list string) bool {
	for candidate := range strings.SplitSeq(list, " ") {
		if candidate == word {
			return word != ""
		}
	}
	return false
}

func isFlag(arg string) bool { return strings.HasPrefix(arg, "-") }

func isUnknown(word string) bool { return !capability.Known(word) }

// options returns the arguments before "--".
func options(args []string) []string {
	if end := slices.Index(args, "--"); end >= 0 {
		return args[:end]
	}
	return args
}

func firstOperand(args []string) (operand string, rest []string) {
	for i, arg := range args {
		if !isFlag(arg) {
			return arg, args[i+1:]
		}
	}
	return "", nil
}

// values returns what is given to any of the flags, in any of the ways of joining flag and value.
func values(args []string, flags string) []string {
	var found []string
	args = options(args)
	for i, arg := range args {
		name, value, joined := strings.Cut(arg, "=")
		switch {
		case among(name, flags) && joined:
			found = append(found, value)
		case among(name, flags) && i+1 < len(args):
			found = append(found, args[i+1])
		case len(arg) > 2 && among(arg[:2], flags):
			found = append(found, arg[2:])
		}
	}
	return found
}

// programName drops what only tells systems and versions apart.
func programName(program string) string {
	name, _, _ := strings.Cut(program, "@")
	return strings.TrimSuffix(strings.ToLower(name), ".exe")
}
