package fspath_test

import (
	"testing"

	"guard/internal/fspath"
)

func TestFrom(t *testing.T) {
	for typed, want := range map[string]string{
		`C:\Users\dev`: "/c:/Users/dev", "d:/x": "/d:/x", "C:": "/c:", "/home/dev": "/home/dev", "a:b": "a:b", "src/app.py": "src/app.py",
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
	} {
		if rest, ok := fspath.Below(c.path, c.dir); ok != (c.want != "") || ok && rest != c.want {
			t.Errorf("Below(%q, %q) = %q, %v", c.path, c.dir, rest, ok)
		}
	}
}
