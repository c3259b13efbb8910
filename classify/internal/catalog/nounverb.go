package catalog

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

// nounVerb is the action of a tool whose commands are nouns and verbs, in any order and joined in any way.
// Its zero value knows the common verbs that destroy or show a credential;
// the fields hold what is peculiar to a tool.
type nounVerb struct {
	// routes are commands with an action of their own. Their names are phrases.
	routes []program
	// spares lose nothing, whatever their verb.
	spares phrases
	// destroys delete resources, and wipes the data in them, with a verb that the shared grammar lacks.
	destroys, wipes phrases
	// applies change infrastructure without review.
	applies phrases
	// shows print a secret.
	shows phrases
	// sends deliver their arguments and input to others.
	sends phrases
	// groups are nouns here, though elsewhere they are verbs or their removal loses nothing.
	// A star stands for every first word.
	groups string
	// noOperands marks a tool that takes all names in flags, so that any word before another is a group.
	noOperands bool
}

// Tools that lack one of these flags refuse it, so they need no listing per tool.
const commonDryRuns = "--dry-run --dryrun --what-if --validate-only"

func (t nounVerb) apply(c *command) {
	const maxNameWords = 12
	words := c.commandWords(c.BeforeDashes())
	words = words[:min(len(words), maxNameWords)]
	for i := range t.routes {
		if name, ok := phrases(t.routes[i].names).match(c, words); ok {
			c.addToLabel(name)
			c.Flags = nil
			t.routes[i].run(c, c.without(name))
			return
		}
	}
	c.dryRun += " " + commonDryRuns
	_, spared := t.spares.match(c, words)
	if c.PrintUnknown(); spared || c.doesNothing() || asksForHelp(c.argv) {
		return
	}
	if name, ok := t.shows.match(c, words); ok {
		if len(name) > 0 {
			name = nameUpTo(words, slices.Index(words, name[len(name)-1]))
		}
		c.showSecret(name)
	} else if !t.listedEffect(c, words) {
		t.sharedEffect(c, words)
	}
}

// queriesMetadata reports a --query that picks one field which describes a secret and does not hold it.
func queriesMetadata(argv []string) bool {
	const fields = "id name arn version versionid expiration expireson expires_on createddate lastmodifieddate type tenant subscription"
	query := args.Parse("--query=", 0, argv)
	path := strings.ToLower(query.Value("--query"))
	return !strings.ContainsAny(path, ",|{") && word.In(afterLast(path, "."), fields)
}

func asksForHelp(argv []string) bool { return word.In(slice.Last(argv), "help -h -help") }

func (t nounVerb) listedEffect(c *command, words []commandWord) bool {
	if name, ok := t.sends.match(c, words); ok {
		c.addToLabel(name)
		c.Send(serviceDestination(c, c.name, ""), c.Stdin, c.argumentData())
		return true
	}
	for _, kind := range [...]struct {
		phrases    phrases
		capability capability.Capability
		unnamed    string
	}{
		{t.destroys, capability.InfraDestroy, managedBy(c)},
		{t.wipes, capability.DataDestroy, "the store behind " + c.name},
		{t.applies, capability.InfraApply, managedBy(c)},
	} {
		if name, ok := kind.phrases.match(c, words); ok {
			c.addToLabel(name)
			rest := slices.DeleteFunc(words, func(w commandWord) bool { return slices.Contains(name, w) })
			c.Affect(kind.capability, cmp.Or(resourceNames(rest), kind.unnamed), "")
			return true
		}
	}
	return false
}

func (t nounVerb) sharedEffect(c *command, words []commandWord) {
	v := t.findVerb(words)
	if v.name == "" {
		return
	}
	name := nameUpTo(words, v.at)
	if v.showsCredential() || c.hasFlagLike("--show-secret* --show-password --show-token --reveal*") {
		c.showSecret(name)
	}
	if !v.destroys() || t.losesNothing(v, name) {
		return
	}
	c.addToLabel(name)
	target := cmp.Or(resourceNames(words[v.at+1:]), c.Value("--app --stack --stage"))
	if noun := resourceName(v.noun); !strings.HasPrefix(target, noun) {
		target = strings.TrimSpace(noun + " " + target)
	}
	if word.In(v.name, "del rm rmdir rb deleteall") {
		v.name = "delete"
	}
	target = cmp.Or(target, managedBy(c))
	c.Affect(capability.InfraDestroy, target, v.name+" "+target)
}

// nameUpTo returns the words that name a command, given the last of them.
func nameUpTo(words []commandWord, last int) []commandWord {
	return append(slice.Filter(words[:last], commandWord.certain), words[last])
}

func (c *command) showSecret(name []commandWord) {
	if c.addToLabel(name); !queriesMetadata(c.argv) {
		c.Print(c.SecretOutput())
	}
}

// managedBy stands for the target of a command that names none.
func managedBy(c *command) string { return "what " + c.name + " manages" }

// argumentData returns the arguments, with the content of those that name a file as "@path" or "file://path".
func (c *command) argumentData() string { return strings.Join(slice.Map(c.argv, c.argumentValue), "") }

// serviceDestination is where data goes when a tool reaches a service, or a bucket in it, without naming a host.
func serviceDestination(c *command, service, name string) capability.Destination {
	if name == "" {
		service, name = "service", service
	}
	return capability.Destination{Host: strings.ToLower(c.Display(service + ":" + name))}
}
