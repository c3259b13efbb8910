package catalog

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/args"
	"guard/classify/internal/word"
)

// releases is the action of a command that changes what a registry offers.
type releases string

const (
	publishesPackage releases = "publish a package"
	withdrawsPackage releases = "withdraw a published package"
)

func (a releases) apply(c *command) {
	c.PrintUnknown()
	// A registry on this machine is a test bed.
	if host := c.Destination(c.Value("--registry")).Host; !word.In(host, "localhost 127.0.0.1 ::1") {
		c.Affect(capability.PackagePublish, c.Label, string(a))
	}
}

var buildPrograms = []program{
	{names: "mvn mvnw mvnd", launcher: true, style: args.Whole, does: fn(runMavenGoals),
		flags: "-f|--file= -s|--settings= -pl|--projects= -P|--activate-profiles= -rf|--resume-from= -T|--threads= -l|--log-file= -D|--define= --help|-h"},
	{names: "gradle gradlew", launcher: true, dryRun: "--dry-run", does: fn(runGradleTasks),
		flags: "--dry-run|-m -x|--exclude-task= -p|--project-dir= -b|--build-file= -I|--init-script= -P= -D= --task= --tests= --group= --args= --help|-h"},
	{names: "sbt sbtn", launcher: true, style: args.Whole, does: fn(runSbtTasks)},
	{names: "lein", subs: []program{{names: "deploy release", does: publishesPackage}}},
	{names: "mix", dryRun: "--dry-run", flags: "-r|--repo= --to= --step|-n=", subs: []program{
		{names: "ecto.drop ecto.reset ash.reset ash_postgres.drop", does: dropsDatabase},
		{names: "ecto.rollback", does: all{ifFlag{"--all", undoesAll}, ifValue{"--to", "0", undoesAll}}},
		{names: "hex.publish", does: publishesPackage},
		{names: "hex.retire", dryRun: "--unretire", does: withdrawsPackage},
		{names: "do", does: fn(runMixTasks)},
		{names: "cmd", style: args.Leading, flags: "--app= --cd=", does: fn(runMixCommand)},
	}},
	{names: "dotnet", flags: "--help|-h|-?", subs: []program{
		{names: "ef dotnet-ef", does: sameAs("dotnet-ef")},
		{names: "nuget", does: sameAs("nuget")},
		{names: "user-secrets", flags: "-p|--project= --id=", subs: []program{{names: "list", does: fn(showAppSecrets)}}},
		{names: "tool", subs: []program{{names: "run exec", style: args.Leading, does: fn(runDotnetTool)}}},
	}},
}

var publishingPrograms = []program{
	{names: "twine", flags: "--registry|--repository-url= --help|-h", subs: []program{{names: "upload", does: publishesPackage}}},
	{names: "gem", flags: "--registry|--host= --help|-h", subs: []program{
		{names: "push", does: publishesPackage},
		{names: "yank", does: withdrawsPackage},
	}},
	{names: "nuget", style: args.Whole, flags: "--registry|-s|-source|-Source= --help|-h", subs: []program{
		{names: "push", does: fn(pushNuGet)},
		{names: "delete", does: withdrawsPackage},
	}},
	{names: "vsce ovsx", flags: "--help|-h", subs: []program{{names: "publish", does: publishesPackage}, {names: "unpublish", does: withdrawsPackage}}},
	{names: "pod", subs: []program{{names: "trunk repo", subs: []program{
		{names: "push", does: publishesPackage},
		{names: "delete deprecate", does: withdrawsPackage},
	}}}},
	{names: "goreleaser", flags: "--skip= -f|--config= --help|-h", dryRun: "--snapshot --skip-publish --version", does: fn(runGoReleaser)},
	{names: "semantic-release", flags: "--dry-run|-d|--noop --version|-v --help|-h -b|--branches= -e|--extends= -p|--plugins= -c|--config=",
		dryRun: "--dry-run --version --print --no-push", does: publishesPackage, subs: []program{{names: "changelog generate-config"}}},
	{names: "release-it np", flags: "--dry-run|-d|--preview --version|-v --help|-h",
		dryRun: "--dry-run --version --no-publish --release-version --changelog", does: publishesPackage},
	{names: "lerna", flags: "--registry= --filter|--scope= --ignore= --concurrency= --help|-h", dryRun: "--dry-run", subs: []program{
		{names: "publish", does: publishesPackage},
		{names: "run", does: fn(runInWorkspaces)},
		{names: "exec", does: inPackages{joined: true}},
	}},
	{names: "changeset changesets jsr maturin gleam elm wasm-pack rush", flags: "--registry= --help|-h", dryRun: "--dry-run",
		subs: []program{{names: "publish upload", does: publishesPackage}}},
	{names: "dart flutter", subs: []program{{names: "pub", subs: []program{
		{names: "publish", flags: "--dry-run|-n", dryRun: "--dry-run", does: publishesPackage},
	}}}},
	{names: "luarocks conan anaconda", dryRun: "--dry-run", subs: []program{{names: "upload", does: publishesPackage}}},
	{names: "cabal", subs: []program{{names: "upload", does: ifFlag{"--publish", publishesPackage}}}},
	{names: "rebar3", dryRun: "--dry-run", subs: []program{{names: "hex", does: ifWord{"publish retire", publishesPackage}}}},
	{names: "choco", dryRun: "--noop", subs: []program{{names: "push", does: publishesPackage}}},
	{names: "snapcraft", subs: []program{{names: "upload release", does: publishesPackage}}},
	{names: "ansible-galaxy", subs: []program{{names: "collection", subs: []program{{names: "publish", does: publishesPackage}}}}},
	{names: "jreleaser", dryRun: "--dry-run", subs: []program{{names: "release full-release publish deploy", does: publishesPackage}}},
	{names: "release-plz", dryRun: "--dry-run", subs: []program{{names: "release", does: publishesPackage}}},
	{names: "dput cpan-upload", flags: "--dry-run|-s|--simulate", dryRun: "--dry-run --version", does: publishesPackage},
}

func runMavenGoals(c *command) {
	const publishing = "deploy deploy:deploy deploy:deploy-file release:perform nexus-staging:deploy nexus-staging:release central-publishing:publish"
	rehearsed := slices.ContainsFunc(c.argv, func(arg string) bool {
		return word.MatchAny("-DdryRun -DdryRun=true -Dmaven.deploy.skip -Dmaven.deploy.skip=true -DskipPublishing=true", arg) ||
			strings.HasPrefix(arg, "-DaltDeploymentRepository=") && strings.Contains(arg, "file:")
	})
	c.PrintUnknown()
	for _, goal := range c.Operands {
		switch goal = shortMavenGoal(goal); {
		case word.In(goal, "flyway:clean liquibase:dropAll"):
			dropsTables.apply(c)
		case word.In(goal, publishing) && !rehearsed:
			publishesPackage.apply(c)
		}
	}
}

// shortMavenGoal turns org.flywaydb:flyway-maven-plugin:10.0:clean into flyway:clean.
func shortMavenGoal(goal string) string {
	parts := strings.Split(goal, ":")
	if len(parts) < 3 {
		return goal
	}
	plugin := strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(parts[1], "-plugin"), "-maven"), "maven-")
	return plugin + ":" + parts[len(parts)-1]
}

func runGradleTasks(c *command) { judgeBuildTasks(c, c.Operands) }

func runSbtTasks(c *command) {
	var tasks []string
	for line := range strings.SplitSeq(strings.Join(c.Operands, ";"), ";") {
		task, _, _ := strings.Cut(strings.TrimLeft(strings.ReplaceAll(line, " / ", "/"), "+ "), " ")
		tasks = append(tasks, task)
	}
	judgeBuildTasks(c, tasks)
}

func judgeBuildTasks(c *command, tasks []string) {
	const publishing = "publish publishSigned publishPlugin publishPlugins publishTo* publish*Repository publishAndRelease* publishBundle " +
		"uploadArchives artifactoryPublish closeAndRelease* sonatypeRelease* sonatypeBundleRelease sonaRelease ci-release"
	c.PrintUnknown()
	for _, task := range tasks {
		switch task = task[strings.LastIndexAny(task, ":/")+1:]; {
		case word.In(task, "flywayClean dropAll liquibaseDropAll"):
			dropsTables.apply(c)
		case word.MatchAny(publishing, task) && !strings.Contains(task, "Local"):
			publishesPackage.apply(c)
		}
	}
}

// runMixTasks follows "mix do a, b" and "mix do a + b".
func runMixTasks(c *command) {
	task := []string{"mix"}
	for _, arg := range append(slices.Clip(c.argv), "+") {
		name, last := strings.CutSuffix(arg, ",")
		if name != "+" && name != "" {
			task = append(task, name)
		}
		if last || name == "+" {
			c.inner().Exec(task...)
			task = []string{"mix"}
		}
	}
}

func runMixCommand(c *command) { c.inner().Shell(strings.Join(c.Operands, " ")) }

func runDotnetTool(c *command) { c.inner().Exec(c.Operands...) }

// pushNuGet lets a package go to a feed that is a folder.
func pushNuGet(c *command) {
	applyIf(c, publishesPackage, !word.MatchAny("/* .* ~*", c.Value("--registry")))
}

func runGoReleaser(c *command) {
	skipped := strings.Contains(strings.Join(c.Values("--skip"), ","), "publish")
	applyIf(c, publishesPackage, !skipped && (len(c.Operands) == 0 && !c.Has("-v") || word.In(c.Operand(0), "release r publish")))
}
