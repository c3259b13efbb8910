package entry

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"
	"time"

	"guard/internal/args"
	"guard/internal/limit"
)

// OnPath is the Binary of a project's entry, which holds no personal path.
const OnPath = "guard"

const underHome = "~/"

// Command is the way in which an entry starts guard.
type Command struct {
	Binary string
	// StateDir and ConfigDir pin guard's folders. They are empty in a project's entry.
	StateDir, ConfigDir string
	// Timeout tells guard how long the host waits, in whole seconds. It is 0 where that is [limit.ShortEntry].
	Timeout time.Duration
	// Portable starts the guard on PATH where Binary is missing.
	Portable bool
	// AnyShell asks, on any system, for the line that Windows gets. It is not set in an entry that was read.
	AnyShell bool
}

// ParseTimeout reads the Timeout from guard hook's arguments. It is 0 unless they have a valid one.
func ParseTimeout(argv []string) time.Duration {
	flags := args.Parse("--state-dir= --config-dir= --timeout=", 0, argv)
	seconds, err := strconv.ParseUint(flags.Value("--timeout"), 10, 32)
	if err != nil {
		return 0
	}
	return time.Duration(seconds) * time.Second
}

func (c Command) wait() time.Duration { return cmp.Or(c.Timeout, limit.ShortEntry) }

// Words is the command without a shell.
func (c Command) Words() []string {
	words := []string{c.Binary, "hook"}
	if c.StateDir != "" {
		words = append(words, "--state-dir", c.StateDir)
	}
	if c.ConfigDir != "" {
		words = append(words, "--config-dir", c.ConfigDir)
	}
	if c.Timeout > 0 {
		words = append(words, "--timeout", fmt.Sprint(int64(c.Timeout.Seconds())))
	}
	return words
}

// ForAnyHome returns the command for a file that may be copied to another machine. Windows has no spelling of the home
// that all of its ways to start a hook understand, so there it stays as it is.
func (c Command) ForAnyHome(home string) Command {
	if c.anyShell() {
		return c
	}
	c.Portable = true
	return c.respelled(home+"/", underHome)
}

// At returns the command as it reads for the user with that home.
func (c Command) At(home string) Command {
	for _, spelling := range [...]string{underHome, "$HOME/", "${HOME}/"} {
		c = c.respelled(spelling, home+"/")
	}
	return c
}

func (c Command) respelled(prefix, replacement string) Command {
	for _, path := range [...]*string{&c.Binary, &c.StateDir, &c.ConfigDir} {
		if rest, ok := strings.CutPrefix(*path, prefix); ok {
			*path = replacement + rest
		}
	}
	return c
}

// commandOf recognises guard's command, as connect or a person wrote it.
func commandOf(words []string) (c Command, ok bool) {
	if len(words) < 2 || words[1] != "hook" {
		return c, false
	}
	flags := args.Parse("--state-dir= --config-dir=", 0, words[2:])
	c = Command{Binary: words[0], StateDir: flags.Value("--state-dir"), ConfigDir: flags.Value("--config-dir")}
	c.Timeout = ParseTimeout(words[2:])
	name := strings.ToLower(path.Base(strings.ReplaceAll(c.Binary, `\`, "/")))
	return c, strings.TrimSuffix(name, ".exe") == "guard" || c.StateDir != "" && c.ConfigDir != ""
}
