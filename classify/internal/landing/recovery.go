package landing

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/names"
)

// Holder is a resource that holds data. Without a Service it is that of any, and without a Name the app or the workspace.
type Holder struct{ Tool, Service, Name string }

// Safeguard names the means of recovery that a setting switches off, or returns "".
// The value may be a structure, in JSON or as Key=Value, that holds the setting.
func Safeguard(name, value string) string {
	words := names.Words(name)
	negated := len(words) > 0 && word.In(words[0], "no clear")
	key, values := strings.Join(words, ""), names.Words(value)
	off := func(w string) bool { return word.In(w, "false 0 0d 0s off disable disabled inactive suspended") }
	switch {
	case negated:
		if slices.Equal(values, []string{"false"}) {
			return ""
		}
	case strings.HasSuffix(strings.Join(values, ""), "reclaimpolicydelete"):
		return "retention"
	case len(values) == 1 && off(values[0]):
	case len(values) > 1:
		return nestedSafeguard(key, values, off)
	default:
		return ""
	}
	return safeguardNamed(key)
}

// nestedSafeguard takes the words before each value that is off for its key, and the outer key's where they say no more.
func nestedSafeguard(outer string, words []string, off func(string) bool) string {
	const longestKey = 6
	for i := 1; i < len(words); i++ {
		if !off(words[i]) {
			continue
		}
		key := strings.Join(words[max(i-longestKey, 0):i], "")
		if word.In(words[i-1], "status value enabled") {
			key = outer + key
		}
		if means := safeguardNamed(key); means != "" {
			return means
		}
	}
	return ""
}

func safeguardNamed(key string) string {
	has := func(parts string) bool { return word.Mentions(key, parts) }
	switch {
	case has("skip final copytags window starttime location"):
		return ""
	case has("deletionprotect deleteprotect terminationprotect disableapitermination purgeprotect dropprotect"):
		return "deletion protection"
	case has("backup pointintime pitr binlog snapshot"):
		return "backups"
	case has("versioning"):
		return "versioning"
	case has("retention softdelete deletepolicy legalhold"):
		return "retention"
	}
	return ""
}

// Unprotect reports that a means of recovery is taken away from resources, which people know by the name.
func Unprotect(s *scene.Step, means, name string, holders ...Holder) {
	first := len(s.Effects)
	s.Affect(capability.RecoveryRemove, name, "take "+means+" away from "+name)
	LostRecovery(s, first, means, holders...)
}

// LostRecovery remembers that the effects from an index on leave the resources without a means of recovery.
func LostRecovery(s *scene.Step, first int, means string, holders ...Holder) {
	for _, e := range s.Effects[first:] {
		if e.Capability != capability.RecoveryRemove && e.Capability != capability.InfraDestroy {
			continue
		}
		for _, h := range holders {
			subject, account := h.identify(e.Target.Landing)
			s.Remember(capability.Fact{Kind: capability.RecoveryRemoved, Subject: subject, Detail: means + account})
		}
	}
}

// Destroyed gives each effect from an index on that destroys the resources the earlier steps that left them unprotected.
func Destroyed(s *scene.Step, first int, holders ...Holder) {
	for i := first; i < len(s.Effects); i++ {
		e := &s.Effects[i]
		if e.Capability != capability.InfraDestroy && e.Capability != capability.DataDestroy {
			continue
		}
		for _, f := range s.FactsUnder(capability.RecoveryRemoved, "") {
			means, _, _ := strings.Cut(f.Detail, accountMark)
			concerns := func(h Holder) bool { return h.isIn(f, e.Target.Landing) }
			if s.Age(f) < limit.RecoveryAge && slices.ContainsFunc(holders, concerns) {
				e.Origins = append(e.Origins, capability.Origin{Kind: capability.Unprotected, Source: means, Entry: f.Entry})
			}
		}
	}
}

const accountMark = ", in "

func (h Holder) identify(l capability.Landing) (subject, account string) {
	if name := cmp.Or(l.Project, l.Profile); name != "" {
		account = accountMark + name
	}
	return strings.Join(strings.Fields(h.Tool+" "+h.Service+" "+cmp.Or(h.Name, l.App, l.Workspace)), " "), account
}

// isIn takes an account that cannot be told for the same one.
func (h Holder) isIn(f capability.Fact, l capability.Landing) bool {
	subject, account := h.identify(l)
	inAnyService, _ := Holder{Tool: h.Tool, Name: h.Name}.identify(l)
	untold := !strings.Contains(f.Detail, accountMark) || !capability.Known(f.Detail+account)
	sameAccount := untold || strings.HasSuffix(f.Detail, account)
	return sameAccount && (f.Subject == subject || f.Subject == inAnyService)
}
