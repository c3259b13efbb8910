package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/landing"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

// resources returns the names of the instances, tables or buckets that a cloud's command acts on.
func (v *visit) resources() []string {
	// The first of these that is given names what holds the data, and a later one may name a part of it.
	const flags = "--bucket --instance --account-name --vault-name --resource-name --item-name --db-instance-identifier " +
		"--db-cluster-identifier --table-name --instance-ids *-identifier --name -n *-name *-id *-ids *-arn"
	if v.tool == &landing.Kubernetes {
		return []string{path.Base(slice.Last(v.names()).text)}
	}
	for _, w := range slices.Backward(v.words) {
		if scheme, rest, isURL := strings.Cut(w.text, "://"); isURL && word.In(scheme, "s3 gs") {
			bucket, _, _ := strings.Cut(rest, "/")
			return []string{bucket}
		}
	}
	for pattern := range strings.FieldsSeq(flags) {
		for _, f := range v.leaf.Flags {
			if !word.MatchAny(pattern, f.Name) || word.MatchAny("*key-id *username", f.Name) {
				continue
			}
			if value := v.value(f.Name); value != "" {
				return append([]string{afterLast(value, ":/")}, v.furtherValues(f)...)
			}
		}
	}
	at := v.verb().at
	if name, fits := v.unprotects.match(v.leaf, v.words); fits {
		at = slices.Index(v.words, name[len(name)-1])
	} else if v.verb().name == "" {
		at = max(len(v.names())-2, 0)
	}
	var operands []string
	for _, w := range v.words[min(at+1, len(v.words)):] {
		isValue := !w.certain() && !word.MatchAny("-q --quiet -f -y --yes --force --async --no-*", w.after)
		if !isValue && plainWord(w.text) {
			operands = append(operands, w.text)
		}
	}
	return operands
}

// furtherValues returns the rest of a list such as that of --instance-ids.
func (v *visit) furtherValues(f args.Flag) []string {
	if !strings.HasSuffix(f.Name, "-ids") {
		return nil
	}
	rest := v.line[min(slices.Index(v.line, f.Typed)+2, len(v.line)):]
	if end := slices.IndexFunc(rest, func(arg string) bool { return strings.HasPrefix(arg, "-") }); end >= 0 {
		return rest[:end]
	}
	return rest
}

func (v *visit) withResource(l capability.Landing) capability.Landing {
	// Elsewhere, the name of what a command acts on says nothing of the place.
	if names := v.resources(); len(names) > 0 && word.In(v.leaf.name, "aws gcloud gsutil az doctl hcloud") {
		l.Resource = v.leaf.Display(names[0])
	}
	return l
}

// holders returns the resources in the form that facts have.
func (v *visit) holders() []landing.Holder {
	group, _ := slice.Find(v.names(), func(w commandWord) bool { return !word.In(w.text, "alpha beta") })
	tool, service := v.leaf.name, group.text
	switch {
	case word.In(tool, "s3cmd s4cmd s5cmd") || service == "s3api":
		tool, service = "aws", "s3"
	case tool == "gsutil":
		tool, service = "gcloud", "storage"
	case word.In(tool, "heroku pulumi"):
		// Their resource is the app or the stack.
		return []landing.Holder{{Tool: tool}}
	case word.In(service, "lock backup") || !word.In(tool, "aws gcloud az"):
		service = ""
	}
	return slice.Map(v.resources(), func(name string) landing.Holder {
		return landing.Holder{Tool: tool, Service: service, Name: name}
	})
}

// weighRecovery reports a means of recovery that the command takes away, and joins what it destroys to an earlier such step.
func (v *visit) weighRecovery(first int) {
	const (
		safeguards = "backup snapshot point lock"
		wholes     = "instance cluster table bucket object database db stack server vault disk volume balancer pool app project " +
			"system group account droplet vm linode addon container blob flexible-server share keyvault domain"
	)
	c, found := v.leaf, v.verb()
	if means := v.meansTakenAway(); means != "" {
		name := cmp.Or(firstFew(v.resources()), managedBy(c))
		landing.Unprotect(v.named(), means, name, v.holders()...)
		return
	}
	head := found.head()
	takesAll := word.NounIn(head, wholes) || word.MatchAny("pv pv/* persistentvolume*", head)
	switch {
	case len(c.Effects) <= first:
	case word.NounIn(head, safeguards) || head == "" && v.fits("... backups|snapshots"):
		landing.LostRecovery(c.Step, first, "a backup or a lock", v.holders()...)
	case takesAll, !found.destroys(), word.In(found.name, "rm rb del destroy"):
		landing.Destroyed(c.Step, first, v.holders()...)
	}
}

func (v *visit) meansTakenAway() string {
	if v.fits(v.unprotects) {
		return "a means of recovery"
	}
	amends := slices.ContainsFunc(v.names(), func(w commandWord) bool {
		return word.In(slice.At(verbParts(w.text), 0), "modify update patch put set edit change")
	})
	for i := 0; amends && i < len(v.line); i++ {
		name, value, attached := strings.Cut(v.line[i], "=")
		if !strings.HasPrefix(name, "-") {
			continue
		}
		for next := i + 1; !attached && next < len(v.line) && !strings.HasPrefix(v.line[next], "-"); next++ {
			value += " " + v.line[next]
		}
		if word.In(name, "--enable --enabled --status --value") {
			// The setting is then named by the words before it.
			name = strings.Join(v.line[:i], " ")
		}
		if means := landing.Safeguard(name, v.leaf.Resolve(v.leaf.argumentValue(strings.TrimSpace(value)))); means != "" {
			return means
		}
	}
	return ""
}
