package fspath_test

import (
	"strings"
	"testing"

	"guard/internal/fspath"
)

func TestFrom(t *testing.T) {
	for typed, want := range map[string]string{
		`C:\Users\dev`: "/c:/Users/dev", "d:/x": "/d:/x", "C:": "/c:", `\\nas\team\x`: "/unc:/nas/team/x",
		"/home/dev": "/home/dev", "a:b": "a:b", "src/app.py": "src/app.py",
	} {
		if got := fspath.From(typed); got != want {
			t.Errorf("From(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestParse(t *testing.T) {
	for _, c := range []struct{ path, drive, home string }{
		{"/c:/Users/dev/x", "/c:", "/c:/Users/dev"},
		{"/mnt/d/users/dev", "/mnt/d", "/mnt/d/users/dev"},
		{"/cygdrive/c", "/cygdrive/c", ""},
		{"/mnt/data/home/dev", "", ""},
		{"/c/Users/dev", "/c", "/c/Users/dev"},
		{"/w/users/dev", "", ""},
		{"/unc:/nas/team/users/dev", "/unc:/nas/team", "/unc:/nas/team/users/dev"},
		{"/home/dev/x", "", "/home/dev"},
		{"/root/x", "", "/root"},
	} {
		if p := fspath.Parse(c.path); p.Drive != c.drive || p.Drive+p.Rest != c.path || p.Home() != c.home {
			t.Errorf("%s: got %+v with the home %q", c.path, p, p.Home())
		}
	}
}

func TestBelow(t *testing.T) {
	for _, c := range []struct{ path, dir, want string }{
		{"/a/b/c", "/a", "b/c"}, {"/a", "/a", "."}, {"/a", "/", "a"}, {"/ab", "/a", ""}, {"/A/b", "/a", ""}, {"/a", "", ""},
		{"/c:/USERS/dev", "/c:/Users", "dev"}, {"/mnt/c/A/b", "/mnt/c/a", "b"}, {"/d:/a", "/c:", ""},
	} {
		if rest, ok := fspath.Below(c.path, c.dir); ok != (c.want != "") || ok && rest != c.want {
			t.Errorf("Below(%q, %q) = %q, %v", c.path, c.dir, rest, ok)
		}
	}
}

func TestFromWindows(t *testing.T) {
	for typed, want := range map[string]string{
		`src\app.py`: "src/app.py", `\Users`: "/Users", `D:data`: "/d:/data", "/C:/x": "/c:/x", `..\..`: "../..", `\\`: "//",
		`\\?\C:\x`: "/c:/x", `\\.\C:\x`: "/c:/x", `\\?\UNC\NAS\team`: "/unc:/nas/team", "//nas/team/x": "/unc:/nas/team/x",
		`\\localhost\c$\Users`: "/c:/Users", `\\.\PhysicalDrive0`: "/dev/physicaldrive0", `\\.\D:`: "/dev/d:", "NUL": "/dev/null",
		`C:\a.\b \.env::$DATA`: "/c:/a/b/.env",
	} {
		if got := fspath.FromWindows(typed); got != want {
			t.Errorf("FromWindows(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestRooted(t *testing.T) {
	for typed, want := range map[string]string{
		"/c/Users": "/c:/Users", "/mnt/E": "/e:", "/cygdrive/c/x": "/c:/x", "/Users/dev": "/d:/Users/dev", "/": "/d:/",
		"/dev/null": "/dev/null", "/c:/x": "/c:/x",
	} {
		if got := fspath.Rooted(typed, "/d:/work"); got != want {
			t.Errorf("Rooted(%q) = %q, want %q", typed, got, want)
		}
	}
}

// FuzzWindowsSpelling checks that a path survives being shown to a person or handed to Windows.
func FuzzWindowsSpelling(f *testing.F) {
	for _, seed := range []string{`C:\Users\dev`, `\\nas\team\x y`, `\\?\UNC\a\b\c`, "d:x.", `\\.\`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		p := fspath.FromWindows(typed)
		parsed := fspath.Parse(p)
		if parsed.Drive+parsed.Rest != p {
			t.Fatalf("%q falls apart into %+v", p, parsed)
		}
		if strings.HasPrefix(typed, `C:\`) && !strings.Contains(typed[2:], ":") && fspath.From(fspath.ToWindows(p)) != p {
			t.Errorf("%q is %q, and reads back as %q", typed, p, fspath.From(fspath.ToWindows(p)))
		}
	})
}
