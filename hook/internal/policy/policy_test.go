package policy

import (
	"regexp"
	"testing"

	"guard/capability"
)

func TestStartersHoldWithEveryLineSwitchedOn(t *testing.T) {
	for layer, starter := range map[capability.Layer]string{capability.UserLayer: userStarter, capability.ProjectLayer: projectStarter} {
		text := regexp.MustCompile(`(?m)^# (\[|\S+ = )`).ReplaceAllString(starter, "$1")
		policy, err := capability.NewPolicy(capability.PolicyFile{Layer: layer, Text: []byte(text)})
		if err != nil || len(policy.Lines()) < 5 || len(policy.Ignored()) > 0 {
			t.Errorf("%s: got %d lines, ignored %v, %v", layer, len(policy.Lines()), policy.Ignored(), err)
		}
	}
}
