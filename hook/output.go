package hook

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify"
	"guard/hook/internal/account"
	"guard/hook/internal/judge"
	"guard/hook/internal/mask"
	"guard/hook/internal/policy"
	"guard/internal/fspath"
	"guard/internal/host"
	"guard/internal/limit"
	"guard/internal/redact"
	"guard/internal/slice"
	"guard/ledger"
)

// screenOutput masks the secrets in what a call returned, or where the host cannot, says that they were seen.
// Neither a broken policy nor a broken database keeps it from that.
func (r *run) screenOutput(request *host.Request, user account.Account) reply {
	untouched := reply{Answer: request.Answer(capability.Allow, "")}
	texts := request.Output()
	if !slices.ContainsFunc(texts, func(text string) bool { return len(text) >= mask.Shortest }) {
		return untouched
	}
	session := classify.Open(classify.Setting{
		Home: user.Home, Getenv: user.Getenv, Start: request.Start, Facts: &capability.FactSet{},
		Deadline: r.began.Add(limit.Looking),
	})
	finder, hits := mask.NewFinder(session, request.Call.Dir), make([][]mask.Hit, len(texts))
	for i, text := range texts {
		hits[i] = slices.DeleteFunc(finder.Find(text), func(h mask.Hit) bool { return wrote(&request.Call, h.Value) })
	}
	if len(secretsIn(hits)) == 0 {
		return untouched
	}
	if policies, err := policy.Read(user, policy.Scope{}, ""); err == nil && !policies.Masks() {
		return untouched
	}
	records, err := openRecorder(user.Database())
	entry, leave := &ledger.Entry{}, mask.Leave{}
	if err == nil {
		entry = identify(records.Ledger, request)
		entry.Project, entry.Repository = session.Project(), session.Repository()
		leave = leaveGiven(records.Ledger, entry, callKey(request))
	}
	finder.Spare(hits, leave, user.Disk, fspath.From(user.Home))
	found := secretsIn(hits)
	if len(found) == 0 {
		return untouched
	}
	if err == nil {
		err = recordSecrets(records, request, entry, found)
	}
	answer := reply{Answer: tellOfSecrets(request, found, texts, hits)}
	if err != nil {
		answer.warning = unrecorded("the secret in this output", err)
	}
	return answer
}

// wrote reports a value that a file tool only echoes, and that the transcript therefore holds already.
func wrote(call *classify.Call, value string) bool {
	const longest = 64 << 10 // so that the time stays linear in the output
	typed := func(text string) bool { return strings.Contains(text[:min(len(text), longest)], value) }
	inEdit := slices.ContainsFunc(call.Edits, func(e classify.Replacement) bool { return typed(e.New) })
	return inEdit || call.Kind == classify.Write && typed(call.Text)
}

// secretsIn lists the first few secrets that people can tell apart.
func secretsIn(hits [][]mask.Hit) (found []*mask.Secret) {
	for _, inText := range hits {
		for _, h := range inText {
			named := slices.ContainsFunc(found, func(s *mask.Secret) bool { return s.Words == h.Words })
			if !named && len(found) < limit.NamedTargets {
				found = append(found, h.Secret)
			}
		}
	}
	return found
}

// leaveGiven finds what the person has let the agent see. What cannot be read gives no leave.
func leaveGiven(l *ledger.Ledger, call *ledger.Entry, key string) (leave mask.Leave) {
	for _, f := range l.Facts(call.Session).Under(capability.SecretShown, "") {
		if leave.Sources = append(leave.Sources, f.Subject); f.Detail == key {
			leave.Now = append(leave.Now, f.Subject)
		}
	}
	grants, _ := l.GrantsFor(call)
	for _, g := range grants {
		if g.Kind == capability.Clear {
			leave.Sources = append(leave.Sources, g.Subject)
		}
	}
	slices.Sort(leave.Sources)
	leave.Sources = slices.Compact(leave.Sources)
	return leave
}

func recordSecrets(records *recorder, request *host.Request, entry *ledger.Entry, found []*mask.Secret) error {
	entry.About, _ = records.Recent(entry) // The entry stands without it.
	entry.Kind, entry.Call, entry.ToolUse = ledger.KindExposed, judge.Describe(&request.Call), ""
	kind := capability.SecretSeen
	if request.CanReplace() {
		entry.Kind, kind = ledger.KindMasked, capability.SecretMasked
	}
	var facts []capability.Fact
	for _, s := range found {
		entry.Secrets = append(entry.Secrets, redact.Clip(s.Words, limit.NameBytes))
		facts = append(facts, capability.Fact{Kind: kind, Subject: cmp.Or(s.Source, s.Words)})
	}
	_, err := records.append(entry, true, facts, nil)
	return err
}

func tellOfSecrets(request *host.Request, found []*mask.Secret, texts []string, hits [][]mask.Hit) host.Answer {
	words := slice.Map(found, func(s *mask.Secret) string { return s.Words })
	names := printable(strings.Join(words, "; "))
	if !request.CanReplace() {
		const shown = "guard: this output showed the agent a secret, and could not be masked. "
		toModel := shown + "Do not repeat or use it. Tell the user to rotate it: " + names + "."
		return request.Remark(shown+"Rotate it: "+names+".", toModel)
	}
	for i := range texts {
		texts[i] = mask.Hide(texts[i], hits[i])
	}
	told := "guard masked a secret in this output: " + names + "."
	return request.Replace(texts, told, told+" The call ran, and the real value is unchanged. "+
		"Use it without printing it, and never write the mask into a file in its place.")
}
