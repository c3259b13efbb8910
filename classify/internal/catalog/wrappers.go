package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/args"
)

const (
	getoptLeading = args.Leading | args.Abbreviated
	envFlags      = "-i|--ignore-environment -u|--unset= -C|--chdir= -S|--split-string= -a|--argv0= -P= -f|--file="
)

// A test in hook wraps harmful commands in every program of this table.
var wrapperPrograms = []program{
	{names: "sudo sudo-rs gsudo", style: getoptLeading, dryRun: "-l -V -v -K", does: when{
		{"-e", eachOperand(overwrite)},
		{"-i|-s", wraps{dir: "-D", home: "-i", assigns: true, opensShell: true, rewrite: lineIfSingle}},
		{"", wraps{dir: "-D", assigns: true}},
	}, flags: "-u|--user= -g|--group= -h|--host= -p|--prompt= -C|--close-from= -D|--chdir= -R|--chroot= -r|--role= -t|--type= " +
		"-T|--command-timeout= -U|--other-user= -e|--edit -i|--login -s|--shell -l|--list -V|--version -v|--validate --preserve-env=? " +
		"-E -H -S -n -b -k -A"},
	{names: "sudoedit", flags: "-u|--user= -g|--group= -p|--prompt=", does: eachOperand(overwrite)},
	{names: "doas dzdo", style: args.Leading, flags: "-u= -C= -a=", dryRun: "-C -L", does: wraps{opensShell: true}},
	{names: "su runuser", style: args.Abbreviated, does: fn(runSu),
		flags: "-c|--command|--session-command= -s|--shell= -g|--group= -G|--supp-group= -w|--whitelist-environment= -u|--user= -l|--login"},
	{names: "pkexec run0", style: args.Leading, flags: "-u|--user= -g|--group= -D|--chdir= --setenv= --unit= --property= --nice=",
		dryRun: "--version", does: wraps{dir: "-D", set: "--setenv", opensShell: true}},
	{names: "gosu su-exec setuidgid envuidgid envdir envchain faketime logsave setlock setarch runcon", style: args.Leading, does: wraps{skip: 1}},
	// ast-grep has this name too.
	{names: "sg", style: args.Leading, flags: "-c=", dryRun: "-p --pattern", does: wraps{skip: 1, joined: true, line: "-c"},
		subs: []program{{names: "run scan test new lsp"}}},
	{names: "setpriv chpst", style: args.Leading, does: wraps{},
		flags: "--reuid= --regid= --ruid= --euid= --rgid= --egid= --groups= --inh-caps= --ambient-caps= --bounding-set= -u= -U= -e= -n= -l= -L= -m= -o="},
	{names: "env genv", style: getoptLeading, flags: envFlags, dryRun: "--version", does: fn(runEnv)},
	{names: "cross-env", style: args.Leading, does: wraps{assigns: true, rewrite: lineIfSingle}},
	{names: "cross-env-shell", style: args.Leading, does: wraps{assigns: true, joined: true}},
	{names: "env-cmd", style: args.Leading, flags: "-f|--file= -e|--environments= -r|--rc-file= --use-shell", does: wraps{viaShell: "--use-shell"}},
	{names: "dotenv dotenvx", style: args.Leading, flags: "-e|--env= -f|--file|--env-file= -v= -c= -p= -fk= -fv= --convention= --format=",
		does: fn(runDotenv), subs: []program{
			{names: "run", style: args.Leading, does: wraps{set: "-e"}},
			{names: "list get", does: fn(printDotenv)},
		}},

	{names: "timeout gtimeout", style: getoptLeading, flags: "-k|--kill-after= -s|--signal=", does: wraps{skip: 1}},
	{names: "nice gnice", style: getoptLeading, flags: "-n|--adjustment=", does: wraps{}},
	{names: "ionice", style: getoptLeading, flags: "-c|--class= -n|--classdata= -p|--pid -P|--pgid -u|--uid", dryRun: "-p -P -u", does: wraps{}},
	{names: "chrt", style: args.Leading, flags: "-T|--sched-runtime= -P|--sched-period= -D|--sched-deadline= -p|--pid", dryRun: "-p",
		does: wraps{rewrite: afterNumber}},
	{names: "taskset", style: args.Leading, flags: "-p|--pid", dryRun: "-p", does: wraps{skip: 1}},
	{names: "numactl", style: args.Leading, flags: "-N|--cpunodebind= -m|--membind= -C|--physcpubind= -i|--interleave= -p|--preferred=", does: wraps{}},
	{names: "cpulimit", style: args.Leading, flags: "-l|--limit= -p|--pid= -e|--exe= -c|--cpu=", does: wraps{}},
	{names: "stdbuf gstdbuf", style: getoptLeading, flags: "-i|--input= -o|--output= -e|--error=", does: wraps{}},
	{names: "time gtime", style: getoptLeading, flags: "-f|--format= -o|--output=", does: wraps{}},
	{names: "caffeinate", style: args.Leading, flags: "-t= -w=", does: wraps{}},
	{names: "arch", style: args.Leading | args.Whole, flags: "-arch= -e= -d=", does: wraps{set: "-e"}},
	{names: "xcrun", style: args.Leading | args.Whole, flags: "--sdk= --toolchain= -f|--find", dryRun: "-f", does: wraps{}},
	{names: "nohup gnohup setsid busybox toybox coreutils unbuffer chronic ifne eatmydata nocache fakeroot prlimit noglob nocorrect winpty " +
		"catchsegv valgrind torify tsocks tini dumb-init catatonit dbus-run-session dbus-launch gamemoderun prime-run " +
		"firejail shx ccache sccache linux32 linux64 mangohud gamescope pw-jack oniux runlim scan-build extrace " +
		"kde-inhibit gnome-session-inhibit distrobox-host-exec host-spawn flatpak-spawn waypipe ttyd gotty choom " +
		"autoexpect heaptrack bear xdg-terminal-exec gnome-terminal kitty foot proot fakechroot nq tsp " +
		"cronic footclient pasuspender reflex", style: args.Leading, does: wraps{}},
	{names: "systemd-inhibit", style: args.Leading, flags: "--what= --who= --why= --mode=", does: wraps{}},
	{names: "gksu gksudo kdesu", style: args.Leading, flags: "-u|--user= -c=", does: wraps{joined: true, line: "-c"}},
	{names: "schroot", style: args.Leading, flags: "-c|--chroot= -u|--user= -d|--directory=", does: wraps{}},
	{names: "daemon", style: args.Leading, flags: "-n|--name= -u|--user= -o|--output= -p= -P=", does: wraps{}},
	{names: "xterm alacritty konsole ghostty st", style: args.Leading | args.Whole, does: when{{"-e|--command", wraps{}}}},
	{names: "pueue", subs: []program{{names: "add", style: args.Leading, flags: "-g|--group= -l|--label=", does: wraps{joined: true}}}},
	{names: "gum", subs: []program{{names: "spin", style: args.Leading, flags: "--title= -s|--spinner=", does: wraps{}}}},
	{names: "systemd-cat", style: args.Leading, flags: "-t|--identifier= -p|--priority=", does: wraps{}},
	{names: "daemonize", style: args.Leading, flags: "-c= -e= -E= -o= -p= -u= -l=", does: wraps{dir: "-c", set: "-E"}},
	{names: "taskpolicy timelimit", style: args.Leading, flags: "-c= -d= -g= -t= -T= -s= -S= -l= -p=", does: wraps{}},
	{names: "mpirun mpiexec", style: args.Leading | args.Whole, flags: "-n|-np= -H|-host= -hostfile= -x= -map-by= -bind-to= -mca==", does: wraps{}},
	{names: "rlwrap", style: args.Leading, flags: "-C= -f= -H= -l= -P= -S= -s= -z=", does: wraps{}},
	{names: "proxychains proxychains4 torsocks", style: args.Leading, flags: "-f= -u|--user= -p|--pass= -a|--address= -P|--port=", does: wraps{}},
	{names: "retry", style: args.Leading, flags: "-t|--times|--tries= -d|--delay= -s|--sleep= -u|--until= -w|--while= -n=", does: wraps{}},
	{names: "xvfb-run", style: args.Leading, does: wraps{},
		flags: "-e|--error-file= -f|--auth-file= -n|--server-num= -p|--xauth-protocol= -s|--server-args= -w|--wait="},
	{names: "strace ltrace dtruss", style: args.Leading, does: wraps{set: "-E"},
		flags: "-e= -o|--output= -p|--attach= -s|--string-limit= -u|--user= -E|--env= -P|--trace-path= -a= -b= -I= -O= -S= -X= -U="},
	{names: "perf", subs: []program{{names: "stat record trace", style: args.Leading, does: wraps{},
		flags: "-e|--event= -o|--output= -p|--pid= -r|--repeat= -F|--freq= -C|--cpu= -c|--count= -x= -I= --call-graph="}}},
	{names: "nyc c8", style: args.Leading, does: wraps{},
		flags: "-r|--reporter= -x|--exclude= -n|--include= -i|--require= -o|--reports-dir|--report-dir= --lines= --branches= --functions= --statements="},
	// Most of its subcommands are named after the program that they run. Its env masks secret values.
	{names: "rtk", style: args.Leading, does: wraps{}, subs: []program{
		{names: "proxy", style: args.Leading, does: wraps{}},
		{names: "run err test summary", style: args.Leading, flags: "-c=", does: wraps{joined: true, line: "-c"}},
		{names: "read", flags: "-l|--level= -m|--max-lines= --tail-lines=", does: wraps{program: "cat"}},
		{names: "env"},
	}},

	{names: "chroot arch-chroot", style: args.Leading, flags: "--userspec= --groups= -u= -g= -G=", does: fn(changeRoot)},
	{names: "unshare", style: args.Leading, flags: "-R|--root= -w|--wd= -S|--setuid= -G|--setgid= --propagation= --setgroups= --map-user= --map-group=",
		dryRun: "--version", does: wraps{dir: "-w", opensShell: true}},
	{names: "nsenter", style: args.Leading, flags: "-t|--target= -S|--setuid= -G|--setgid= -W|--wdns=", dryRun: "--version", does: wraps{opensShell: true}},
	{names: "sandbox-exec", style: args.Leading, flags: "-f= -n= -p= -D=", does: wraps{}},
	{names: "bwrap", style: args.Leading, does: wraps{dir: "--chdir"},
		flags: "--bind|--bind-try|--ro-bind|--ro-bind-try|--dev-bind|--dev-bind-try|--symlink|--setenv|--file|--bind-data|--ro-bind-data|--chmod== " +
			"--chdir= --proc|--dev|--tmpfs|--dir|--unsetenv|--uid|--gid|--hostname|--cap-add|--cap-drop|--remount-ro|--perms|--size|--seccomp="},
	{names: "systemd-run", style: args.Leading, does: wraps{dir: "--working-directory", set: "-E"},
		flags: "-u|--unit= -p|--property= -E|--setenv= -M|--machine= -H|--host= --working-directory= --description= --slice= --uid= --gid= --nice= " +
			"--service-type= --on-active= --on-boot= --on-calendar= --on-unit-active= --timer-property="},
	{names: "flock", style: args.Leading, flags: "-c|--command= -w|--wait|--timeout= -E|--conflict-exit-code=", does: wraps{skip: 1, line: "-c"}},
	{names: "script", style: args.Leading, does: wraps{skip: 1, line: "-c", opensShell: true}, dryRun: "--version",
		flags: "-c|--command= -E|--echo= -B|--log-io= -I|--log-in= -O|--log-out= -T|--log-timing= -m|--logging-format= -o|--output-limit="},

	{names: "watch viddy", style: getoptLeading, flags: "-n|--interval= -q|--equexit= -x|--exec -d|--differences=?", does: wraps{joined: true, direct: "-x"}},
	{names: "watchexec", style: args.Leading, does: wraps{joined: true, direct: "-n", dir: "--workdir", set: "-E"},
		flags: "-w|--watch= -W= -e|--exts= -f|--filter= -i|--ignore= -d|--debounce= -s|--signal= -E|--env= -o|--on-busy-update= --shell= --workdir= " +
			"--stop-signal= --stop-timeout= --delay-run= --project-origin="},
	{names: "entr", style: args.Leading, does: wraps{viaShell: "-s"}},
	{names: "nodemon", flags: "-x|--exec= -w|--watch= -e|--ext= -i|--ignore= -d|--delay= -r|--require= --config= --signal=", does: when{
		{"-x", fn(runExecFlag)}, {"*", wraps{program: "node"}},
	}},
	{names: "hyperfine", does: runsLines("-p -s -c -C --reference"),
		flags: "-p|--prepare= -s|--setup= -c|--cleanup= -C|--conclude= --reference= -w|--warmup= -m|--min-runs= -M|--max-runs= -r|--runs= -S|--shell= " +
			"-n|--command-name= -L|--parameter-list== -P|--parameter-scan== -u|--time-unit= --style= --sort= --output= --input= " +
			"--export-json= --export-csv= --export-markdown= --export-asciidoc="},
	{names: "concurrently conc", does: fn(runConcurrently),
		flags: "-n|--names= -c|--prefix-colors= -p|--prefix= -l|--prefix-length= -m|--max-processes= -s|--success= -t|--timestamp-format= " +
			"--name-separator= --restart-tries= --restart-after= --hide= --kill-signal= --teardown= --default-input-target="},
	{names: "tmux tmate byobu", style: args.Leading, flags: "-c= -f= -L= -S= -T=", dryRun: "-V", does: fn(runTmux)},
	{names: "screen", does: fn(runScreen)},
	{names: "zellij", flags: "-s|--session=", subs: []program{
		{names: "run r", flags: "--cwd= -n|--name= -d|--direction=", does: wraps{dashed: true, dir: "--cwd"}},
		{names: "action", subs: []program{{names: "write-chars", does: fn(typeOperands)}}},
	}},
	{names: "xargs gxargs", style: getoptLeading, dryRun: "--version", does: fn(runXargs),
		flags: "-0|--null -a|--arg-file= -d|--delimiter= -E= -e|--eof=? -I= -J= -i|--replace=? -L= -l|--max-lines=? -n|--max-args= -P|--max-procs= " +
			"-s|--max-chars= -R= -S= -r|--no-run-if-empty --process-slot-var="},
	{names: "parallel", style: args.Leading, dryRun: "--dry-run --version", does: fn(runParallel),
		flags: "-0|--null -a|--arg-file= -d|--delimiter= -I= -j|--jobs|-P|--max-procs= -n|--max-args= -N= -L= -q|--quote -C|--colsep= -S|--sshlogin= " +
			"--dry-run|--dryrun --pipe|--spreadstdin --joblog= --results= --halt= --delay= --timeout= --retries= --tagstring= --workdir|--wd= " +
			"--env= --block= --load= --memfree= --tmpdir= --header="},
}

func runSu(c *command) {
	s, operands := c.inner(), c.Operands
	if c.Has("-u") {
		s.Exec(operands...)
		return
	}
	if c.Operand(0) == "-" {
		operands = operands[1:]
	}
	if c.Operand(0) == "-" || c.Has("-l") {
		s = s.In(s.HomeDir())
	}
	forShell := operands[min(1, len(operands)):]
	if c.Has("-c") {
		s.Shell(c.Value("-c"), forShell...)
		return
	}
	s.Exec(append([]string{"sh"}, forShell...)...)
}

func runExecFlag(c *command) { c.inner().Shell(c.Value("-x") + word.QuoteAll(c.Operands)) }

func runConcurrently(c *command) {
	for _, line := range slices.Concat(c.Operands, c.Values("--teardown")) {
		if tool, script, short := strings.Cut(line, ":"); short && word.In(tool, "npm yarn pnpm bun") {
			c.inner().Exec("run-p", strings.ReplaceAll(script, "*", "**"))
		} else {
			c.inner().Shell(line)
		}
	}
}
