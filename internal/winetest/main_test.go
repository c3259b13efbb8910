//go:build wine

// Package winetest runs guard's Windows build under wine, in a prefix of its own that it then deletes.
package winetest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// prefix is the folder that wine takes for a whole machine.
var prefix string

const tools = `C:\tools`

// onLinux gives a path of drive C as this machine spells it.
func onLinux(p string) string {
	return filepath.Join(prefix, "drive_c", strings.ReplaceAll(p[len("C:"):], `\`, "/"))
}

// wine returns a command with none of this machine's environment.
func wine(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = []string{
		"WINEPREFIX=" + prefix, "HOME=" + filepath.Dir(prefix), "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8",
		"WINEDEBUG=-all", "WINEDLLOVERRIDES=mshtml,winemenubuilder.exe=",
		"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off",
	}
	return cmd
}

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "guard-wine-")
	if err != nil {
		log.Fatal(err)
	}
	prefix = filepath.Join(dir, "prefix")
	code := 1
	if err = install(); err == nil {
		go serveGit()
		code = m.Run()
	} else {
		log.Print(err)
	}
	_ = wine("wineserver", "--kill").Run() // It ends the processes of this prefix alone.
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

func install() error {
	// Go needs ProcessPrng, which wine 8 has only under an older name.
	const exports = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
	definition := filepath.Join(filepath.Dir(prefix), "prng.def")
	if err := errors.Join(os.WriteFile(definition, []byte(exports), 0o600), os.Mkdir(prefix, 0o700)); err != nil {
		return err
	}
	build := func(output, source string) *exec.Cmd {
		cmd := exec.Command("go", "build", "-o", onLinux(output), source)
		cmd.Env = append(os.Environ(), "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0")
		return cmd
	}
	boot := wine("wine", "wineboot", "--init")
	boot.Env = append(boot.Env, "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=") // It would fetch Mono.
	// The server and its services must not hold a pipe of ours, or waiting for output would never end.
	for _, cmd := range []*exec.Cmd{
		wine("wineserver", "--persistent"),
		boot,
		wine("wine", "winecfg", "-v", "win10"),
		exec.Command("ld", "-m", "i386pep", "--shared", "-e", "0", definition, "-o", onLinux(`C:\windows\system32\bcryptprimitives.dll`)),
		build(tools+`\guard.exe`, "guard/cmd/guard"),
		build(tools+`\git\git.exe`, "./relay/main.go"),
		build(tools+`\hidden.exe`, "./hidden/main.go"),
	} {
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("%s: %w", cmd, err)
		}
	}
	// Drive Z would show all of this machine.
	return os.Remove(filepath.Join(prefix, "dosdevices", "z:"))
}

// serveGit answers the requests of the relay.
func serveGit() {
	for ; ; time.Sleep(2 * time.Millisecond) {
		requests, _ := filepath.Glob(onLinux(tools + `\git\*.request`))
		for _, file := range requests {
			text, _ := os.ReadFile(file)
			name := strings.TrimSuffix(file, ".request")
			err := errors.Join(os.WriteFile(file, runGit(text), 0o600), os.Rename(file, name+".answer"))
			if err != nil {
				log.Print(err)
			}
		}
	}
}

func runGit(text []byte) []byte {
	var request struct {
		Dir       string
		Args, Env []string
		Input     []byte
	}
	_ = json.Unmarshal(text, &request)
	git := exec.Command("git")
	for _, arg := range request.Args {
		if strings.HasPrefix(arg, `C:\`) {
			arg = onLinux(arg)
		}
		git.Args = append(git.Args, arg)
	}
	for _, variable := range request.Env {
		if home, ok := strings.CutPrefix(variable, "HOME="); ok {
			git.Env = append(git.Env, "HOME="+onLinux(home))
		} else if strings.HasPrefix(variable, "GIT_") {
			git.Env = append(git.Env, variable)
		}
	}
	git.Dir, git.Stdin = onLinux(request.Dir), bytes.NewReader(request.Input)
	output, _ := git.Output()
	answer, _ := json.Marshal(map[string]any{"Output": output, "Code": git.ProcessState.ExitCode()})
	return answer
}
