package home

import "testing"

func TestFind(t *testing.T) {
	tests := []struct {
		name, home, state string
		pinned, want      Folders
	}{
		{name: "defaults", home: "/h", want: Folders{"/h/.local/state/guard", "/h/.config/guard"}},
		{name: "XDG", home: "/h", state: "/s", want: Folders{"/s/guard", "/h/.config/guard"}},
		{name: "relative XDG is ignored", home: "/h", state: "s", want: Folders{"/h/.local/state/guard", "/h/.config/guard"}},
		{name: "pins beat XDG and need no home", state: "/s", pinned: Folders{"/a/", "/b"}, want: Folders{"/a", "/b"}},
		{name: "relative pin", home: "/h", pinned: Folders{State: "a"}},
		{name: "no home"},
		{name: "relative home", home: "h"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			t.Setenv("HOME", tt.home)
			t.Setenv("XDG_STATE_HOME", tt.state)
			t.Setenv("XDG_CONFIG_HOME", "")
			got, err := Find(tt.pinned)
			if got != tt.want || (err != nil) != (tt.want == Folders{}) {
				t.Errorf("got %v, %v; want %v", got, err, tt.want)
			}
		})
	}
}
