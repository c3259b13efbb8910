package git

import (
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// programSettings are the git settings whose value is a program, or more settings.
const programSettings = "core.fsmonitor core.hookspath core.sshcommand core.editor core.pager core.askpass core.gitproxy " +
	"core.alternaterefscommand sequence.editor diff.external diff.*.command diff.*.textconv filter.*.clean filter.*.smudge " +
	"filter.*.process merge.*.driver mergetool.*.cmd difftool.*.cmd credential.helper credential.*.helper gpg.program gpg.*.program " +
	"pager.* interactive.difffilter remote.*.uploadpack remote.*.receivepack uploadpack.packobjectshook include.path includeif.*.path " +
	"init.templatedir hook.*.command"

func namesProgram(key, value string) bool {
	if strings.HasPrefix(key, "alias.") {
		return strings.HasPrefix(value, "!")
	}
	return value != "" && word.MatchAny(programSettings, key) && !word.In(value, "true false : cat store cache osxkeychain manager /dev/null")
}

// Config may name a program or a remote.
func Config(c *Command) {
	operands := c.Operands
	if c.Operand(0) == "set" {
		operands = c.From(1)
	}
	if len(operands) < 2 || c.Has("--get --get-all --get-regexp --unset --unset-all --rename-section") || !strings.Contains(operands[0], ".") {
		c.PrintUnknown()
		return
	}
	key, value := world.ConfigKey(operands[0]), operands[1]
	stateOf(c.Step).settings[key] = value
	t := openTree(c)
	switch {
	case namesProgram(key, value) && (c.Has("--global --system -f") || t.matters()):
		c.Emit(capability.Effect{
			Capability: capability.RunLater, Target: capability.Target{Name: key}, Parts: []string{c.Display(key)},
			Action: "make git run a program later, through " + key,
		})
	case word.MatchAny("remote.*.url remote.*.pushurl", key):
		addRemote(c, key[len("remote."):max(len("remote."), strings.LastIndexByte(key, '.'))], value)
	}
}
