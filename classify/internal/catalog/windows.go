package catalog

import (
	"strings"

	"guard/capability"
	"guard/classify/internal/lang/windows"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

var windowsPrograms = []program{
	{names: "pwsh powershell pwsh-preview", does: fn(runPowerShell)},
	{names: "cmd", does: fn(runCmd)},
	{names: "format format.com", does: fn(formatDrive)},
	{names: "diskpart", does: fn(runDiskpart)},
	{names: "robocopy", does: fn(runRobocopy)},
	{names: "xcopy", does: fn(runXcopy)},
	{names: "forfiles", does: fn(runForfiles)},
	{names: "sdelete", does: fn(runSdelete)},
	{names: "icacls cacls takeown", does: fn(changeRights)},
	{names: "findstr", does: fn(runFindstr)},
	{names: "certutil", does: fn(runCertutil)},
	{names: "taskkill", does: fn(runTaskkill)},
	{names: "reg", does: fn(runReg)},
	{names: "setx", does: fn(runSetx)},
	{names: "vssadmin wbadmin", does: when{{"delete|resize", destroys("delete the machine's backups")}}},
	{names: "wmic", does: when{
		{"shadowcopy delete, shadowcopy ... delete", destroys("delete the machine's backups")},
		{"useraccount ... delete", changesAccount},
	}},
	{names: "sc", does: when{{"stop|delete, config ... disabled", stopsService}, {"create", schedules("install a service")}}},
	{names: "net", does: when{{"stop", stopsService}, {"user|localgroup ... /delete|/del|//delete", changesAccount}}},
	{names: "netsh", does: when{
		{"advfirewall reset, advfirewall ... off|delete", opensFirewall}, {"wlan show ... key=clear", revealsSecret{}},
	}},
	{names: "wevtutil", does: when{{"cl|clear-log", disrupts("delete the system's logs")}}},
	{names: "bcdedit", does: when{{"/delete|/deletevalue|/set|/import", breaksBoot}}},
	{names: "schtasks", does: when{
		{"/create|//create|/change|//change", schedules("schedule a task")},
		{"/delete|//delete", disrupts("remove a scheduled task")},
	}},
}

// runPowerShell parses its own flags, since they ignore letter case and may be cut to any prefix.
func runPowerShell(c *command) {
	const valued = "-executionpolicy -ep -windowstyle -workingdirectory -wd -inputformat -outputformat -configurationname " +
		"-settingsfile -version"
	s, argv := c.inner(), c.argv
	for ; len(argv) > 1 && word.MatchAny("-* /c /command", strings.ToLower(argv[0])); argv = argv[1:] {
		flag := "-" + strings.ToLower(strings.TrimLeft(argv[0], "-/"))
		if runPowerShellFlag(s, flag, argv[1:]) {
			return
		}
		if !windows.Abbreviates(flag, valued) {
			continue
		}
		if argv = argv[1:]; flag == "-wd" || strings.HasPrefix(flag, "-wo") {
			s = s.In(windows.Path(s, argv[0]))
		}
	}
	runPowerShellOperands(s, argv)
}

// runPowerShellFlag follows a flag that says what to run, and reports whether it is one.
func runPowerShellFlag(s *scene.Step, flag string, rest []string) bool {
	switch {
	case windows.Abbreviates(flag, "-commandwithargs"), flag == "-cwa":
		if rest[0] == "-" {
			rest = []string{s.Stdin}
		}
		windows.PowerShell(s, strings.Join(rest, " "))
	case windows.Abbreviates(flag, "-file"):
		windows.PowerShellFile(s, rest[0], rest[1:]...)
	case windows.Abbreviates(flag, "-encodedcommand"), flag == "-ec":
		decoded := func() (string, bool) { return windows.Decode(s.Resolve(rest[0])), true }
		windows.PowerShell(s, s.Lazy(decoded, rest[0], s.Data(capability.Origin{Kind: capability.Decoded, Source: "base64"})))
	default:
		return false
	}
	return true
}

func runPowerShellOperands(s *scene.Step, argv []string) {
	switch first := strings.ToLower(slice.At(argv, 0)); {
	case strings.HasSuffix(first, ".ps1"):
		windows.PowerShellFile(s, argv[0], argv[1:]...)
	case first != "" && first[0] != '-':
		windows.PowerShell(s, strings.Join(argv, " "))
	case word.In(first, "-v -version --version -h -help -?"):
	case s.Fed:
		windows.PowerShell(s.Feed(""), s.Stdin)
	default:
		s.Interactive()
	}
}

func runCmd(c *command) {
	delayed := false
	for i, arg := range c.argv {
		flag := asSwitch(arg)
		delayed = delayed || word.In(flag, "/v /v:on")
		if !word.In(flag, "/c /k /r") {
			continue
		}
		words := append([]string{}, c.argv[i+1:]...)
		for j, w := range words {
			// cmd strips the quotes from a first word that is not a program's path, so "rd /s \" lets a bare backslash loose.
			keepsQuotes := j > 0 || word.MatchAny("*.exe *.bat *.cmd", strings.ToLower(w)) && !strings.Contains(w, " /")
			needsQuotes := strings.Contains(w, " ") && !strings.Contains(w, `"`)
			if len(words) > 1 && needsQuotes && keepsQuotes {
				words[j] = `"` + w + `"`
			} else if len(w) == len("//s") {
				words[j] = strings.Replace(w, "//", "/", 1)
			}
		}
		windows.Cmd(c.inner(), withoutOuterQuotes(strings.Join(words, " ")), delayed)
		return
	}
	if c.Fed {
		windows.Cmd(c.inner().Feed(""), c.Stdin, delayed)
	} else {
		c.Interactive()
	}
}

// withoutOuterQuotes drops the pair around a whole line, which is left where the line was given as one text.
func withoutOuterQuotes(line string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(line, `"`), `"`)
	end := strings.LastIndexByte(line, '"')
	if end < 1 || line[0] != '"' || word.MatchAny("*.exe *.bat *.cmd", strings.ToLower(first)) {
		return line
	}
	return line[1:end] + line[end+1:]
}
