package mask

import (
	"fmt"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify"
)

// Overwrites objects to the writes that would put a mask in place of a real value. read gives a file as it is now.
func (f *Finder) Overwrites(
	call *classify.Call, effects []capability.Effect, facts capability.Facts, read func(path string) string,
) (findings []capability.Finding) {
	writes := func(e capability.Effect) bool { return e.Capability == capability.FileWrite && e.Content != nil }
	if !slices.ContainsFunc(effects, writes) {
		return nil
	}
	// Working out what a call writes takes time, and a mask can only come from its own text or from earlier output.
	typed := strings.Contains(call.Text, mark[1:]) || strings.Contains(fmt.Sprint(call.Edits, call.Arguments), mark[1:])
	if !typed && len(facts.Under(capability.SecretMasked, "")) == 0 {
		return nil
	}
	for i := range effects {
		if e := &effects[i]; writes(*e) && f.overwrites(e, typed, read) {
			action := "put guard's mask in place of a real value in " + e.Target.Name
			findings = append(findings, capability.RuleByID(capability.RuleMaskWritten).Finding(e, action))
		}
	}
	return findings
}

func (f *Finder) overwrites(e *capability.Effect, typed bool, read func(path string) string) bool {
	content, known := e.Content()
	mayHoldMask := typed
	if known {
		mayHoldMask = strings.Contains(content, mark[1:])
	}
	if !mayHoldMask {
		return false
	}
	var old string
	if e.Target.Machine == "" {
		old = read(e.Target.Path)
	}
	if known && strings.Count(content, mark[1:]) <= strings.Count(old, mark[1:]) {
		return false
	}
	// In an env file a later line wins, and what another machine's file holds cannot be seen.
	remote := e.Target.Machine != "" && e.Target.Place != capability.Scratch
	if f.session.IsEnvFile(e.Target.Path) || remote && typed {
		return true
	}
	return slices.ContainsFunc(f.Find(old), func(h Hit) bool {
		return !known || strings.Count(content, h.Probe()) < strings.Count(old, h.Probe())
	})
}
