//go:build clients && linux

package clienttest

import (
	_ "embed"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"guard/internal/host"
)

//go:embed package.json
var manifest []byte

var selection = flag.String("hosts", "", "the hosts whose clients to install and run, with commas (default all)")

func (c *client) selected() bool {
	return *selection == "" || slices.Contains(strings.Split(*selection, ","), c.host)
}

// version is the one that package.json pins.
func (c *client) version() string { return gjson.GetBytes(manifest, "dependencies").Map()[c.pkg].Str }

func (c *client) folder(cache string) string { return filepath.Join(cache, c.pkg+"@"+c.version()) }

// path is that of the installed program.
func (c *client) path() string {
	return filepath.Join(c.folder(*clientCache), "node_modules", c.program)
}

// installClients installs the selected clients into the user's cache, once for each version.
func installClients() (cache string, err error) {
	for name := range strings.FieldsFuncSeq(*selection, func(r rune) bool { return r == ',' }) {
		if !slices.Contains(host.IDs(), name) {
			return "", fmt.Errorf("-hosts names %q; the hosts are %s", name, strings.Join(host.IDs(), ", "))
		}
	}
	if cache, err = os.UserCacheDir(); err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "guard-test-clients")
	for _, c := range clients() {
		if !c.selected() {
			continue
		}
		if err := c.install(c.folder(cache)); err != nil {
			return "", err
		}
	}
	return cache, nil
}

func (c *client) install(dir string) error {
	finished := filepath.Join(dir, "finished")
	if _, err := os.Stat(finished); err == nil {
		return nil
	}
	if c.version() == "" {
		return fmt.Errorf("package.json pins no version of %q", c.pkg)
	}
	// Install scripts would run with the developer's home and network, and the programs work without them.
	npm := loudly("npm", "install", "--prefix", dir, "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund",
		c.pkg+"@"+c.version())
	if err := npm.Run(); err != nil {
		return err
	}
	return os.WriteFile(finished, nil, 0o644)
}
