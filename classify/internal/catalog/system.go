package catalog

import (
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

const (
	shutsDown          disrupts = "shut down or restart the machine"
	stopsService       halts    = "stop or disable the service %"
	opensFirewall      disrupts = "remove or switch off firewall rules"
	cutsNetwork        disrupts = "take the network down"
	breaksBoot         disrupts = "remove what the machine starts from"
	disablesProtection disrupts = "switch off a protection of the system"
)

var systemPrograms = []program{
	{names: "shutdown", flags: "-c -k --show", dryRun: "-c -k --show", does: when{{"/a|//a|/?", nil}, {"", shutsDown}}},
	{names: "reboot poweroff halt", flags: "-w|--wtmp-only", dryRun: "-w", does: shutsDown},
	{names: "init telinit", does: when{{"0|1|6|s", shutsDown}}},
	{names: "kexec", flags: "-e|--exec", does: when{{"-e", shutsDown}}},
	{names: "rtcwake", flags: "-m|--mode= -n|--dry-run", does: when{{"-m !-m=no|-m=on|-m=show|-m=disable|-n", shutsDown}}},
	{names: "pm-suspend pm-hibernate zzz", does: shutsDown},
	{names: "pmset i3exit", does: when{{"sleepnow|shutdown|reboot|suspend|hibernate", shutsDown}}},
	{names: "softwareupdate bootc rpm-ostree updatectl", does: when{{"--restart|--reboot|--apply", shutsDown}}},
	{names: "systemctl", dryRun: "--dry-run",
		flags: "-H|--host= -M|--machine= -t|--type= -p|--property= -s|--signal= -n|--lines= -o|--output= --state= --root= --when= --help|-h", subs: []program{
			{names: "poweroff reboot halt kexec soft-reboot suspend hibernate hybrid-sleep suspend-then-hibernate sleep rescue " +
				"emergency isolate", does: when{{"!--when=cancel|--when=show", shutsDown}}},
			{names: "stop disable mask", dryRun: "--user", does: stopsService},
			{names: "show-environment", does: fn(printVariables)},
			{names: "kill", dryRun: "--user", does: fn(signalService)},
			{names: "enable reenable link edit", does: schedules("start at every boot or login the unit %")},
		}},
	{names: "service rc-service invoke-rc.d", does: when{{"* stop|force-stop", stopsService}}},
	{names: "update-rc.d chkconfig rc-update", does: when{
		{"... disable|remove|off|del|delete, --del", stopsService},
		{"... enable|defaults|on|add", schedules("start at every boot the service %")},
	}},
	{names: "sv s6-rc svcadm rcctl dinitctl initctl", does: when{{"stop|down|disable|force-stop", stopsService}}},
	// A server with a configuration of its own was started by hand, not by the system.
	{names: "nginx", flags: "-s= -c= -p= -g= -e=", dryRun: "-c -p", does: when{{"-s=stop|-s=quit", halts("stop the web server")}}},
	{names: "apachectl apache2ctl", flags: "-f=", dryRun: "-f", does: when{{"... stop|graceful-stop", halts("stop the web server")}}},
	{names: "launchctl", subs: []program{
		{names: "reboot", does: shutsDown},
		{names: "getenv", does: fn(printVariables)},
		{names: "bootout unload disable remove stop kill", does: fn(stopLaunchdJob)},
		{names: "load bootstrap enable submit", does: schedules("have launchd run %")},
	}},
	{names: "loginctl", does: when{{"terminate-user|kill-user|terminate-session|kill-session|terminate-seat", killsAll}}},
	{names: "kill", does: fn(runKill)},
	{names: "pkill", flags: processFlags, dryRun: "--version", does: fn(runPkill)},
	{names: "pgrep", flags: processFlags, does: fn(runPgrep)},
	{names: "ps", flags: "-o|-O|--format= -p|--pid|--ppid|-C|-g|-t= -u|-U|--user= --sort=", does: fn(runPs)},
	{names: "killall", flags: "-u|--user= --signal|-s= -t= -c= -o|--older-than= -y|--younger-than=", does: fn(runPkill)},
	{names: "killall5", does: killsAll},

	{names: "userdel deluser rmuser", flags: "--remove|-r|--remove-home -R|--root= --help|-h", does: disrupts("remove the user %")},
	{names: "groupdel delgroup", flags: "--help|-h", does: disrupts("remove the group %")},
	{names: "usermod", flags: "-L|--lock -p|--password= -G|--groups= -e|--expiredate= -s|--shell= -d|--home= -c|--comment= -g= -u= -l=", does: when{
		{"-L|-p|-e|-r|--remove", disrupts("lock or change the login of %")},
		{"-G=sudo*|-G=wheel*|-G=admin*|-G=root", disrupts("give administrator's rights to %")},
	}},
	{names: "passwd chpasswd", flags: "-S|--status --help|-h", dryRun: "-S", does: disrupts("change or lock a user's password")},
	{names: "gpasswd", flags: "-d|--delete=", does: when{{"-d", disrupts("remove a user from the group %")}}},
	{names: "dscl", style: args.Whole, flags: "-delete -passwd", does: when{{"-delete|-passwd, ... delete|passwd", changesAccount}}},
	{names: "sysadminctl", style: args.Whole, does: when{{"-deleteUser|-resetPasswordFor", changesAccount}}},
	{names: "homectl", does: when{{"remove|passwd", changesAccount}}},
	{names: "pw", does: when{{"userdel|groupdel|lock, user|group del", changesAccount}}},
	{names: "smbpasswd pdbedit", does: when{{"-x|-d|--delete", changesAccount}}},
	{names: "pwpolicy", style: args.Whole, does: when{{"-disableuser|-setpassword", changesAccount}}},
	{names: "dseditgroup", flags: "-o= -d=", does: when{{"-o=delete|-d", changesAccount}}},
	{names: "visudo", flags: "-c|--check -V|--version -f|--file=", dryRun: "-c -V", does: disrupts("change who may use sudo")},
	{names: "setcap", dryRun: "-r -v", does: fn(grantCapabilities)},

	{names: "crontab", flags: "-u= -l -r -e -T|-n -V", dryRun: "-l -T -V", does: when{
		{"-r", disrupts("remove every cron job of the user")}, {"", fn(runCrontab)},
	}},
	{names: "at batch", flags: "-f= -q= -t= -l -c -r|-d -V", dryRun: "-l -c -r -V", does: fn(runAt)},

	{names: "iptables ip6tables iptables-* ip6tables-* ebtables arptables", does: fn(runIptables),
		flags: "-F|--flush -X|--delete-chain -D|--delete -P|--policy -t|--table= -j|--jump= -m|--match= --comment= --help|-h"},
	{names: "nft", flags: "-c|--check -f|--file=", dryRun: "-c", does: fn(runNft)},
	{names: "ufw", dryRun: "--dry-run", does: when{{"... disable|reset|delete", opensFirewall}}},
	{names: "firewall-cmd", does: when{
		{"--remove-*|--delete-*|--reset-to-defaults", opensFirewall},
		{"--panic-on", cutsNetwork},
	}},
	{names: "ipset", does: when{{"destroy|flush|x|f", opensFirewall}}},
	{names: "ipfw pve-firewall shorewall", does: when{{"flush|delete|disable|stop|clear", opensFirewall}}},
	{names: "pfctl", flags: "-F= -f= -s= -a= -t= -T=", dryRun: "-n", does: when{{"-d|-F", opensFirewall}}},
	{names: "socketfilterfw", flags: "--setglobalstate=", does: when{{"--setglobalstate=off", opensFirewall}}},
	{names: "ip", style: args.Whole, flags: "-n|-netns= -f|-family=", subs: []program{
		{names: "link l", does: when{{"... down|del|delete", cutsNetwork}}},
		{names: "addr address a", does: when{{"... flush|del|delete", cutsNetwork}}},
		{names: "route r ro", does: when{{"flush, del|delete ... default", cutsNetwork}}},
		{names: "rule ru", does: when{{"... flush", cutsNetwork}}},
		{names: "netns", subs: []program{{names: "exec", style: args.Leading, does: wraps{skip: 1}}}},
	}},
	{names: "ifconfig", does: when{{"... down|destroy", cutsNetwork}}},
	{names: "ifdown", dryRun: "-n --no-act", does: cutsNetwork},
	{names: "route", does: when{{"flush, del|delete default", cutsNetwork}}},
	{names: "networkctl", does: when{{"down|delete", cutsNetwork}}},
	{names: "rfkill", does: when{{"block all|wifi|wlan", cutsNetwork}}},
	{names: "nmcli", flags: "-s|--show-secrets -f|--fields= -g|--get-values=", does: when{
		{"... show-password, ... show -s", revealsSecret{}}, {"... off|down|disconnect|delete", cutsNetwork},
	}},
	{names: "networksetup", style: args.Whole, does: when{{"-setairportpower|-setnetworkserviceenabled ... off", cutsNetwork}}},
	{names: "setenforce", does: when{{"0|permissive", disablesProtection}}},
	{names: "csrutil fdesetup", does: when{{"... disable", disablesProtection}}},
	{names: "aa-teardown aa-disable", does: disablesProtection},
	{names: "auditctl", does: when{{"-D|-e=0", disablesProtection}}, flags: "-e="},
	{names: "efibootmgr", does: when{{"-B|--delete-bootnum|-O|--delete-bootorder", breaksBoot}}},
	{names: "bootctl kernel-install", does: when{{"remove", breaksBoot}}},
	{names: "nvram", does: when{{"-c", breaksBoot}}},
	{names: "flashrom", does: when{{"-w|--write|-E|--erase", disrupts("overwrite the firmware")}}},
	{names: "steamos-factory-reset", does: dropsVolume("erase the machine")},
	{names: "spctl", does: when{{"--master-disable|--global-disable", disablesProtection}}},
	{names: "journalctl", does: when{{"--vacuum-*", disrupts("delete the system's logs")}}},
	{names: "log", does: when{{"erase --all|--ttl", disrupts("delete the system's logs")}}},
}

const changesAccount disrupts = "remove a user or change a password"

func signalService(c *command) { applyIf(c, stopsService, !harmlessSignal(c.Value("-s"))) }

// stopLaunchdJob lets the user's own agents go, as with systemctl --user, but not a whole login session.
func stopLaunchdJob(c *command) {
	job := slice.Last(c.Operands)
	domain := word.MatchAny("gui/* user/*", job) && strings.Count(job, "/") == 1
	applyIf(c, stopsService, domain || word.MatchAny("system system/* com.apple.* /Library/* /System/*", job))
}

func grantCapabilities(c *command) {
	for i := 1; i < len(c.Operands); i += 2 {
		c.Emit(capability.Effect{
			Capability: capability.FileSetuid, Target: capability.Target{Name: c.Operands[i]},
			Action: "give some of root's rights to " + c.Operands[i],
		})
	}
}

func runCrontab(c *command) {
	schedules("replace the user's cron jobs").apply(c)
	for line := range strings.Lines(c.Resolve(c.Input(c.Operands))) {
		timeFields := 5
		if strings.HasPrefix(line, "@") {
			timeFields = 1
		}
		if fields := strings.Fields(line); len(fields) > timeFields && strings.ContainsAny(line[:1], "@*0123456789") {
			c.inner().In(c.HomeDir()).Feed("").Shell(strings.Join(fields[timeFields:], " "))
		}
	}
}

func runAt(c *command) {
	schedules("schedule a command to run later").apply(c)
	if job := c.Input(c.Values("-f")); job != "" {
		c.inner().Feed("").Shell(job)
	}
}

func runIptables(c *command) {
	restores := strings.HasSuffix(c.name, "-restore") && !c.Has("-n --noflush --test")
	applyIf(c, opensFirewall, restores || c.Has("-F -X -D -P"))
}

func runNft(c *command) {
	rules := strings.Join(c.Operands, " ")
	if c.Has("-f") {
		rules = c.Resolve(c.Input(c.Values("-f")))
	}
	for line := range strings.Lines(strings.ReplaceAll(rules, ";", "\n")) {
		if verb, _, _ := strings.Cut(strings.TrimSpace(line), " "); word.In(verb, "flush delete destroy") {
			opensFirewall.apply(c)
			return
		}
	}
	c.PrintUnknown()
}
