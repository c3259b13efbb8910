package selfguard

import (
	"strings"

	"guard/capability"
)

func isUnknown(word string) bool { return !capability.Known(word) }

// programName drops what only tells systems and versions apart.
func programName(program string) string {
	name, _, _ := strings.Cut(program, "@")
	return strings.TrimSuffix(strings.ToLower(name), ".exe")
}
