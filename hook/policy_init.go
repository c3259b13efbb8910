package hook

import (
	_ "embed" // for the starting policy
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"guard/internal/home"
)

var (
	//go:embed starter/policy.toml
	userStarter string
	//go:embed starter/project.toml
	projectStarter string
)

// InitPolicy writes a commented start for the user's policy, or for that of the project around
// the working directory. It returns the path, and never replaces a file.
func InitPolicy(forProject bool) (string, error) {
	if err := RequirePerson("policy init"); err != nil {
		return "", err
	}
	m, err := findMachine(home.Folders{})
	if err != nil {
		return "", err
	}
	path, text := m.folders.Policy(), userStarter
	if forProject {
		project, err := m.currentProject()
		if err != nil {
			return "", err
		}
		path, text = projectPolicy(project), projectStarter
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return "", &objection{cause: path + " already exists, and was left as it is", next: "Edit it, and check the result with: guard policy"}
	}
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(text)
	return path, errors.Join(err, file.Close())
}
