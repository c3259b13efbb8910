//go:build release && linux

package releasetest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	check(t, err)
	return string(data)
}

// artifacts lists the files in dist/ that match, of which there must be some.
func artifacts(t *testing.T, pattern string) []string {
	t.Helper()
	dist, err := filepath.Abs("../../dist")
	check(t, err)
	files, _ := filepath.Glob(filepath.Join(dist, pattern))
	if len(files) == 0 {
		t.Fatalf("dist/ has no %s; run: goreleaser release --snapshot --clean", pattern)
	}
	return files
}

func artifact(t *testing.T, pattern string) string { return artifacts(t, pattern)[0] }

// selector is the npm package that selects among the others. Its name sorts before theirs.
func selector(t *testing.T) string { return artifact(t, "guard-npm_*.tgz") }

// user has a throwaway home, with npm's global folder in it.
type user struct {
	t    *testing.T
	home string
	env  []string
}

func newUser(t *testing.T) *user {
	home := t.TempDir()
	return &user{t, home, []string{
		"HOME=" + home, "PATH=" + home + "/npm/bin:" + os.Getenv("PATH"), "npm_config_prefix=" + home + "/npm",
		"npm_config_audit=false", "npm_config_update_notifier=false",
	}}
}

func (u *user) try(input string, words ...string) (output string, code int) {
	run := exec.Command("env", words...) // It looks at the user's PATH.
	run.Dir, run.Env, run.Stdin = u.home, u.env, strings.NewReader(input)
	data, _ := run.CombinedOutput()
	return string(data), run.ProcessState.ExitCode()
}

func (u *user) run(words ...string) string {
	u.t.Helper()
	output, code := u.try("", words...)
	if code != 0 {
		u.t.Fatalf("%v: exit %d:\n%s", words, code, output)
	}
	return output
}

// useRegistry serves every npm package in dist/ on loopback, and returns the selector's name.
func (u *user) useRegistry() (name string) {
	routes := http.NewServeMux()
	server := httptest.NewServer(routes)
	u.t.Cleanup(server.Close)
	u.env = append(u.env, "npm_config_registry="+server.URL)
	packages := map[string]any{}
	for _, tarball := range artifacts(u.t, "guard-npm_*.tgz") {
		var manifest map[string]any
		check(u.t, json.Unmarshal([]byte(u.run("tar", "-xOf", tarball, "package/package.json")), &manifest))
		address, version := "/tarballs/"+filepath.Base(tarball), manifest["version"].(string)
		routes.HandleFunc(address, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, tarball) })
		manifest["dist"] = map[string]string{"tarball": server.URL + address}
		packages["/"+manifest["name"].(string)] = map[string]any{
			"name": manifest["name"], "dist-tags": map[string]string{"latest": version},
			"versions": map[string]any{version: manifest},
		}
		if tarball == selector(u.t) {
			name = manifest["name"].(string)
		}
	}
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		_ = json.NewEncoder(w).Encode(packages[r.URL.Path])
	})
	return name
}

// expectProtection runs Claude Code's entry, which must start this native binary, as the host would.
func (u *user) expectProtection(binary string) {
	u.t.Helper()
	var settings struct {
		Hooks map[string][]struct {
			Hooks []struct {
				Command string
				Args    []string
			}
		}
	}
	check(u.t, json.Unmarshal([]byte(read(u.t, filepath.Join(u.home, ".claude/settings.json"))), &settings))
	entry := settings.Hooks["PreToolUse"][0].Hooks[0]
	words := []string{"sh", "-c", entry.Command}
	if entry.Args != nil {
		words = append([]string{entry.Command}, entry.Args...)
	}
	if !strings.Contains(strings.Join(words, " "), strings.TrimPrefix(binary, u.home+"/")) {
		u.t.Errorf("the entry %q does not start %s", words, binary)
	}
	if !strings.HasPrefix(read(u.t, binary), "\x7fELF") {
		u.t.Errorf("%s is no native binary", binary)
	}
	judge := func(command string) (string, int) {
		const payload = `{"hook_event_name":"PreToolUse","session_id":"s","cwd":%q,` +
			`"tool_name":"Bash","tool_input":{"command":%q}}`
		return u.try(fmt.Sprintf(payload, u.t.TempDir(), command), words...)
	}
	if answer, code := judge("ls"); answer != "" || code != 0 {
		u.t.Errorf("ls: got exit %d and %q", code, answer)
	}
	stops := map[string]string{"rm -rf ~": "[fs.", "rm " + binary: "[self.", "guard disconnect": "[self."}
	for command, rule := range stops {
		if answer, _ := judge(command); !strings.Contains(answer, rule) {
			u.t.Errorf("%s: got %q", command, answer)
		}
	}
	u.run(binary, "doctor")
}
