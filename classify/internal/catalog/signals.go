package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/word"
)

const killsAll disrupts = "kill every process that it may"

// harmlessSignal reports the signals that test a process or ask it to reload.
func harmlessSignal(signal string) bool {
	return word.In(strings.TrimPrefix(strings.ToUpper(signal), "SIG"), "0 1 HUP USR1 USR2 WINCH CONT INFO")
}

// runKill parses its own arguments, since -1 is a signal in the first place and every process after it.
func runKill(c *command) {
	signal, pids := "TERM", c.argv
	switch {
	case len(pids) == 0, word.In(pids[0], "-l -L --list --table"):
		pids = nil
	case len(pids) > 1 && word.In(pids[0], "-s -n --signal"):
		signal, pids = pids[1], pids[2:]
	case pids[0] != "--" && strings.HasPrefix(pids[0], "-"):
		signal, pids = pids[0][1:], pids[1:]
	}
	if slices.Contains(pids, "-1") && signal != "0" {
		killsAll.apply(c)
	} else {
		applyIf(c, disrupts("kill the first process, on which all others depend"), slices.Contains(pids, "1") && !harmlessSignal(signal))
	}
}

// runPkill serves pkill and killall. A signal's name would read as a cluster of flags, so it goes first.
func runPkill(c *command) {
	const anyName = ". .* .+ ^ $ ^.* ^.*$"
	const vital = "init systemd launchd sshd WindowServer loginwindow"
	if len(c.argv) > 0 && isSignalFlag(c.argv[0]) {
		c.Exec(slices.Concat([]string{c.name, "--signal", c.argv[0][1:]}, c.argv[1:])...)
		return
	}
	pattern, signal := word.Plain(c.Operand(0)), c.Value("--signal")
	everything := word.In(pattern, anyName) || pattern == "" && (len(c.Operands) > 0 || c.Has("-u -G")) || c.name == "pkill" && c.Has("-v")
	if everything && signal != "0" && !c.Has("-P -g -s -t -F -c") {
		killsAll.apply(c)
	} else {
		applyIf(c, stopsService, word.In(pattern, vital) && !harmlessSignal(signal))
	}
}

func isSignalFlag(arg string) bool {
	name, ok := strings.CutPrefix(strings.ToUpper(arg), "-")
	return ok && (word.Digits(name) || word.MatchAny("SIG* KILL TERM INT QUIT HUP STOP CONT ABRT USR1 USR2 TSTP WINCH", name))
}
