package install

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"guard/internal/textfile"

	"guard/internal/jsonc"
)

var testCommand = Command{Binary: `/opt/it's "é" $HOME\/guard`, StateDir: "/a b/state", ConfigDir: "/a&b/config"}

func newSite(t *testing.T, host string) Site {
	t.Helper()
	h, err := Lookup(host)
	check(t, err)
	return Site{Host: h, Machine: Machine{Home: t.TempDir(), Getenv: func(string) string { return "" }, StateDir: t.TempDir()}}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(text), 0o640))
}

func textOf(t *testing.T, path string) string {
	t.Helper()
	f, err := load(path)
	check(t, err)
	return f.text
}

// tree gives the mode and the bytes of everything in a folder.
func tree(t *testing.T, root string) map[string]string {
	t.Helper()
	all := map[string]string{}
	check(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		check(t, err)
		info, err := entry.Info()
		data, _ := os.ReadFile(path)
		all[path] = info.Mode().String() + string(data)
		return err
	}))
	return all
}

func connect(t *testing.T, s Site, c Command) (changed []string) {
	t.Helper()
	plan, err := s.Connect(c)
	check(t, err)
	check(t, plan.Apply())
	return plan.Changed()
}

func disconnect(t *testing.T, s Site) {
	t.Helper()
	plan, err := s.Disconnect()
	check(t, err)
	check(t, plan.Apply())
}

func roundTrip(t *testing.T, s Site) {
	t.Helper()
	before := tree(t, s.Machine.Home)
	connect(t, s, testCommand)
	if entries := s.Host.Entries(textOf(t, s.File())); len(entries) == 0 || entries[0].Command != testCommand || !entries[0].FailsClosed {
		t.Fatalf("found %+v in %q", entries, textOf(t, s.File()))
	}
	if changed := connect(t, s, testCommand); changed != nil {
		t.Errorf("a second connect changed %v", changed)
	}
	connect(t, s, Command{Binary: "/moved/guard"})
	disconnect(t, s)
	if after := tree(t, s.Machine.Home); !maps.Equal(before, after) {
		t.Errorf("before: %q\nafter:  %q", before, after)
	}
	if left := tree(t, s.Machine.StateDir); len(left) > 1 {
		t.Errorf("receipts are left: %q", left)
	}
}

func TestRoundTripFromNothing(t *testing.T) {
	for _, host := range IDs() {
		t.Run(host, func(t *testing.T) { roundTrip(t, newSite(t, host)) })
	}
}

const markUTF8, markUTF16LE, markUTF16BE = "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"

// FuzzRoundTrip checks that connect then disconnect gives the same bytes back, for any files that connect accepts.
func FuzzRoundTrip(f *testing.F) {
	const other = `{"hooks": [{"type": "command", "command": "lint"}]}`
	for _, settings := range []string{
		"", " \n", "{}", "{ }\n", "// nothing yet", `{"hooks":{}}`, `{"hooks": null}`, `{"version":1,"hooks":{"preToolUse":[]}}`,
		"{\n  \"hooks\": {\n    \"PreToolUse\": [\n    ],\n    \"Stop\": [" + other + "],\n    \"ConfigChange\": []\n  }\n}\n",
		"{\r\n\t// mine\r\n\t\"z\": \"é\", /* last */\r\n\t\"hooks\": {\"PreToolUse\": [" + other + ",]},\r\n}",
		markUTF8, markUTF8 + "{\"a\": 1}\r\n", textfile.Encode(markUTF16LE, "{\"a\": \"😀\"}\r\n"), textfile.Encode(markUTF16BE, "{}"),
	} {
		f.Add(settings, "")
	}
	for _, config := range []string{"model = 'x'", "# mine\r\n[features]\r\nhooks = true\r\n\r\n", markUTF8 + "[hooks.state]\n"} {
		f.Add("{}", config)
	}
	f.Fuzz(func(t *testing.T, settings, config string) {
		for _, host := range []string{Claude, Codex, Cursor} {
			s := newSite(t, host)
			put(t, s.File(), settings)
			put(t, s.TrustFile(), config)
			if plan, err := s.Connect(testCommand); err == nil && plan.fresh {
				roundTrip(t, s)
			}
		}
	})
}

func TestEncodingAndLineEndsStay(t *testing.T) {
	s := newSite(t, Claude)
	put(t, s.File(), textfile.Encode(markUTF16LE, "{\r\n  \"a\": \"é\"\r\n}\r\n"))
	connect(t, s, testCommand)
	f, err := load(s.File())
	check(t, err)
	if f.mark != markUTF16LE || strings.Count(f.text, "\n") != strings.Count(f.text, "\r\n") || !strings.Contains(f.text, `"a": "é",`) {
		t.Errorf("got %q", textfile.Encode(f.mark, f.text))
	}
}

func TestLinksStay(t *testing.T) {
	for _, dangling := range []bool{false, true} {
		s := newSite(t, Claude)
		put(t, filepath.Join(s.Machine.Home, "dotfiles/other"), "")
		if !dangling {
			put(t, filepath.Join(s.Machine.Home, "dotfiles/mine.json"), "{}")
		}
		check(t, os.Mkdir(filepath.Dir(s.File()), 0o700))
		check(t, os.Symlink("../dotfiles/mine.json", s.File()))
		roundTrip(t, s)
	}
}

func TestLaterEditsSurviveDisconnect(t *testing.T) {
	s := newSite(t, Claude)
	put(t, s.File(), "{}\n")
	connect(t, s, testCommand)
	put(t, s.File(), strings.Replace(textOf(t, s.File()), "{", "{\n  \"model\": \"opus\",", 1))
	disconnect(t, s)
	if got := textOf(t, s.File()); got != "{\n  \"model\": \"opus\"\n}\n" {
		t.Errorf("got %q", got)
	}
}

func TestHandWrittenEntriesAreReplaced(t *testing.T) {
	s := newSite(t, Gemini)
	put(t, s.File(), `{"hooks":{"BeforeTool":[
		{"matcher":"x","hooks":[{"command":"$HOME/bin/guard hook"},{"command":"bundle exec guard start"}]},
		{"hooks":[{"command":"/bin/guard","args":["hook"]}]},
		{"hooks":[{"command":"guard hook; notify"}]}]}}`)
	connect(t, s, testCommand)
	text := textOf(t, s.File())
	entries := s.Host.Entries(text)
	if len(entries) != 1 || entries[0].Matcher != "" || !strings.Contains(text, "bundle exec") || !strings.Contains(text, "notify") {
		t.Errorf("got %s", text)
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	for _, c := range []struct{ host, text, want string }{
		{Claude, "{\n\"a\": 1\n\"b\": 2}", "line 3"},
		{Claude, "\n[]", "line 2"},
		{Claude, "{\n\"hooks\": []}", "line 2"},
		{Claude, "{\"a\":\n\"\xe9\"}", "line 2"},
		{Claude, "{\x00}\x00", "UTF-8"},
		{OpenCode, "export const Mine = 1", "did not write"},
	} {
		s := newSite(t, c.host)
		put(t, s.File(), c.text)
		if _, err := s.Connect(testCommand); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), s.File()) {
			t.Errorf("%q: got %v, want the file and %q", c.text, err, c.want)
		}
	}
}

func TestTrustHashMatchesCodex(t *testing.T) {
	own, _ := newSite(t, Codex).gatingHandlers(
		`{"hooks":{"PreToolUse":[{"matcher":"*","hooks":[{"type":"command","command":"guard hook","timeout":10,"onFailure":"block"}]}]}}`)
	if got := trustHash(own[0]); got != "sha256:14fb7aa8e45f367089e6d1b7bb4d9f1204d948661979aeb8edd5e7b487d1a32e" {
		t.Errorf("got %s", got)
	}
}

func TestOtherHooksKeepTheirTrust(t *testing.T) {
	s := newSite(t, Codex)
	table := func(position string) string {
		return "[hooks.state." + jsonc.Quote(s.File()+":pre_tool_use:"+position) + "]\ntrusted_hash = "
	}
	put(t, s.File(), `{"hooks":{"PreToolUse":[{"hooks":[{"command":"first"}]},{"hooks":[{"command":"guard hook"}]},{"hooks":[{"command":"last"}]}]}}`)
	put(t, s.TrustFile(), table("0:0")+"'first'\n"+table("2:0")+"'last'\n")
	connect(t, s, testCommand)
	if config := textOf(t, s.TrustFile()); !strings.Contains(config, table("1:0")+`"sha256:`) {
		t.Errorf("after connect: %s", config)
	}
	disconnect(t, s)
	if config := textOf(t, s.TrustFile()); config != table("0:0")+"'first'\n"+table("1:0")+"'last'\n" {
		t.Errorf("after disconnect: %s", config)
	}
}

func TestStablePathOutlivesUpgrades(t *testing.T) {
	root := t.TempDir()
	for _, c := range []struct {
		running, link string
		onPath        bool
	}{{"brew/Cellar/guard/1.0/bin/guard", "brew/bin/guard", false}, {"nix/store/abc-guard/bin/guard", "profile/bin/guard", true}} {
		running, link := filepath.Join(root, c.running), filepath.Join(root, c.link)
		put(t, running, "")
		put(t, filepath.Join(root, "ruby/guard"), "")
		check(t, os.MkdirAll(filepath.Dir(link), 0o700))
		check(t, os.Symlink(running, link))
		folders := []string{filepath.Join(root, "ruby")}
		if c.onPath {
			folders = append(folders, filepath.Dir(link))
		}
		if got := stablePath(running, nil, folders); got != link {
			t.Errorf("got %s, want %s", got, link)
		}
	}
}

func TestSpellings(t *testing.T) {
	root, _ := Links{}.Resolve(t.TempDir())
	at := func(name string) string { return filepath.Join(root, name) }
	check(t, os.Mkdir(at("real"), 0o700))
	check(t, os.Symlink("real", at("folder")))
	check(t, os.Symlink(at("gone"), at("real/file")))
	check(t, os.Symlink("loop", at("loop")))
	if got, want := (Links{}).Spellings(at("folder/file")), []string{at("folder/file"), at("real/file"), at("gone")}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for name, want := range map[string]bool{"folder": true, "folder/file": false, "gone/below": false} {
		if _, exists := (Links{}).Resolve(at(name)); exists != want {
			t.Errorf("%s exists: got %t", name, exists)
		}
	}
	if got := (Links{}).Spellings(at("loop")); len(got) != maxLinks+1 {
		t.Errorf("a cycle gave %d spellings", len(got))
	}
}
