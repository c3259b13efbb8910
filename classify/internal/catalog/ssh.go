package catalog

import (
	"cmp"
	"net/url"
	"strings"

	"guard/classify/internal/landing"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
)

const (
	sshFlags  = "-B= -b= -c= -D= -E= -e= -F= -I= -i= -J= -L= -l= -m= -O= -o= -P= -p= -Q= -R= -S= -W= -w="
	psshFlags = "-h|--hosts= -H|--host= -l|--user= -p|--par= -o|--outdir= -e|--errdir= -t|--timeout= -O|--option= -x|--extra-args= -X|--extra-arg="
)

var remotePrograms = []program{
	{names: "ssh slogin dbclient", flags: sshFlags, style: args.Leading, does: fn(runSSH)},
	{names: "autossh", flags: "-M= " + sshFlags, style: args.Leading, does: fn(runSSH)},
	{names: "sshpass", flags: "-p= -f= -d= -P=", style: args.Leading, does: wraps{}},
	{names: "mosh", flags: "--ssh= --server= --client= --predict= --family= -p|--port= --bind-server=", does: remoteRun{via: overSSH, named: true}},
	{names: "pssh parallel-ssh", flags: psshFlags, style: args.Leading, does: remoteRun{kind: "hosts", via: overSSH, host: "-H"}},
	{names: "pdsh clush", flags: "-w= -x= -g= -l= -f= -t= -u= -R= -o=", style: args.Leading, does: remoteRun{kind: "hosts", via: overSSH, host: "-w -g"}},
	{names: "ssh-copy-id", flags: "-i= -p= -o= -F= -t=", dryRun: "-n", does: fn(copySSHKey)},
	{names: "scp", flags: "-c= -D= -F= -i= -J= -l= -o= -P= -S= -X=", does: fn(runSCP)},
	{names: "sftp", flags: "-B= -b= -c= -D= -F= -i= -J= -l= -o= -P= -R= -S= -s= -X=", does: fn(runSFTP)},
	{names: "rsync openrsync", flags: rsyncFlags, dryRun: "--dry-run --list-only --version", does: fn(runRsync)},
	{names: "tailscale", subs: []program{{names: "ssh", style: args.Leading, does: remoteRun{via: overSSH, named: true}}}},
	{names: "tsh", flags: "--proxy= --cluster= -l|--login= -p|--port= -i= -J= -L= -o=", subs: []program{
		{names: "ssh", style: args.Leading, does: remoteRun{via: overSSH, named: true}},
		{names: "scp", flags: "-P=", does: fn(runSCP)},
		{names: "kubectl", does: sameAs("kubectl")},
		{names: "kube", does: when{{"credentials", revealsSecret{}}}},
	}},
	{names: "ansible", flags: ansibleFlags, dryRun: "--check --list-hosts --syntax-check", does: fn(runAnsible)},
	{names: "ansible-playbook", flags: ansibleFlags},
	{names: "salt salt-ssh", flags: "-t|--timeout= -b|--batch= --out=", does: fn(runSalt)},
}

// sshTarget is who logs in where.
type sshTarget struct{ user, host string }

// parseSSHTarget takes "user@host" or "ssh://user@host:port" apart.
func parseSSHTarget(text string) sshTarget {
	if _, rest, isURL := strings.Cut(text, "://"); isURL {
		text, _, _ = strings.Cut(rest, "/")
	}
	var t sshTarget
	if i := strings.LastIndexByte(text, '@'); i >= 0 {
		t.user, _, _ = strings.Cut(text[:i], ":")
		text = text[i+1:]
	}
	t.host = (&url.URL{Host: text}).Hostname()
	if strings.Count(text, ":") > 1 && text[0] != '[' {
		t.host = text
	}
	return t
}

// sshOption returns the value that -o gives to an option, whose name is in lower case. The first one counts.
func sshOption(c *command, name string) string {
	for _, option := range c.Values("-o") {
		if i := strings.IndexAny(option, "= \t"); i > 0 && strings.EqualFold(option[:i], name) {
			return strings.TrimLeft(option[i:], "= \t")
		}
	}
	return ""
}

// site is the target as one end of a transfer, in the user's home there.
func (t sshTarget) site(c *command) site {
	host := cmp.Or(sshOption(c, "hostname"), t.host)
	machine := c.Host(host, cmp.Or(t.user, sshOption(c, "user")))
	return site{step: landing.SSH(c.Step, host).On(machine), peer: c.Destination(host)}
}

// runSSHHelpers follows the commands that ssh's options run on this machine.
func runSSHHelpers(c *command) {
	for _, option := range [...]string{"proxycommand", "localcommand", "knownhostscommand"} {
		if code := sshOption(c, option); code != "" && code != "none" {
			s := c.inner().Feed("")
			s.Out = scene.Discard
			s.Shell(code)
		}
	}
}

func runSSH(c *command) {
	if len(c.Operands) == 0 {
		return
	}
	if holdsSSHOptions(c) {
		again := args.Parse(c.grammar, args.Leading, c.From(1))
		c.Flags, c.Operands = append(c.Flags, again.Flags...), again.Operands
	}
	// Options may also follow the host.
	rest := args.Parse(c.grammar, args.Leading, c.From(1))
	c.Flags = append(c.Flags, rest.Flags...)
	runSSHHelpers(c)
	code := cmp.Or(joinedLine(rest.Operands), sshOption(c, "remotecommand"))
	onlyConnects := code == "" && !c.Fed && c.Has("-T -W")
	if c.Has("-N -O -G -V -Q") || onlyConnects {
		c.PrintUnknown()
		return
	}
	if c.Has("-n -f") {
		c.Step = c.Feed("")
	}
	target := parseSSHTarget(c.Resolve(c.Operand(0)))
	target.user = cmp.Or(c.Value("-l"), target.user)
	if c.Has("-W") {
		c.Send(c.Destination(c.Value("-W")), c.Stdin)
		c.PrintUnknown()
		return
	}
	sshLogin(c, target, code)
}

// holdsSSHOptions reports a first operand such as $SSH_OPTS, which is unknown and is no host.
func holdsSSHOptions(c *command) bool {
	name := strings.ToUpper(c.Display(c.Operand(0)))
	hostFollows := strings.Contains(c.Operand(1), "@") && !strings.Contains(c.Operand(1), " ")
	givesItAway := hostFollows || word.MatchAny("*OPTS *OPTIONS *ARGS *FLAGS", name)
	return word.Blank(c.Operand(0)) && len(c.Operands) > 1 && givesItAway
}

// sshLogin runs shell code on a host, or a shell that reads the input if there is no code.
func sshLogin(c *command, target sshTarget, code string) {
	there := target.site(c)
	c.Carry(there.peer, code)
	if c.Fed && c.Stdin != "" {
		c.Send(there.peer, c.Stdin)
	}
	s := there.step.Via(c.Label + " " + there.step.Machine.Name)
	if out := c.Out; out != nil {
		// What the host prints is downloaded, unless it is text that the command line spelled out.
		s.Out = func(_ *scene.Step, data string) {
			if word.Blank(data) {
				data = c.Derive(data, c.Download(there.peer))
			}
			out(c.Step, data)
		}
	}
	runLineOrInput(s, code)
}

// joinedLine is the shell line that ssh and its like make of their operands.
func joinedLine(argv []string) string { return word.Plain(strings.Join(argv, " ")) }

func copySSHKey(c *command) {
	if len(c.Operands) > 0 {
		parseSSHTarget(c.Operand(0)).site(c).step.Append(".ssh/authorized_keys", word.Unknown)
	}
}

// runSalt follows "salt TARGET cmd.run CODE".
func runSalt(c *command) {
	s := landing.SSH(c.inner(), c.Operand(0)).On(c.Host(word.Plain(c.Operand(0)), "root"))
	switch c.Operand(1) {
	case "cmd.run", "cmd.shell", "cmd.run_all":
		s.Shell(c.Operand(2))
	case "file.remove":
		s.Delete(c.Operand(2), true)
	default:
		c.PrintUnknown()
	}
}
