package selfguard_test

import (
	"fmt"

	"guard/capability"
	"guard/selfguard"
)

func Example() {
	protection := selfguard.Protection{
		Paths: func(string) []selfguard.Path {
			return []selfguard.Path{{Path: "/home/dev/.local/bin/guard", Name: "guard's binary"}}
		},
		IsGuard: func(file string) bool { return file == "/home/dev/.local/bin/guard" },
		Start:   func(selfguard.Start) selfguard.Harm { return selfguard.Harm{} },
	}
	effects := []capability.Effect{{
		Capability: capability.FileMove, Step: "mv", Recursive: true,
		Target: capability.Target{Path: "/home/dev/.local", Name: "~/.local", Place: capability.Home},
	}}
	for _, finding := range selfguard.Findings(effects, protection) {
		fmt.Println(finding.Verdict, finding.Rule, finding.Message)
	}
	// Output: deny self.files mv would move away ~/.local, which holds guard's binary.
}
