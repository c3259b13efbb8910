package selfguard

import (
	"strings"

	"guard/capability"
	"guard/internal/names"
)

func among(word, list string) bool { return names.In(word, list) }

func isUnknown(word string) bool { return !capability.Known(word) }

// programName drops what only tells systems and versions apart.
func programName(program string) string {
	name, _, _ := strings.Cut(program, "@")
	return strings.TrimSuffix(strings.ToLower(name), ".exe")
}
