package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/shlex"

	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

// cutHost splits "host:path". A colon after a slash, or after a drive letter, belongs to a local path.
func cutHost(operand string) (host, p string, remote bool) {
	if scheme, rest, isURL := strings.Cut(operand, "://"); isURL && word.In(scheme, "scp sftp rsync ssh") {
		host, p, _ = strings.Cut(rest, "/")
		return host, p, true
	}
	if end := strings.Index(operand, "]:"); end > 0 && !strings.Contains(operand[:end], "/") {
		return word.Plain(operand[:end+1]), operand[end+2:], true
	}
	host, p, remote = strings.Cut(operand, ":")
	isDrive := len(host) == 1 && (host[0] < 'a' || strings.HasPrefix(p, `\`))
	isPath := host == "" || strings.Contains(host, "/")
	if !remote || isDrive || isPath {
		return "", operand, false
	}
	return host, strings.TrimPrefix(p, ":"), true
}

// sshSites reads the operands of scp and rsync.
func sshSites(c *command, operands []string) []site {
	return slice.Map(operands, func(operand string) site {
		host, p, remote := cutHost(c.Resolve(operand))
		if !remote {
			return site{step: c.Step, path: operand}
		}
		there := parseSSHTarget(host).site(c).at(p)
		c.Carry(there.peer, p)
		return there
	})
}

func runSCP(c *command) {
	runSSHHelpers(c)
	sites := sshSites(c, c.Operands)
	// Nobody copies from here to here with scp, so an unknown destination is a host.
	if last := len(sites) - 1; last > 0 && word.Blank(sites[last].path) && !slices.ContainsFunc(sites, site.acrossNetwork) {
		sites[last] = sshTarget{host: sites[last].path}.site(c).at("")
	}
	fileTransfer{}.run(c, sites)
}

func runSFTP(c *command) {
	runSSHHelpers(c)
	c.PrintUnknown()
	host, p, hasPath := cutHost(c.Operand(0))
	there := parseSSHTarget(cmp.Or(host, p)).site(c)
	batch := c.Resolve(c.Input(c.Values("-b")))
	switch {
	case hasPath && batch == "":
		fileTransfer{}.run(c, []site{there.at(p), {step: c.Step, path: cmp.Or(c.Operand(1), ".")}})
	case hasPath:
		there.step = there.step.In(there.at(p).path)
	}
	for line := range strings.Lines(batch) {
		c.Tick()
		sftpCommand(c, &there, strings.TrimLeft(line, "-@ \t"))
	}
}

func sftpCommand(c *command, there *site, line string) {
	if code, local := strings.CutPrefix(line, "!"); local {
		c.inner().Feed("").Shell(code)
		return
	}
	argv, _ := shlex.Split(line)
	parsed := args.Parse("", 0, argv)
	first, second := parsed.Operand(1), cmp.Or(parsed.Operand(2), ".")
	switch parsed.Operand(0) {
	case "cd":
		there.step = there.step.In(first)
	case "lcd":
		c.Step = c.In(c.Tilde(first))
	case "put", "mput", "reput":
		fileTransfer{}.run(c, []site{site{step: c.Step}.at(first), there.at(second)})
	case "get", "mget", "reget":
		fileTransfer{}.run(c, []site{there.at(first), site{step: c.Step}.at(second)})
	case "rm":
		there.step.Delete(word.Glob(first), false)
	}
}

// machineCopy is the action of a command that copies files to or from "name:path" on a machine of the given kind.
type machineCopy struct{ kind string }

func (m machineCopy) apply(c *command) {
	sites := make([]site, len(c.Operands))
	for i, operand := range c.Operands {
		sites[i] = site{step: c.Step, path: operand}
		// A pod's name may hold a slash, after its namespace.
		if name, p, inside := strings.Cut(operand, ":"); inside && len(name) > 1 && !word.MatchAny("/* .*", name) {
			sites[i] = site{step: c.On(c.Host(m.kind+" "+name, "")).In(unseenWorkdir)}.at(p)
		}
	}
	fileTransfer{}.run(c, sites)
}
