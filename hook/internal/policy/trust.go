package policy

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/internal/fspath"
	"guard/internal/hint"
	"guard/internal/home"
	"guard/internal/limit"
	"guard/internal/textfile"
	"guard/internal/world"
)

// Trusted is a project's policy file, and those of its lines that loosen.
type Trusted struct {
	File  string
	Lines []capability.PolicyLine
}

// Trust accepts the loosening lines of a project's policy as they now read, or with remove ends that. The
// file is the one named, or else the nearest with such lines at or above the folder named or the working directory.
func Trust(named string, remove bool) (Trusted, error) {
	if err := account.RequirePerson("trust"); err != nil {
		return Trusted{}, err
	}
	user, _, err := account.Here()
	if err != nil {
		return Trusted{}, err
	}
	folders, err := candidates(user, named)
	if err != nil {
		return Trusted{}, err
	}
	for _, folder := range slices.Backward(folders) {
		t, record := Trusted{File: projectPolicy(folder)}, trustRecord(user, folder)
		if remove {
			if err := os.Remove(record); !errors.Is(err, fs.ErrNotExist) {
				return t, err
			}
			continue
		}
		policies, err := ReadAt(user, "", folder, "")
		if err != nil {
			return t, err
		}
		if lines, digest := policies.Loosening(t.File); lines != nil {
			if err := writeRecord(record, digest+"\n"+t.File+"\n"); err != nil {
				return t, err
			}
			policies, err = ReadAt(user, "", folder, "")
			t.Lines, _ = policies.Loosening(t.File)
			return t, err
		}
	}
	if remove {
		return Trusted{}, hint.New("no policy is trusted there", "See what holds with: guard policy")
	}
	return Trusted{File: projectPolicy(folders[len(folders)-1])}, nil
}

// candidates lists the folders whose policy a person may mean, the likeliest last.
func candidates(user account.Account, named string) ([]string, error) {
	native, err := filepath.Abs(cmp.Or(named, "."))
	if err != nil {
		return nil, err
	}
	dir, isFile := fspath.From(native), filepath.Base(native) == home.ProjectPolicy
	if isFile {
		dir = path.Dir(dir)
	}
	dir = user.Disk.Spelling(user.Disk.Resolve(dir))
	folders := NewFinder(user.Disk).Over(dir)
	if isFile {
		folders = slices.DeleteFunc(folders, func(folder string) bool { return folder != dir })
	}
	if len(folders) == 0 || user.Disk.Kind(dir) != world.Dir {
		return nil, hint.New(fmt.Sprintf("no %s holds in %s", home.ProjectPolicy, native),
			"Run this in the project, or name the file or its folder.")
	}
	return folders, nil
}

// trustRecord is the file that holds what was accepted for a folder. All worktrees of a repository share it.
func trustRecord(user account.Account, folder string) string {
	if repo := user.Disk.Repo(folder); repo != nil {
		folder = repo.Main() + strings.TrimPrefix(folder, repo.Top)
	}
	return filepath.Join(user.State, "trusted", fmt.Sprintf("%.16x", sha256.Sum256([]byte(folder))))
}

// accepted returns the digest in a folder's record. What cannot be read is not trusted.
func accepted(user account.Account, folder string) string {
	text, _, _ := textfile.Read(trustRecord(user, folder), limit.PolicyBytes)
	digest, _, _ := strings.Cut(text, "\n")
	return digest
}

func writeRecord(record, text string) error {
	if err := os.MkdirAll(filepath.Dir(record), 0o700); err != nil {
		return err
	}
	return textfile.Replace(record, func(draft *os.File) error {
		_, err := draft.WriteString(text)
		return err
	})
}
