package install

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"guard/hook/internal/account"
	"guard/hook/internal/entry"
	"guard/hook/internal/settings"
	"guard/internal/host"
	"guard/internal/jsonc"
	"guard/internal/textfile"
)

var testCommand = entry.Command{Binary: `/opt/it's "é" $HOME\/guard`, StateDir: "/a b/state", ConfigDir: "/a&b/config"}

func newSite(t *testing.T, id string) settings.Site {
	t.Helper()
	h, err := host.Lookup(id)
	check(t, err)
	user := account.Account{Home: t.TempDir(), Getenv: func(string) string { return "" }}
	user.State = t.TempDir()
	return settings.Site{Host: h, Account: user.Until(time.Time{})}
}

func trustFile(s settings.Site) string { return filepath.Join(s.Folder(), "config.toml") }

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

func connect(t *testing.T, s settings.Site, c entry.Command) (changed []string) {
	t.Helper()
	plan, err := planConnect(s, c)
	check(t, err)
	check(t, plan.apply())
	return plan.changed()
}

func disconnect(t *testing.T, s settings.Site) {
	t.Helper()
	plan, err := planDisconnect(s)
	check(t, err)
	check(t, plan.apply())
}

func roundTrip(t *testing.T, s settings.Site) {
	t.Helper()
	before := tree(t, s.Home)
	connect(t, s, testCommand)
	if entries := entry.FormatOf(s.Host).Find(textOf(t, s.File())); len(entries) == 0 || entries[0].Command != testCommand || !entries[0].FailsClosed {
		t.Fatalf("found %+v in %q", entries, textOf(t, s.File()))
	}
	if changed := connect(t, s, testCommand); changed != nil {
		t.Errorf("a second connect changed %v", changed)
	}
	connect(t, s, entry.Command{Binary: "/moved/guard"})
	disconnect(t, s)
	if after := tree(t, s.Home); !maps.Equal(before, after) {
		t.Errorf("before: %q\nafter:  %q", before, after)
	}
	if left := tree(t, s.State); len(left) > 1 {
		t.Errorf("receipts are left: %q", left)
	}
}

func TestRoundTripFromNothing(t *testing.T) {
	for _, id := range host.IDs() {
		t.Run(id, func(t *testing.T) { roundTrip(t, newSite(t, id)) })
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
		for _, host := range []string{"claude", "codex", "cursor", "droid"} {
			s := newSite(t, host)
			put(t, s.File(), settings)
			put(t, trustFile(s), config)
			if plan, err := planConnect(s, testCommand); err == nil && plan.fresh {
				roundTrip(t, s)
			}
		}
	})
}

func TestEncodingAndLineEndsStay(t *testing.T) {
	s := newSite(t, "claude")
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
		s := newSite(t, "claude")
		put(t, filepath.Join(s.Home, "dotfiles/other"), "")
		if !dangling {
			put(t, filepath.Join(s.Home, "dotfiles/mine.json"), "{}")
		}
		check(t, os.Mkdir(filepath.Dir(s.File()), 0o700))
		check(t, os.Symlink("../dotfiles/mine.json", s.File()))
		roundTrip(t, s)
	}
}

func TestLaterEditsSurviveDisconnect(t *testing.T) {
	s := newSite(t, "claude")
	put(t, s.File(), "{}\n")
	connect(t, s, testCommand)
	put(t, s.File(), strings.Replace(textOf(t, s.File()), "{", "{\n  \"model\": \"opus\",", 1))
	disconnect(t, s)
	if got := textOf(t, s.File()); got != "{\n  \"model\": \"opus\"\n}\n" {
		t.Errorf("got %q", got)
	}
}

func TestHandWrittenEntriesAreReplaced(t *testing.T) {
	s := newSite(t, "gemini")
	put(t, s.File(), `{"hooks":{"BeforeTool":[
		{"matcher":"x","hooks":[{"command":"$HOME/bin/guard hook"},{"command":"bundle exec guard start"}]},
		{"hooks":[{"command":"/bin/guard","args":["hook"]}]},
		{"hooks":[{"command":"guard hook; notify"}]}]}}`)
	connect(t, s, testCommand)
	text := textOf(t, s.File())
	entries := entry.FormatOf(s.Host).Find(text)
	if len(entries) != 2 || entries[0].Matcher != "" || !strings.Contains(text, "bundle exec") || !strings.Contains(text, "notify") {
		t.Errorf("got %s", text)
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	for _, c := range []struct{ host, text, want string }{
		{"claude", "{\n\"a\": 1\n\"b\": 2}", "line 3"},
		{"claude", "\n[]", "line 2"},
		{"claude", "{\n\"hooks\": []}", "line 2"},
		{"claude", "{\"a\":\n\"\xe9\"}", "line 2"},
		{"claude", "{\x00}\x00", "UTF-8"},
		{"kimi", "hooks = []", "[[hooks]] header"},
		{"kimi", "model = ", "line 1"},
		{"opencode", "export const Mine = 1", "did not write"},
	} {
		s := newSite(t, c.host)
		put(t, s.File(), c.text)
		if _, err := planConnect(s, testCommand); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), s.File()) {
			t.Errorf("%q: got %v, want the file and %q", c.text, err, c.want)
		}
	}
}

func TestOtherHooksKeepTheirTrust(t *testing.T) {
	s := newSite(t, "codex")
	table := func(position string) string {
		return "[hooks.state." + jsonc.Quote(s.File()+":pre_tool_use:"+position) + "]\ntrusted_hash = "
	}
	put(t, s.File(), `{"hooks":{"PreToolUse":[{"hooks":[{"command":"first"}]},{"hooks":[{"command":"guard hook"}]},{"hooks":[{"command":"last"}]}]}}`)
	put(t, trustFile(s), table("0:0")+"'first'\n"+table("2:0")+"'last'\n")
	connect(t, s, testCommand)
	if config := textOf(t, trustFile(s)); !strings.Contains(config, table("1:0")+`"sha256:`) {
		t.Errorf("after connect: %s", config)
	}
	disconnect(t, s)
	if config := textOf(t, trustFile(s)); config != table("0:0")+"'first'\n"+table("1:0")+"'last'\n" {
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

// FuzzTablesRoundTrip is [FuzzRoundTrip] for a list of hooks in TOML.
func FuzzTablesRoundTrip(f *testing.F) {
	const other = "[[hooks]]\nevent = 'Stop'\ncommand = 'lint' # mine\n"
	for _, config := range []string{
		"", "model = 'x'", other + "\n[ui]\n" + other, markUTF8 + "# mine\r\n[a]\r\nb = 1\r\n\r\n",
	} {
		f.Add(config)
	}
	f.Fuzz(func(t *testing.T, config string) {
		s := newSite(t, "kimi")
		put(t, s.File(), config)
		if plan, err := planConnect(s, testCommand); err == nil && plan.fresh {
			roundTrip(t, s)
		}
	})
}

func TestAHostThatGoesByNamesNeedsBothFiles(t *testing.T) {
	s := newSite(t, "cline")
	connect(t, s, testCommand)
	if entries, _ := settings.Examine(s); len(entries) != 1 || len(settings.Unreported(s)) > 0 {
		t.Errorf("got %d entries, and no hook on %q", len(entries), settings.Unreported(s))
	}
	check(t, os.Remove(s.File()))
	if entries, _ := settings.Examine(s); len(entries) > 0 {
		t.Error("the file for the event after a call counts as the entry")
	}
}

func TestNoEntryOutwaitsItsHost(t *testing.T) {
	s := newSite(t, "kimi")
	connect(t, s, entry.Command{Binary: "guard", Timeout: time.Hour})
	if got := timeoutFor(s); got != 10*time.Minute {
		t.Errorf("got %v", got)
	}
}
