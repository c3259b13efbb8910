// Package report renders the ledger as one self-contained HTML page.
//
// The ledger's text reaches the page only as JSON, and the page's script shows it only as text.
package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"guard/internal/limit"
	"guard/internal/textfile"
	"guard/ledger"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
	//go:embed format.js
	formatScript string
	//go:embed summary.js
	summaryScript string
	//go:embed filters.js
	filtersScript string
	//go:embed list.js
	listScript string
)

// Render makes the page for the entries that match.
func Render(l *ledger.Ledger, f ledger.Filter) ([]byte, error) {
	d, err := gather(l, f, limit.ReportCalls)
	if err != nil {
		return nil, err
	}
	// Marshal escapes "<", so no entry can end the element that holds the data.
	encoded, err := json.Marshal(d)
	if err != nil {
		return nil, err
	}
	// Browsers hash the text with its line ends normalised, whatever the checkout had.
	unix := strings.NewReplacer("\r\n", "\n")
	css, script := unix.Replace(style), unix.Replace(formatScript+summaryScript+filtersScript+listScript)
	return []byte(strings.NewReplacer(
		"{{policy}}", "default-src 'none'; base-uri 'none'; form-action 'none'; style-src "+pin(css)+"; script-src "+pin(script),
		"{{style}}", css, "{{script}}", script, "{{data}}", string(encoded),
	).Replace(layout)), nil
}

// pin names one inline script or style in a content security policy.
func pin(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// Save writes a page so that only its owner can read it, and never leaves half of one.
//
// An agent may ask for a report, so this must be no way to write over settings, a policy or the
// database, or to put a page in their place: only an .html file can be written.
func Save(path string, page []byte) error {
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".html" && extension != ".htm" {
		return fmt.Errorf("%s does not end in .html", path)
	}
	return textfile.Replace(path, func(draft *os.File) error {
		_, err := draft.Write(page)
		return err
	})
}
