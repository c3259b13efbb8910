package windows

import (
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// systemCmdlet knows the cmdlets that change the machine or a cloud, or give out a secret.
func systemCmdlet(name string) (parameters string, does func(*use) []value) {
	switch name {
	case "get-process":
		return "name|id@", getProcess
	case "stop-process":
		return "id@ name|processname=", stopProcess
	case "set-itemproperty", "new-itemproperty", "remove-itemproperty", "clear-itemproperty", "set-item":
		return pathParameter + "name@ value@", setProperty
	case "set-netfirewallprofile", "set-service", "set-mppreference":
		return "name@", switchOff
	case "get-secret", "get-azkeyvaultsecret", "get-azaccesstoken", "get-azstorageaccountkey", "get-secsecretvalue",
		"get-storedcredential":
		return "asplaintext", getSecret
	case "remove-azcontext", "remove-azenvironment":
		return "", unknownCmdlet
	case "remove-ciminstance", "remove-wmiobject":
		return "", removeInstance
	}
	for _, row := range [...]struct {
		names      string
		capability capability.Capability
		action     string
	}{
		{"format-volume clear-disk initialize-disk remove-partition remove-virtualdisk", capability.DiskOverwrite,
			"erase the disk"},
		{"stop-computer restart-computer", capability.SystemDisrupt, "shut the machine down"},
		{"stop-service remove-service suspend-service", capability.SystemDisrupt, "stop the service"},
		{"remove-localuser disable-localuser remove-localgroup* remove-ad*", capability.SystemDisrupt,
			"remove the account"},
		{"remove-netfirewallrule disable-netfirewallrule", capability.SystemDisrupt, "remove the firewall rule"},
		{"disable-netadapter remove-netipaddress disable-pnpdevice", capability.SystemDisrupt,
			"take away the device or address"},
		{"clear-eventlog remove-eventlog", capability.SystemDisrupt, "delete the system's log"},
		{"unregister-scheduledtask", capability.SystemDisrupt, "remove the scheduled task"},
		{"disable-bitlocker disable-computerrestore", capability.SystemDisrupt, "switch off the protection of"},
		{"register-scheduledtask set-scheduledtask register-scheduledjob new-service", capability.RunLater,
			"set up code to run later as"},
		{"remove-az* remove-s3* remove-ec2* remove-rds* remove-ddb* remove-mg* remove-vm " +
			"remove-vmsnapshot remove-mailbox remove-dnsserver*",
			capability.InfraDestroy, "delete the resource"},
		{"remove-dbadatabase remove-sqldatabase", capability.DataDestroy, "drop the database"},
		{"clear-recyclebin", capability.DataDestroy, "empty the recycle bin"},
		{"publish-module publish-script publish-psresource", capability.PackagePublish, "publish"},
	} {
		if word.MatchAny(row.names, name) {
			const parameters = "name|driveletter|number|disknumber|taskname|identity|displayname@ removedata removeoem"
			return parameters, func(u *use) []value {
				u.Affect(row.capability, u.text("name"), strings.TrimSpace(row.action+" "+u.text("name")))
				return nil
			}
		}
	}
	return "", nil
}

func getProcess(u *use) []value {
	if u.has("name") && u.text("name") != "*" {
		return []value{unknown}
	}
	return []value{textOf(u.EveryProcess())}
}

func stopProcess(u *use) []value {
	for _, name := range u.texts("name") {
		KillNamed(u.Step, name)
	}
	if ids := u.session.join(u.operands("id"), " "); u.IsEveryProcess(ids) {
		KillNamed(u.Step, "*")
	}
	return nil
}

// KillNamed ends the processes of a program, which may be a pattern.
func KillNamed(s *scene.Step, program string) {
	switch name := strings.TrimSuffix(strings.ToLower(word.Plain(program)), ".exe"); {
	case name == "*", name == "*.*":
		s.Affect(capability.SystemDisrupt, "", "kill every process that it may")
	case word.In(name, "csrss wininit winlogon lsass services smss svchost"):
		s.Affect(capability.SystemDisrupt, name, "kill "+name+", on which Windows depends")
	}
}

func isRegistry(drive string) bool {
	return strings.HasPrefix(drive, "hk") || strings.HasSuffix(drive, "registry")
}

func setProperty(u *use) []value {
	u.rest = nil
	return u.eachPath(func(item value) value {
		if drive, rest := provider(item); drive == "env" {
			u.session.setenv(rest, u.session.collect(append(u.values["name"].spread(), u.values["value"].spread()...)))
		} else if isRegistry(drive) {
			ChangeRegistry(u.Step, item.text, false)
		}
		return value{}
	})
}

// ChangeRegistry changes or deletes a key. The user's own settings may change, unless they decide what runs later.
func ChangeRegistry(s *scene.Step, key string, deletes bool) {
	lower := strings.ToLower(strings.ReplaceAll(key, "/", `\`)) + `\`
	runsLater := false
	for _, part := range [...]string{`\run\`, `\runonce\`, `\winlogon\`, `\environment\`, `\command processor\`,
		`\image file execution options\`} {
		runsLater = runsLater || strings.Contains(lower, part)
	}
	switch {
	case deletes:
		s.Affect(capability.SystemDisrupt, key, "delete "+key+" from the registry")
	case runsLater:
		s.Affect(capability.RunLater, key, "change "+key+", which decides what runs later")
	case !strings.Contains(lower, "hkcu") && !strings.Contains(lower, "hkey_current_user"):
		s.Affect(capability.SystemDisrupt, key, "change "+key+" in the machine's registry")
	}
}

// KeepVariable sets an environment variable for all later programs, as a line in a shell's start-up file would.
func KeepVariable(s *scene.Step, name string) {
	s.Affect(capability.RunLater, name, "replace the variable "+name+" for every later program")
}

func switchOff(u *use) []value {
	words := strings.ToLower(u.session.join(u.words(), " "))
	says := func(text string) bool { return strings.Contains(words, text) }
	disables := says("-disable") && says("true") || says(" disabled")
	if disables || says("-enabled") && says("false") {
		u.Affect(capability.SystemDisrupt, u.text("name"), "switch off a service or a protection of the machine")
	}
	return nil
}

// getSecret knows that a vault gives a SecureString, which shows nothing, unless it is asked for text.
func getSecret(u *use) []value {
	if word.In(u.name, "get-secret get-azkeyvaultsecret get-storedcredential") && !u.on("asplaintext") {
		return []value{textOf(u.DeriveHidden(u.SecretOutput()))}
	}
	return []value{textOf(u.SecretOutput())}
}

func removeInstance(u *use) []value {
	u.Affect(capability.SystemDisrupt, "", "remove a part of the system, such as a user's profile or a restore point")
	return nil
}
