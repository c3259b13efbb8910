package doctor

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/policy"
	"guard/hook/internal/settings"
	"guard/internal/fspath"
)

const deniedUntilMended = "Every call that it covers is denied until you mend that file. Check it with: guard policy"

// checkPolicies checks the files that hold in the working directory, and those further down in the project.
func checkPolicies(user account.Account, project string) []Checkup {
	c, top := Checkup{Subject: "Policy"}, fspath.From(project)
	here, _ := os.Getwd() // It has just been found.
	folders := []string{fspath.From(here)}
	if !user.IsHome(project) {
		folders = append(folders, policy.NewFinder(user.Disk).Under(top)...)
	}
	files := []string{"the default rules"}
	var laws []string
	var reviewer *capability.Reviewer
	for _, folder := range folders {
		policies, err := policy.ReadAt(user, top, folder, "")
		if err != nil {
			c.Faults = addNew(c.Faults, settings.Fault{Problem: err.Error(), Repair: deniedUntilMended})
			continue
		}
		for _, file := range policies.Files {
			if file.Text != nil {
				files = addNew(files, user.Short(file.Path)+trustMark(&policies, file.Path))
			}
		}
		for _, mistake := range policies.Mistakes() {
			c.Faults = addNew(c.Faults, settings.Fault{Problem: mistake.Error(), Repair: "Until you mend it, the rule does nothing."})
		}
		reviewer = policies.Reviewer()
		for _, line := range policies.Lines() {
			if line.Key == "law" {
				laws = addNew(laws, line.Value)
			}
		}
		for _, line := range policies.Ignored() {
			note := fmt.Sprintf("%s: %s %q is ignored: %s", user.Short(line.Source()), line.Key, line.Value, line.Ignored)
			c.Notes = addNew(c.Notes, note)
		}
	}
	c.State = strings.Join(files, ", ")
	return append([]Checkup{c}, checkReview(user, project, laws, reviewer)...)
}

func trustMark(p *policy.Policies, file string) string {
	if lines, _ := p.Loosening(file); lines != nil && lines[0].Trusted {
		return " (trusted)"
	}
	return ""
}

func addNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
