package catalog

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/names"
	"guard/internal/slice"
)

// An activity is everyday work that no built-in rule objects to, but that a policy's rule can name: deploying, migrating,
// releasing, adding a dependency. Its tables stand beside the families', so a program may have an entry in each.
var activities = [...][]program{dependencyActivities, deployActivities, migrateActivities, releaseActivities, forgeActivities}

// noteActivities reads a command by its entries in those tables. own is its entry in a family.
func noteActivities(s *scene.Step, name string, own *program, argv []string) {
	if word.In(name, "git "+readingPrograms) { // The commonest programs are spared the search.
		return
	}
	for _, table := range activities {
		entry := entryFor(table, strings.TrimRight(name, "0123456789."))
		if entry == nil {
			continue
		}
		c := &command{Step: s.As(s.Label), name: name, argv: argv, dryRun: commonDryRuns + " " + entry.dryRun + " " + own.dryRun}
		c.Out, c.Outcome = scene.Discard, nil
		c.SpendWords(len(argv))
		c.Parsed = args.Parse(entry.flags+" "+own.flags+" "+placeFlags, entry.style|own.style&args.Whole, argv)
		if !c.doesNothing() && !asksForHelp(argv) {
			c.argv = withoutListedFlags(argv, c.Flags)
			entry.does.apply(c)
		}
	}
}

// withoutListedFlags keeps the word after a flag that takes no value from passing for its value.
func withoutListedFlags(argv []string, flags []args.Flag) []string {
	argv = slices.Clone(argv)
	for _, f := range flags {
		if !f.Open {
			argv[f.At] = ""
		}
	}
	return argv
}

// placeFlags say where a deployment or a migration goes.
const placeFlags = "--env= --environment= --stage= --app= --project= --site= --stack= --profile= --context= --kube-context= " +
	"--namespace= --target= --destination= --service="

// lands is the action of a command that deploys or migrates.
type lands capability.Capability

const (
	deploys  = lands(capability.AppDeploy)
	migrates = lands(capability.DataMigrate)
)

func (a lands) apply(c *command) {
	action := "deploy"
	if a == migrates {
		action = "migrate a database"
	}
	c.Activity(capability.Capability(a), c.Label, action, func() []string { return placeNames(c) })
}

// placeNames lists the operands and the names of the place. Where neither flags nor settings give one, it is unknown.
func placeNames(c *command) []string {
	told := c.PlaceNames()
	for _, f := range c.Flags {
		switch isPlace := word.In(f.Name+"=", placeFlags) || word.In(f.Typed+"=", placeFlags); {
		case word.In(f.Name, "--prod --production") && f.Value != "false":
			told = append(told, "production", "prod")
		case isPlace && !strings.Contains(f.Value, "="):
			told = append(told, f.Value)
		}
	}
	// A profile or a workspace that was never chosen says nothing of the stage.
	if slice.All(told, func(name string) bool { return name == "default" }) {
		told = append(told, word.Unknown)
	}
	return append(told, c.Operands...)
}

// deploysPreview is deploys for a tool that makes a preview unless it is told otherwise.
func deploysPreview(c *command) {
	if !c.Has("--prod --production --target") {
		c.Flags = append(c.Flags, args.Flag{Name: "--stage", Value: "preview"})
	}
	deploys.apply(c)
}

// deploysLive is deploys for a command that changes production without saying so.
func deploysLive(c *command) {
	c.Flags = append(c.Flags, args.Flag{Name: "--prod"})
	deploys.apply(c)
}

// deploysStage is deploys for a tool whose first operand is the stage.
func deploysStage(c *command) {
	c.Flags = append(c.Flags, args.Flag{Name: "--stage", Value: c.Operand(0)})
	deploys.apply(c)
}

// releasesNamed is the action of a command that makes its operand, or an image with the tags of a flag, available to others.
type releasesNamed string

func (what releasesNamed) apply(c *command) {
	named := slices.Concat(c.Values("--tag"), c.Operands[:min(1, len(c.Operands))])
	if len(named) > 0 && names.Loopback(c.Destination(named[0]).Host) {
		return
	}
	for _, name := range named {
		untagged, _, _ := strings.Cut(name, ":")
		named = append(named, untagged)
	}
	named = slice.Or(named, word.Unknown)
	c.Activity(capability.ReleasePublish, named[0], "publish "+string(what), scene.Names(named...))
}

const (
	releasesImage   releasesNamed = "an image"
	releasesOnForge releasesNamed = "a release"
)

var releaseActivities = []program{
	{names: "docker podman nerdctl buildah finch docker-compose depot", flags: "--tag|-t= -f|--file= -o|--output=", does: when{
		{"push, image|manifest|compose push, build|bake --push, buildx build|bake --push, buildx build -o=push=true", releasesImage},
	}},
	{names: "oras crane skopeo", does: when{{"push|copy|cp", releasesImage}}},
	{names: "gh glab tea hub", flags: forgeTextFlags + " --notes-file|-F= --draft|-d", does: when{
		{"release|releases create|new !--draft, release edit --draft=false", releasesOnForge},
	}},
}
