package capability_test

import (
	"fmt"

	"guard/capability"
)

func ExampleDecide() {
	effects := []capability.Effect{{
		Capability: capability.FileDelete, Step: "rm", Recursive: true, Stake: capability.Unseen,
		Target: capability.Target{Name: "$TARGET_DIR/", Precision: capability.Unknown},
	}}
	decision := capability.Decide(effects, nil, capability.Situation{Facts: &capability.FactSet{}})
	fmt.Println(decision.Verdict, decision.Findings[0].Rule)
	// Output: ask fs.unknown-target
}
