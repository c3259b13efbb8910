package install

import "testing"

func TestPlacesThatMayVanish(t *testing.T) {
	const binary = "node_modules/@s/guard-linux-x64/guard"
	for file, want := range map[string]bool{
		"/usr/bin/guard":                                        false,
		"/home/j.r.doe/.local/bin/guard":                        false,
		"/opt/homebrew/lib/" + binary:                           false,
		"C:/Users/j/AppData/Roaming/npm/" + binary:              false,
		"/opt/homebrew/Cellar/guard/1.0/bin/guard":              true,
		"/tmp/go-build12/b001/exe/guard":                        true,
		"/home/j/.npm/_npx/9f/" + binary:                        true,
		"/home/j/shop/" + binary:                                true,
		"/home/j/.nvm/versions/node/v20/lib/" + binary:          true,
		"/opt/node-v20.1.0-linux-x64/lib/" + binary:             true,
		"/run/user/1/fnm_multishells/7_17/bin/guard":            true,
		"/home/j/.local/share/mise/installs/guard/latest/guard": true,
		"/home/j/Downloads/guard_1.2.3_linux_amd64/guard":       true,
	} {
		if fleeting(file) != want {
			t.Errorf("%s: want %v", file, want)
		}
	}
}
