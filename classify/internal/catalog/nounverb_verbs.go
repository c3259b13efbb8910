package catalog

import (
	"slices"
	"strings"
	"unicode"

	"guard/classify/internal/word"
	"guard/internal/slice"
)

// The grammar that all tools of the form "tool noun verb" share.
const (
	destructiveVerbs = "delete del destroy remove rm rmdir rb purge prune drop truncate flush clear wipe erase empty " +
		"expunge obliterate nuke terminate teardown deprovision decommission deregister unregister uninstall " +
		"undeploy unpublish revoke unset deleteall"
	// What follows an ordinary verb is an operand.
	ordinaryVerbs = readingVerbs + " " + changingVerbs
	readingVerbs  = "list ls get describe show print help view info inspect status cat read head tail log logs search " +
		"find query grep diff check validate verify lint wait watch open browse export download plan preview explain " +
		"docs man dump synth"
	changingVerbs = "create add update put undelete restore fmt test new init set edit patch write rename import upload " +
		"push pull copy cp mv clone deploy publish pub sub send invoke call trigger run exec execute ssh start stop " +
		"restart scale enable login link use select switch install upgrade build dev serve generate regenerate submit " +
		"checkout merge approve cancel rerun retry attach connect fork sync reconcile suspend resume promote rollback " +
		"load bootstrap"
	// These also lead compounds, as in "list-deleted".
	leadingVerbs = "list ls get describe show print create generate regenerate add update put undelete restore"
	// These are also the names of groups, as in "plan delete".
	nounLikeVerbs = "plan link sub trigger connect dev log update export import sync test restore preview query"
	// These come before the verb in a compound, as in "batch-delete-image".
	verbModifiers = "batch bulk force admin schedule"

	// A command that starts with one of these is about the tool's own set-up, or about what can be built again.
	setupNouns = "config configure context ctx profile plugin extension alias auth completion autocomplete component " +
		"telemetry cli self container image"
	// Removing one of these loses nothing, unless the command also has the word that contentPairs joins it with.
	disposableNouns = "tag tagging label annotation cache comment reaction message session"
	contentPairs    = "tag:registry tag:repository tag:artifacts tag:images message:clear message:purge message:flush"
)

// verb is what a command does. It is zero if the grammar finds none.
type verb struct {
	// at is the index of its word.
	at int
	// name is the verb alone, and noun what it acts on.
	name, noun string
}

func (v verb) destroys() bool { return word.In(v.name, destructiveVerbs) }

// head returns the word that says what the noun is: "tags" in "resource tags" and in "tags from resource".
func (v verb) head() string {
	parts := verbParts(strings.ReplaceAll(v.noun, " ", "-"))
	if i := slices.IndexFunc(parts, func(part string) bool { return word.In(part, "from for with") }); i > 0 {
		parts = parts[:i]
	}
	return slice.Last(parts)
}

// showsCredential reports a command such as "get-token" or "api-key create".
func (v verb) showsCredential() bool {
	switch noun := "-" + strings.ReplaceAll(v.noun, " ", "-"); {
	case word.In(v.name, "get show print"):
		return word.In(v.head(), "token password") || strings.HasSuffix(noun, "-connection-string")
	case word.In(v.name, "create generate regenerate"):
		return word.In(v.head(), "token tokens apikey") || word.MatchAny("*-api-key *-access-key", noun)
	}
	return false
}

// findVerb returns the first verb, or a later one where the first turns out to name a group.
func (t nounVerb) findVerb(words []commandWord) (found verb) {
	begun := false
	for i, w := range words {
		// A word after a flag is taken for its value, unless it is a bare destructive verb that starts the command.
		isValue := !w.certain() && (begun || !word.In(w.text, destructiveVerbs))
		isGroup := i == 0 && word.MatchAny(t.groups, w.text)
		if begun = begun || w.certain(); isValue || isGroup {
			continue
		}
		v := verbAt(words, i)
		mayBeOperand := found.name != "" && !t.noOperands && !word.In(w.text, "delete destroy remove "+leadingVerbs)
		if v.name == "" || mayBeOperand {
			continue
		}
		if found = v; v.destroys() || !t.mayNameGroup(words[i:]) {
			break
		}
	}
	return found
}

// mayNameGroup reports whether the first of the words, which reads as an ordinary verb, may have commands below it.
func (t nounVerb) mayNameGroup(words []commandWord) bool {
	if len(words) < 2 || !words[1].certain() {
		return false
	}
	joinedToDelete := words[1].at == words[0].at && word.In(words[1].text, "delete destroy remove")
	return t.noOperands || joinedToDelete || word.In(words[0].text, nounLikeVerbs)
}

// verbAt reads one word as a verb, alone or in a compound.
func verbAt(words []commandWord, i int) verb {
	parts := verbParts(words[i].text)
	if len(parts) == 0 || strings.ContainsAny(words[i].text, "./=") {
		return verb{}
	}
	first, last := parts[0], parts[len(parts)-1]
	beforeVerb := i+1 < len(words) && words[i+1].certain() && word.In(words[i+1].text, leadingVerbs)
	switch {
	case word.In(words[i].text, ordinaryVerbs), len(parts) == 1 && word.In(first, destructiveVerbs+" "+leadingVerbs):
		return verb{i, first, neighbour(words, i)}
	case beforeVerb && !word.In(first, leadingVerbs):
		// The compound is a noun, as in "delete-policy show".
	case word.In(first, destructiveVerbs+" "+leadingVerbs):
		return verb{i, first, strings.Join(parts[1:], " ")}
	case word.In(last, "delete destroy remove purge create"):
		return verb{i, last, strings.Join(parts[:len(parts)-1], " ")}
	case strings.HasPrefix(first, "delete") && len(first) > len("deletes"):
		return verb{i, "delete", first[len("delete"):]}
	}
	return verb{}
}

// losesNothing reports the removal of the tool's own set-up, or of something that is disposable here.
func (t nounVerb) losesNothing(v verb, name []commandWord) bool {
	topic, head := v.noun, v.head()
	if len(name) > 1 {
		topic = name[0].text
	}
	if word.NounIn(topic, setupNouns) && !word.NounIn(topic, t.groups) {
		return true
	}
	isContent := slices.ContainsFunc(name, func(w commandWord) bool {
		return slices.ContainsFunc(verbParts(w.text), func(part string) bool {
			return word.In(strings.TrimSuffix(head, "s")+":"+part, contentPairs)
		})
	})
	return word.NounIn(head, disposableNouns) && !word.NounIn(head, t.groups) && !isContent
}

// verbParts splits "force-delete-queue", "delete_queue" and "DeleteQueue" alike.
func verbParts(text string) []string {
	var b strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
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
func neighbour(words []commandWord, at int) string {
	for _, w := range slices.Backward(words[:at]) {
		if w.certain() {
			return w.text
		}
	}
	if at+1 < len(words) && words[at+1].certain() {
		return words[at+1].text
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
		if len(names) < maxNames && (w.certain() || word.MatchAny(namingFlags, w.after)) {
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
	return scheme + "://" + afterLast(rest, "@")
}
