package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/args"
)

var buildPrograms = []program{
	{names: "mvn mvnw mvnd", launcher: true, style: args.Whole, does: fn(runMavenGoals),
		flags: "-f|--file= -s|--settings= -pl|--projects= -P|--activate-profiles= -rf|--resume-from= -T|--threads= -l|--log-file= -D|--define= --help|-h"},
	{names: "gradle gradlew", launcher: true, dryRun: "--dry-run", does: fn(runGradleTasks),
		flags: "--dry-run|-m -x|--exclude-task= -p|--project-dir= -b|--build-file= -I|--init-script= -P= -D= --task= --tests= --group= --args= --help|-h"},
	{names: "sbt sbtn", launcher: true, style: args.Whole, does: fn(runSbtTasks)},
	{names: "lein", subs: []program{{names: "deploy release", does: publishesPackage}}},
	{names: "mix", dryRun: "--dry-run", flags: "-r|--repo= --to= --step|-n=", subs: []program{
		{names: "ecto.drop ecto.reset ash.reset ash_postgres.drop", does: dropsDatabase},
		{names: "ecto.rollback", does: when{{"--all, --to=0", undoesAll}}},
		{names: "hex.publish", does: publishesPackage},
		{names: "hex.retire", dryRun: "--unretire", does: withdrawsPackage},
		{names: "do", does: fn(runMixTasks)},
		{names: "cmd", style: args.Leading, flags: "--app= --cd=", does: wraps{joined: true}},
	}},
	{names: "dotnet", flags: "--help|-h|-?", subs: []program{
		{names: "ef dotnet-ef", does: sameAs("dotnet-ef")},
		{names: "nuget", does: sameAs("nuget")},
		{names: "user-secrets", flags: "-p|--project= --id=", subs: []program{{names: "list", does: revealsSecret{}}}},
		{names: "tool", subs: []program{{names: "run exec", style: args.Leading, does: wraps{}}}},
	}},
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
		switch task = afterLast(task, ":/"); {
		case word.In(task, "flywayClean dropAll liquibaseDropAll"):
			dropsTables.apply(c)
		case word.MatchAny("uninstallAll uninstall*Debug uninstall*Release", task):
			clearsApp.apply(c)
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
