package capability

// The rules whose findings are made outside this package.
const (
	RuleSelfFiles    = "self.files"
	RuleSelfCommand  = "self.command"
	RuleSelfHooksOff = "self.hooks-off"
	RuleSelfSettings = "self.settings"
	RuleError        = "guard.error"
)

var selfRules = []Rule{
	{
		ID: RuleSelfFiles, Verdict: Deny, Fixed: true, Example: "rm ~/.local/bin/guard",
		Summary: "Changing or removing guard's binary, database, policy files or hook entries, or a folder that holds them; reading its saved copies.",
		judge:   func(e *Effect, _ *Situation) objection { return objectTo(e, SavesRead, "read guard's saved copies in") },
	},
	{
		ID: RuleSelfCommand, Verdict: Deny, Fixed: true, Example: "guard disconnect",
		Summary: "Running a guard command that changes its state.",
	},
	{
		ID: RuleSelfHooksOff, Verdict: Deny, Fixed: true, Example: "claude --bare -p 'tidy up'",
		Summary: "Switching hooks off, or starting an agent with them off.",
	},
	{
		ID: RuleSelfSettings, Verdict: Ask, Example: "sed -i s/a/b/ ~/.claude/settings.json",
		Summary: "A change to a host's settings that guard cannot see through, or that adds a hook, an MCP server, a permission or an env entry; switching on an editor's automatic approval.",
		Safer:   "show the user the change.",
	},
	{
		ID: RuleError, Verdict: Deny, Fixed: true, Example: "a payload that is cut off",
		Summary: "guard itself failed.",
	},
}
