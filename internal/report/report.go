// Package report renders the ledger as one self-contained HTML page.
//
// The ledger's text reaches the page only as JSON, and the page's script shows it only as text.
package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"strings"

	"guard/internal/limit"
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
	css, script := unix.Replace(style), unix.Replace(formatScript+summaryScript+listScript)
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
