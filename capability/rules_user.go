package capability

// The rules that stop nothing until a person calls for them.
const (
	ruleProtect = "policy.protect"
	ruleRefused = "feedback.bad"
)

var userRules = []Rule{
	{
		ID: ruleProtect, Verdict: Ask, OptIn: true, Example: "rm migrations/001.sql",
		Summary: "Changing a path that a policy lists under protect.",
	},
	{
		ID: ruleRefused, Verdict: Deny, OptIn: true, Example: "make deploy, after guard feedback ID bad",
		Summary: "Repeating a call that the user marked as bad.",
	},
}
