package catalog

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/landing"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
)

// This file tells reading from changing, for production.

const (
	// readingPrograms change nothing, or only files, which have effects of their own.
	readingPrograms = "ll find tree du df free uptime w who id groups last lastlog hostname uname arch nproc " +
		"date true false test [ sleep whereis type env ps pgrep pidof pstree top htop vmstat iostat mpstat sar " +
		"lsof ss netstat ifconfig lsblk lscpu lsmod lspci lsb_release findmnt getent dmesg dig nslookup host " +
		"ping traceroute mtr curl wget tee xargs nvidia-smi pg_dump pg_dumpall pg_isready mysqldump sqlite3 openssl"
	readingCommands phrases = "systemctl status|show|cat|is-*|list-*, systemctl $, service * status, journalctl " +
		"!--vacuum-*|--rotate, git ... status|log|diff|show|rev-parse|describe|ls-*|blame|grep|reflog, git " +
		"branch|tag|remote $, crontab -l, mount $, nginx|apachectl|sshd -t|-v|configtest, ip a|addr|r|route|" +
		"link $, ip * show|list, iptables -L|-S, ufw|supervisorctl|pm2|certbot|caddy|fail2ban-client status|" +
		"list|ls|logs|show|describe|certificates|validate, apt|apt-cache|yum|dnf|apk|snap|pip|pip3|npm list|ls|" +
		"show|info|search|policy|freeze, dpkg -l|-s, rpm -q, tar -t, timedatectl|hostnamectl $, sysctl !-w|-p, " +
		"sh|bash|zsh $, sh|bash|zsh|python|python3 -c, node -e|-p|-v, * version"
)

func (v *visit) onlyReads() bool {
	const (
		everyTool = "version|help|login|logout|whoami|completion|docs|doctor|telemetry, --version|--help"
		alsoReads = "scan lookup filter select simulate estimate top stats history events sizes du stat exists count"
	)
	actsWithoutWords := v.tool.Reach == landing.Client || v.tool == &landing.Vercel
	idles := len(v.words) == 0 && !actsWithoutWords
	if idles || v.fits(everyTool) || v.fits(v.reads) {
		return true
	}
	if !v.verbs {
		return false
	}
	found := v.verb()
	// A compound that the grammar does not know, such as "filter-log-events", ends the command's name too.
	for i, w := range v.words {
		parts := verbParts(w.text)
		comesFirst := found.name == "" || i < found.at
		if !comesFirst || !w.certain() || len(parts) == 0 {
			continue
		}
		endsInRead := word.In(parts[0], alsoReads) && i == len(v.names())-1
		if isCompound := len(parts) > 1; endsInRead || isCompound && word.In(parts[0], readingVerbs) {
			return true
		}
	}
	return word.In(found.name, readingVerbs)
}

func (v *visit) scalesToZero() bool {
	const (
		counts = "--replicas --desired-count --desired-capacity --max-size --max-capacity --max-instances " +
			"--max-replicas --num-nodes --nodes --node-count --new-capacity --size --scaling --instance-count " +
			"--reserved-concurrent-executions"
		settings = `*replicaCount=0 *replicas=0 *desiredSize=0 *"replicas":0}}`
	)
	if word.In(v.verb().name, "create "+readingVerbs) {
		return false
	}
	countsZero := func(f args.Flag) bool { return word.In(f.Name, counts) && v.value(f.Name) == "0" }
	setsZero := func(item string) bool { return word.MatchAny(settings, item) && !strings.HasPrefix(item, "--current") }
	isZero := func(arg string) bool { return word.MatchAny("0 *=0", arg) && !strings.HasPrefix(arg, "-") }
	items := strings.Split(strings.ReplaceAll(strings.Join(v.line, ","), " ", ""), ",")
	scales := slices.Contains(v.line, "--scale") || v.fits("... scale")
	return slices.ContainsFunc(v.leaf.Flags, countsZero) || slices.ContainsFunc(items, setsZero) ||
		scales && slices.ContainsFunc(v.leaf.Operands, isZero)
}

// changeMachine counts a program on another machine as a change there, unless it is known to only read,
// or guard has followed it to its effects or to other programs.
func changeMachine(s *scene.Step, name string, line []string, first int) {
	mayBeProduction := s.Machine != nil && s.Production != nil && s.Located()
	if !mayBeProduction || word.In(name, readingPrograms) || handlesText(name) {
		return
	}
	followed := slices.ContainsFunc(s.Effects[min(first, len(s.Effects)):], func(e capability.Effect) bool {
		return e.Capability == capability.ProgramRun
	})
	c := &command{Step: s, name: name, argv: append([]string{name}, line...)}
	c.Parsed = args.Parse("", 0, c.argv)
	_, reads := readingCommands.match(c, c.commandWords(c.Operands))
	idles := c.doesNothing() || slices.Equal(line, []string{"--version"})
	told := followed || s.LandedSince(first)
	if !told && !reads && !idles {
		s.Change(s.Label, "make a change")
	}
}

// handlesText reports a program that only turns text or files into others, and whose writes have effects of their own.
func handlesText(name string) bool {
	tables := [][]program{textPrograms, producerPrograms, encoderPrograms, archivePrograms}
	return slices.ContainsFunc(tables, func(table []program) bool { return entryFor(table, name) != nil })
}
