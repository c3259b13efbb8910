package policy

import (
	_ "embed" // for the starting policy
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify"
	"guard/hook/internal/account"
	"guard/internal/hint"
)

var (
	//go:embed starter/policy.toml
	userStarter string
	//go:embed starter/project.toml
	projectStarter string
)

// Init writes a commented start for the user's policy, or for that of the project around
// the working directory. It returns the path, and never replaces a file.
func Init(forProject bool) (string, error) {
	if err := account.RequirePerson("policy init"); err != nil {
		return "", err
	}
	user, project, err := account.Here()
	if err != nil {
		return "", err
	}
	path, text := user.Policy(), withFoundNames(userStarter, user, project)
	if forProject {
		path, text = projectPolicy(project), projectStarter
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return "", hint.New(path+" already exists, and was left as it is", "Edit it, and check the result with: guard policy")
	}
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(text)
	return path, errors.Join(err, file.Close())
}

// withFoundNames lists, above the line for production, the names that it could hold.
func withFoundNames(starter string, user account.Account, project string) string {
	const line = "# production = "
	session := classify.Open(classify.Setting{Home: user.Home, Getenv: user.Getenv, Start: project, Facts: &capability.FactSet{}})
	var found []string
	for _, place := range session.Places() {
		place.Port, place.File = "", ""
		for _, field := range place.Fields() {
			entry := fmt.Sprintf("##   %q  %s\n", *field.Name, field.Kind)
			if *field.Name != "" && capability.Known(*field.Name) && !slices.Contains(found, entry) {
				found = append(found, entry)
			}
		}
	}
	if found == nil {
		return starter
	}
	return strings.Replace(starter, line, "## Names found on this machine:\n"+strings.Join(found, "")+line, 1)
}
