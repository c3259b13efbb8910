package doctor

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"guard/hook/internal/account"
	"guard/hook/internal/policy"
	"guard/internal/fspath"
)

// checkPolicies checks the files that hold in the working directory, and those further down in the project.
func checkPolicies(user account.Account, project string) Checkup {
	c, top := Checkup{Subject: "Policy"}, fspath.From(project)
	here, _ := os.Getwd() // It has just been found.
	folders := []string{fspath.From(here)}
	if !user.IsHome(project) {
		folders = append(folders, policy.NewFinder(user.Disk).Under(top)...)
	}
	files, problems := []string{"the default rules"}, []string(nil)
	for _, folder := range folders {
		policies, err := policy.ReadAt(user, top, folder, "")
		if err != nil {
			problems = addNew(problems, err.Error())
			continue
		}
		for _, file := range policies.Files {
			if file.Text != nil {
				files = addNew(files, user.Short(file.Path)+trustMark(&policies, file.Path))
			}
		}
		for _, line := range policies.Ignored() {
			note := fmt.Sprintf("%s: %s %q is ignored: %s", user.Short(line.Source()), line.Key, line.Value, line.Ignored)
			c.Notes = addNew(c.Notes, note)
		}
	}
	for _, problem := range problems {
		c = c.with(problem, "Every call that it covers is denied until you mend that file. Check it with: guard policy")
	}
	c.State = strings.Join(files, ", ")
	return c
}

func trustMark(p *policy.Policies, file string) string {
	if lines, _ := p.Loosening(file); lines != nil && lines[0].Trusted {
		return " (trusted)"
	}
	return ""
}

func addNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
