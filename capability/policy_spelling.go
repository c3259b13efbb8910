package capability

import (
	"slices"

	"guard/internal/names"
)

// runsScript reports whether a package manager takes the word alone for "run WORD".
func runsScript(program, word string) bool {
	const builtins = "add install i ci remove rm uninstall un link unlink update up upgrade publish unpublish pack " +
		"version patch init create exec dlx list ls why outdated audit info view store cache prune dedupe rebuild " +
		"config set env import login logout global workspace workspaces npm require run run-script"
	switch program {
	case "npm":
		return names.In(word, "test start stop restart")
	case "bun":
		return !names.In(word, builtins+" x test build pm")
	case "pdm", "mise":
		return !names.In(word, builtins+" x build lock sync use")
	}
	return names.In(program, "pnpm yarn composer turbo") && !names.In(word, builtins)
}

// scriptSpellings lists the operands as they are, and in the other ways of running the same script.
func scriptSpellings(program string, given []argument) [][]argument {
	all := [][]argument{given}
	if !runsScript(program, "start") {
		return all
	}
	// The words before the command may be the values of flags, or may be the command.
	last := slices.IndexFunc(given, func(a argument) bool { return !a.afterFlag || !runsScript("pnpm", a.text) })
	if last < 0 {
		last = len(given) - 1
	}
	for at := range last + 1 {
		script := given[at:]
		if names.In(given[last].text, "run run-script") {
			script, at = given[last+1:], last
		} else if !runsScript(program, given[last].text) || !runsScript(program, given[at].text) {
			continue
		}
		all = append(all, slices.Concat(given[:at], []argument{{text: "run"}}, script),
			slices.Concat(given[:at], []argument{{text: "run-script"}}, script))
		if len(script) > 0 && runsScript(program, script[0].text) {
			all = append(all, slices.Concat(given[:at], script))
		}
	}
	return all
}

// withImplied spells out the flags of git branch that stand for two.
func withImplied(program string, list []argument) (spelled []argument) {
	if program != "git" || !slices.ContainsFunc(list, func(a argument) bool { return a.text == "branch" }) {
		return list
	}
	for _, a := range list {
		if i := slices.Index([]string{"D", "M"}, a.flag); i >= 0 {
			spelled, a.flag = append(spelled, argument{flag: "f"}), [...]string{"d", "m"}[i]
		}
		spelled = append(spelled, a)
	}
	return spelled
}
