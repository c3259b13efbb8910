package classify_test

import (
	"fmt"

	"guard/capability"
	"guard/classify"
)

func ExampleSession_Classify() {
	session := classify.Open(classify.Setting{
		Home: "/nowhere/dev", Start: "/nowhere/dev/project", Getenv: func(string) string { return "" }, Facts: &capability.FactSet{},
	})
	result, err := session.Classify(classify.Call{Kind: classify.Shell, Text: `sh -c 'cd .. && rm -rf "$PWD"'`})
	if err != nil {
		fmt.Println(err)
	}
	for _, e := range result.Effects {
		if e.Capability == capability.FileDelete {
			fmt.Println(e.Trail, e.Step, e.Capability, e.Target.Path, e.Target.Role)
		}
	}
	// Output: [sh] rm fs.delete /nowhere/dev vital
}
