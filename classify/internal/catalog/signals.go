package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/word"
)

const processFlags = "-u|-U|--euid|--uid= -G|--group= -g|--pgroup= -P|--parent= -s|--session= -t|--terminal= -F|--pidfile= --signal= " +
	"-v|--inverse -n|--newest -o|--oldest --version|-V"

const killsAll disrupts = "kill every process that it may"

// harmlessSignal reports the signals that test a process or ask it to reload.
func harmlessSignal(signal string) bool {
	return word.In(strings.TrimPrefix(strings.ToUpper(signal), "SIG"), "0 1 HUP USR1 USR2 WINCH CONT INFO HELP LIST")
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
	everything := slices.Contains(pids, "-1") || slices.ContainsFunc(pids, c.IsEveryProcess)
	if everything && signal != "0" {
		killsAll.apply(c)
	} else {
		applyIf(c, disrupts("kill the first process, on which all others depend"), slices.Contains(pids, "1") && !harmlessSignal(signal))
	}
}

// runPkill serves pkill and killall. A signal's name would read as a cluster of flags, so it goes first.
func runPkill(c *command) {
	const vital = "init systemd launchd sshd WindowServer loginwindow"
	if len(c.argv) > 0 && isSignalFlag(c.argv[0]) {
		c.Exec(slices.Concat([]string{c.name, "--signal", c.argv[0][1:]}, c.argv[1:])...)
		return
	}
	pattern, signal := word.Plain(c.Operand(0)), c.Value("--signal")
	if picksEveryProcess(c) && signal != "0" {
		killsAll.apply(c)
	} else {
		applyIf(c, stopsService, word.In(pattern, vital) && !harmlessSignal(signal))
	}
}

func isSignalFlag(arg string) bool {
	name, ok := strings.CutPrefix(strings.ToUpper(arg), "-")
	return ok && (word.Digits(name) || word.MatchAny("SIG* KILL TERM INT QUIT HUP STOP CONT ABRT USR1 USR2 TSTP WINCH", name))
}

// picksEveryProcess reads the pattern and the flags that pgrep, pkill and killall share.
func picksEveryProcess(c *command) bool {
	const anyName = ". .* .+ ^ $ ^.* ^.*$"
	pattern := word.Plain(c.Operand(0))
	unnamed := pattern == "" && (len(c.Operands) > 0 || c.Has("-u -G"))
	inverted := c.name != "killall" && c.Has("-v")
	everything := word.In(pattern, anyName) || unnamed || inverted
	return everything && !c.Has("-P -g -s -t -F -c -n -o")
}

func (c *command) printProcesses(every bool) {
	if every {
		c.Print(c.EveryProcess() + "\n")
	} else {
		c.PrintUnknown()
	}
}

func runPgrep(c *command) { c.printProcesses(picksEveryProcess(c)) }

// runPs also reads the old style of flags, without a dash, where e adds each process's environment.
func runPs(c *command) {
	letters := ""
	for _, operand := range c.Operands {
		if strings.Trim(operand, "acefhjlmrSTuvwx") == "" {
			letters += operand
		}
	}
	if strings.Contains(letters, "e") || c.Has("-E") {
		c.Print(c.Environment())
	}
	c.printProcesses((strings.ContainsAny(letters, "ax") || c.Has("-e -A -a -x -u")) && !c.Has("-p"))
}
