package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The specs are made up, and wrong on purpose about real programs, so that each kind of line appears.
var specs = map[string]string{
	"data/shop/2001-01-01/service-2.json": `{"operations": {"ResetOld": {}}}`,
	"data/shop/2020-01-01/service-2.json": `{
		"operations": {"DeleteCart": {}, "ResetDBCart": {}, "ListCarts": {}, "OpenTill": {"output": {"shape": "Out"}}},
		"shapes": {
			"Out": {"members": {"Tills": {"shape": "Tills"}}}, "Tills": {"type": "list", "member": {"shape": "Till"}},
			"Till": {"members": {"Password": {"shape": "Text"}}}, "Text": {"type": "string"}}}`,
	"pages/common/shop.md": "# shop\r\n\r\n- [D]elete a cart:\r\n\r\n`shop rm {{[-f|--force]}} {{cart|all}}`\r\n" +
		"- List things:\n\n`dropdb {{name}}`\n\n- Remove a line:\n\n`<Ctrl k>`\n\n- Delete a database:\n\n`dropdb {{name}}`\n",
	"completers/shutdown_completer/cmd/root.go": `var rootCmd = &cobra.Command{
	Use:   "shutdown [time]",
	Short: "Drop everything",
}
func init() {
	rootCmd.Flags().StringS("c", "c", "", "")
	rootCmd.Flags().String("wall", "", "")
	rootCmd.Flags().Bool("show", false, "")
}`,
	"completers/shop_completer/cmd/root.go": "var rootCmd = &cobra.Command{\n\tUse: \"shop\",\n}",
	"completers/shop_completer/cmd/wipe.go": `var wipeCmd = &cobra.Command{
	Use:   "wipe",
	Short: "Wipes the shelves",
}
func init() { rootCmd.AddCommand(wipeCmd) }`,
}

func TestDisagreementsAreListed(t *testing.T) {
	t.Chdir(t.TempDir())
	for name := range strings.FieldsSeq(homeVariables) {
		t.Setenv(name, "")
	}
	for file, text := range specs {
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	if err := run(strings.Fields("-botocore data -tldr pages -carapace completers"), &out); err != nil {
		t.Fatal(err)
	}
	const want = "secret passes\taws shop open-till\tTills.Password\n" +
		"delete passes\taws shop reset-db-cart\t\n" +
		"delete passes\tshop rm --force cart\t[D]elete a cart\n" +
		"read stops\tdropdb name\tList things\n" +
		"delete passes\tshop wipe name\tWipes the shelves\n" +
		"flag lifts\tshutdown -c value name\tDrop everything\n"
	if out.String() != want {
		t.Errorf("got:\n%swant:\n%s", &out, want)
	}
	if err := run([]string{"-botocore", "pages"}, &out); err == nil || !strings.Contains(err.Error(), "pages holds no spec") {
		t.Errorf("a wrong folder gave %v", err)
	}
}

// Whatever a completer's code is, its commands form a tree.
func FuzzParseCompleter(f *testing.F) {
	f.Add(specs["completers/shop_completer/cmd/root.go"] + specs["completers/shop_completer/cmd/wipe.go"] +
		"wipeCmd.AddCommand(rootCmd) wipeCmd.AddCommand(wipeCmd)")
	f.Fuzz(func(t *testing.T, code string) {
		if root := parseCompleter(code); root != nil {
			if samples := root.samples(nil, nil, nil); len(samples) > strings.Count(code, "cobra.Command") {
				t.Errorf("%d samples are more than the commands", len(samples))
			}
		}
	})
}
