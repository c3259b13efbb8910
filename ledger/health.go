package ledger

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Check reports whether the database can be read, verifies and can be written. It changes nothing.
// One that does not exist yet is healthy and empty.
func Check(path string) (Verification, error) {
	l, err := OpenReadOnly(path)
	if err != nil {
		return Verification{}, err
	}
	defer l.Close()
	v, err := l.Verify("")
	for _, needed := range []string{path, filepath.Dir(path)} {
		if err == nil {
			err = explain(path, nearestWritable(needed))
		}
	}
	return v, err
}

// nearestWritable tests the path, or else the folder in which it would be created.
func nearestWritable(path string) error {
	err := writable(path)
	if errors.Is(err, fs.ErrNotExist) && path != filepath.Dir(path) {
		return nearestWritable(filepath.Dir(path))
	}
	return err
}

// Repair sets a ruined database aside, starts a new one, and returns the old one's new path.
// It leaves a sound database alone and returns "", with an error if a new file would not cure its fault.
func Repair(path string) (string, error) {
	_, err := Check(path)
	if _, broken := errors.AsType[*BrokenError](err); !broken && !hasFault(err, faultEmptied, faultDamaged, faultNewer) {
		return "", err
	}
	var aside string
	err = exclusively(path, func() (err error) {
		if aside, err = setAside(path); err != nil {
			return err
		}
		return install(path)
	})
	if err != nil {
		return aside, explain(path, err)
	}
	l, err := Open(path)
	if err != nil {
		return aside, err
	}
	err = l.Append(&Entry{Kind: kindRepair, Call: "set the old database aside as " + aside})
	return aside, errors.Join(err, l.Close())
}

func setAside(path string) (string, error) {
	stem := path + ".old-" + time.Now().Format("20060102-150405")
	aside := stem
	for n := 2; ; n++ {
		if _, err := os.Lstat(aside); err != nil {
			break
		}
		aside = fmt.Sprintf("%s-%d", stem, n)
	}
	// The log goes first: left behind without its database, it would be taken for a stale one.
	if err := os.Rename(path+walSuffix, aside+walSuffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	return aside, os.Rename(path, aside)
}
