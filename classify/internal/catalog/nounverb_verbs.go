package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/word"
)

// The grammar that all tools of the form "tool noun verb" share.
const (
	destructiveVerbs = "delete del destroy remove rm rmdir rb purge prune drop truncate flush clear wipe erase empty expunge obliterate " +
		"nuke terminate teardown deprovision decommission deregister unregister uninstall revoke unset deleteall"
	// What follows one of these is an operand. The plain ones also lead compounds, as in "list-deleted".
	plainVerbs    = "list ls get describe show create add update put undelete restore"
	ordinaryVerbs = plainVerbs + " help view info inspect status cat read head tail log logs search find query grep diff check validate " +
		"verify lint fmt test wait watch open browse new init set edit patch write rename import export upload download push pull " +
		"copy cp mv clone deploy publish pub sub send invoke call trigger run exec execute ssh start stop restart scale enable " +
		"login link use select switch install upgrade build dev serve plan preview explain docs man generate submit " +
		"checkout merge approve cancel rerun retry attach connect fork sync reconcile suspend resume promote rollback load dump synth bootstrap"
	// These come before the verb in a compound, as in "batch-delete-image".
	verbModifiers = "batch bulk force admin schedule"
	// A command that starts with one of these is about the tool's own set-up, or about what can be built again.
	setupNouns = "config configure context ctx profile plugin extension alias auth completion autocomplete component telemetry " +
		"cli self container image"
	// Removing one of these loses nothing, wherever it is.
	triflingNouns = "tag label annotation cache comment reaction message session"
)

// destruction finds the verb of a command, and returns its index if it destroys something. It also returns the
// verb alone and the noun that it acts on. groups lists first words that are nouns in this tool.
func destruction(words []commandWord, groups string) (at int, verb, noun string, found bool) {
	begun := false
	for i, w := range words {
		parts := verbParts(w.text)
		// A word after a flag is taken for its value, unless it is a bare destructive verb that starts the command.
		isValue := w.after != "" && (begun || !word.In(w.text, destructiveVerbs))
		begun = begun || w.after == ""
		switch {
		case len(parts) == 0, i == 0 && word.In(w.text, groups), strings.ContainsAny(w.text, "./="), isValue:
			continue
		case word.In(w.text, ordinaryVerbs), word.In(parts[0], plainVerbs):
			return 0, "", "", false
		case len(parts) == 1 && word.In(parts[0], destructiveVerbs):
			return i, parts[0], neighbour(words, i), true
		case i+1 < len(words) && words[i+1].after == "" && word.In(words[i+1].text, plainVerbs):
			// The compound is a noun, as in "delete-policy show".
		case word.In(parts[0], destructiveVerbs):
			return i, parts[0], strings.Join(parts[1:], " "), true
		case word.In(parts[len(parts)-1], "delete destroy remove purge"):
			return i, parts[len(parts)-1], strings.Join(parts[:len(parts)-1], " "), true
		}
	}
	return 0, "", "", false
}

// verbParts splits "force-delete-queue", "delete_queue" and "DeleteQueue" alike.
func verbParts(text string) []string {
	var b strings.Builder
	previous := ' '
	for _, r := range text {
		if 'A' <= r && r <= 'Z' && 'a' <= previous && previous <= 'z' {
			b.WriteByte('-')
		}
		b.WriteRune(r)
		previous = r
	}
	parts := strings.FieldsFunc(strings.ToLower(b.String()), func(r rune) bool { return r == '-' || r == '_' })
	if len(parts) > 1 && word.In(parts[0], verbModifiers) {
		return parts[1:]
	}
	if last := len(parts) - 1; last > 0 && word.In(parts[last], "batch all") {
		return parts[:last]
	}
	return parts
}

// neighbour returns the noun before a verb, or else the one after it.
func neighbour(words []commandWord, verb int) string {
	for _, w := range slices.Backward(words[:verb]) {
		if w.after == "" {
			return w.text
		}
	}
	if verb+1 < len(words) && words[verb+1].after == "" {
		return words[verb+1].text
	}
	return ""
}

// resourceNames picks the words that name what a command acts on. It leaves out whatever could be a credential.
func resourceNames(words []commandWord) string {
	const (
		maxNames    = 3
		namingFlags = "-n -a -g *name *names *-id *-ids *identifier *-arn *-url --id --app --bucket --topic --group --index --service --cluster " +
			"-r -R -f -y --recursive --force --yes --purge -purge"
	)
	var names []string
	for _, w := range words {
		if len(names) < maxNames && (w.after == "" || word.MatchAny(namingFlags, w.after)) {
			names = append(names, resourceName(w.text))
		}
	}
	return strings.Join(names, " ")
}

// resourceName cuts the user and the query from a name that is a URL.
func resourceName(text string) string {
	scheme, rest, isURL := strings.Cut(text, "://")
	if !isURL {
		return text
	}
	rest, _, _ = strings.Cut(rest, "?")
	return scheme + "://" + rest[strings.LastIndexByte(rest, '@')+1:]
}
