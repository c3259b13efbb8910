package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/landing"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/names"
)

const (
	testRunners = "pytest py.test unittest nose2 nosetests tox nox behave jest vitest mocha ava jasmine tap rspec cucumber " +
		"phpunit pest paratest behat codecept gotestsum ginkgo ctest"
	// These run tests when they are given a word such as "test" or "test:unit".
	testDrivers = "npm pnpm yarn bun deno node turbo nx make just task go cargo mix dotnet mvn mvnw gradle gradlew sbt lein swift " +
		"rails rake manage.py django-admin artisan composer hatch poe coverage playwright cypress ace ng react-scripts"
)

// testRuns counts those of a call, so that a task which starts a runner is not counted besides it.
type testRuns struct{ count int }

// watchingTests runs a program, and then reports it as a run of tests if it is one.
func watchingTests(s *scene.Step, name string, line []string, run func()) {
	if !word.In(name, testRunners) && (!word.In(name, testDrivers) || !namesTests(name, line)) {
		run()
		return
	}
	runs := scene.State(s, func() *testRuns { return &testRuns{} })
	before := runs.count
	run()
	idles := func(arg string) bool {
		return word.In(arg, "--help -h --version --collect-only --co --listTests --dry-run --no-run")
	}
	if runs.count > before || slices.ContainsFunc(line, idles) {
		return
	}
	runs.count++
	tool := &landing.Tests
	if name == "bun" {
		tool = &landing.BunTests
	} else if word.In(name, "phpunit pest paratest artisan") {
		tool = &landing.PHPTests
	}
	first := len(s.Effects)
	if tool.At(landing.Call{Step: s, Operands: line}).Risk(s.Label, "run tests"); len(s.Effects) == first {
		landing.TestServices.At(landing.Call{Step: s}).Risk(s.Label, "run tests")
	}
}

func namesTests(driver string, line []string) bool {
	const otherCommands = "install i add remove rm uninstall update new generate g init create build vet fmt get list exec dlx x"
	if len(line) > 0 && (word.In(line[0], otherCommands) || strings.HasPrefix(line[0], "make:")) {
		return false
	}
	return slices.ContainsFunc(line, func(arg string) bool {
		isPathOrFlag := strings.ContainsAny(arg, "/.= ") || strings.HasPrefix(arg, "-") && arg != "--test"
		includesTests := word.In(driver, "mvn mvnw gradle gradlew") && word.In(arg, "verify check")
		isTest := !isPathOrFlag && (names.Test(arg) || word.In(arg, "t spec nextest pytest"))
		return isTest || includesTests
	})
}
