package mcp

import (
	"slices"

	"guard/classify/internal/word"
	"guard/internal/names"
	"guard/internal/slice"
)

const (
	// Strong verbs destroy whatever they are applied to. Weak ones mostly tidy up, so their noun decides.
	strongVerbs = "delete del destroy drop purge truncate wipe erase terminate flush flushall flushdb rm rmdir unlink nuke " +
		"teardown deprovision decommission expunge uninstall unpublish yank"
	weakVerbs    = "remove clear reset prune empty revoke deregister"
	readingVerbs = "get read list search find view show describe cat head tail open load fetch retrieve download lookup count " +
		"check validate explain analyze preview plan lint format parse grep reveal access"
	writingVerbs = "write create save append edit replace patch insert update modify add put set move rename copy mkdir"
	sendingVerbs = "send post reply upload publish notify forward share tweet broadcast submit"
	runningVerbs = "run exec execute eval evaluate start spawn call invoke apply"
	otherVerbs   = "drag restore undo cancel"
)

// words are the parts of a name, in lower case.
type words []string

func split(name string) words { return names.Words(name) }

// has reports whether any word, in the singular or the plural, is in the list.
func (w words) has(list string) bool {
	return slices.ContainsFunc(w, func(one string) bool { return word.NounIn(one, list) })
}

// verb returns the first verb, so that get_delete_status only reads. In find_and_delete the second counts.
func (w words) verb() string {
	if and := slices.Index(w, "and"); and >= 0 && !slices.Contains(w, "drag") {
		if second := slices.IndexFunc(w[and:], isVerb); second >= 0 && word.In(w[and+second], strongVerbs) {
			return w[and+second]
		}
	}
	first := slices.IndexFunc(w, isVerb)
	if first < 0 {
		return ""
	}
	// In post_delete and execute_delete, the first word is a noun or says nothing.
	next := slice.At(w, first+1)
	yields := first+2 == len(w) || word.In(w[first], runningVerbs)
	if word.In(next, strongVerbs) && yields && !word.In(w[first], "drag preview plan check validate undo cancel") {
		return next
	}
	return w[first]
}

func isVerb(one string) bool {
	return word.In(one, strongVerbs+" "+weakVerbs+" "+readingVerbs+" "+writingVerbs+" "+sendingVerbs+" "+runningVerbs+" "+otherVerbs)
}

// object returns the words that the verb acts on: those after it, or else those before it.
func (w words) object() words {
	at := slices.Index(w, w.verb())
	if at < 0 {
		return w
	}
	after := w[at+1:]
	if end := slices.IndexFunc(after, func(one string) bool { return word.In(one, "from in by for of on with") }); end >= 0 {
		after = after[:end]
	}
	after = slices.DeleteFunc(slices.Clone(after), func(one string) bool { return word.In(one, "a an the all many one multiple tool manage") })
	if len(after) == 0 {
		return w[:at]
	}
	return after
}
