package doctor

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"guard/hook/internal/settings"
	"guard/internal/limit"
)

// installedVersion asks the host's program on PATH. It is empty if there is none, or no answer.
func installedVersion(site settings.Site) string {
	ctx, cancel := context.WithTimeout(context.Background(), limit.SelfTest)
	defer cancel()
	program, _, _ := strings.Cut(site.Host.CommandLine.Programs, " ")
	ask := exec.CommandContext(ctx, program, "--version")
	ask.Dir, ask.WaitDelay = site.Home, time.Second // A project's settings must not get to run anything.
	var aside strings.Builder                       // where pi prints it
	ask.Stderr = &aside
	answer, err := ask.Output()
	if err == nil && len(answer) == 0 {
		answer = []byte(aside.String())
	}
	return regexp.MustCompile(`\d+(\.\d+)+`).FindString(string(answer))
}

func major(version string) (number int) {
	_, _ = fmt.Sscan(strings.ReplaceAll(version, ".", " "), &number) // An unknown version counts as the oldest.
	return number
}

// withVersion adds what the installed version means for the entries.
func (c Checkup) withVersion(site settings.Site, version string, entries []settings.Installed) Checkup {
	h := site.Host
	if version != "" {
		c.State += "; version " + version
	}
	if newest := len(h.Tested) - 1; newest >= 0 && major(version) > major(h.Tested[newest]) {
		c.Notes = append(c.Notes, fmt.Sprintf("version %s is past %s, the newest that guard was tested with, "+
			"so calls may go unjudged. Look for a newer guard.", version, h.Tested[newest]))
	}
	for _, e := range entries {
		if text, _ := e.Value.(string); h.Skips != nil && h.Skips(major(version), text) {
			c = c.with("version "+version+" does not load "+site.Short(e.Layer.Path)+", which an older guard wrote",
				e.Layer.Reconnect())
		}
	}
	return c
}
