//go:build browser

package report

import (
	"bufio"
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"guard/ledger"
)

var screenshots = flag.String("screenshots", "", "a folder in which to save pictures of the page")

func TestListInABrowser(t *testing.T) {
	tab := openReport(t, sampleLedger(t, 100_000))
	tab.want(`text("#verified")`, "The ledger verifies")
	tab.want(`text("#totals")`, "100,000")
	tab.want(`$("summary").click(), text(".detail")`, "cp .env /tmp/debug/settings.txt")
	tab.want(`text(".detail").includes("guard feedback " + text("summary code") + " legit")`, "true")
	tab.want(`type("PRISMA migrate"), $("summary").click(), text(".detail")`, "npm run db:reset → scripts/reset.sh:4")
	tab.want(`type(""), $("#rules button").click(), text("#count").includes(" of " + text("#rules span"))`, "true")
	tab.want(`pick("rule", ""), type("guard disconnect"), $("summary").click(), text(".detail").includes("guard feedback")`, "false")
	tab.want(`pick("outcome", "all"), type(""), $("#more").click(), text("#count")`, "Showing 200 of 100,")
	tab.want(`type("no such words"), text("#count")`, "No entries match")
	tab.want(`performance.getEntriesByType("resource").length === 0`, "true")
	t.Log("milliseconds to load, and to search:", tab.eval(`{
		const began = performance.now()
		type("pytest")
		;[performance.getEntriesByType("navigation")[0].domComplete, performance.now() - began].map(Math.round)
	}`))
}

func TestMarkupInACallStaysText(t *testing.T) {
	l, _ := newLedger(t)
	e := stop("fs.delete", markup, markup, markup)
	noError(t, l.Append(&e))
	tab := openReport(t, l)
	tab.want(`$("summary").click(), text(".detail pre")`, markup)
	tab.want(`document.images.length === 0 && document.title`, "guard report")
}

func TestAReviewShowsItsStagesAndCost(t *testing.T) {
	l, _ := newLedger(t)
	e := stop("team.errors", "Write src/a.py", "Write would break a law in src/a.py.")
	usage := ledger.Usage{Calls: 1, InputTokens: 1200, OutputTokens: 34, Cost: 0.25}
	e.Review = &ledger.Review{Stages: []ledger.Stage{{Stage: "oracle", Verdict: "uphold", Laws: []string{markup}, Usage: usage}}}
	noError(t, l.Append(&e))
	tab := openReport(t, l)
	tab.want(`text("#totals")`, "Review tokens1,234Review cost$0.25")
	tab.want(`$("summary").click(), text(".detail")`, "oracle: uphold "+markup+"; 1200 tokens in, 34 out")
}

func TestAnEmptyLedgerMakesAPage(t *testing.T) {
	l, _ := newLedger(t)
	openReport(t, l).want(`text("#count")`, "No calls yet. They appear once an agent is connected: guard connect")
}

func TestLightAndDark(t *testing.T) {
	tab := openReport(t, sampleLedger(t, 24_318))
	tab.eval(`$("summary").click()`)
	for scheme, background := range map[string]string{"light": "rgb(245, 246, 248)", "dark": "rgb(16, 20, 25)"} {
		tab.call("Emulation.setEmulatedMedia", fmt.Sprintf(`{"features": [{"name": "prefers-color-scheme", "value": %q}]}`, scheme))
		tab.want(`getComputedStyle(document.body).backgroundColor`, background)
		for _, width := range []int{400, 1200} {
			tab.resize(width)
			tab.want(`document.documentElement.scrollWidth <= innerWidth`, "true")
			tab.eval(`scrollTo(0, 0)`)
			tab.screenshot(fmt.Sprintf("%s-%d.png", scheme, width))
			tab.eval(`$("#entries").scrollIntoView()`)
			tab.screenshot(fmt.Sprintf("%s-%d-entries.png", scheme, width))
		}
	}
}

// tab drives a page in Chromium through the DevTools protocol, over a pair of pipes.
type tab struct {
	t       *testing.T
	send    *os.File
	receive *bufio.Reader
	session string
	calls   int
}

type result struct {
	TargetID, SessionID, Data string
	Result                    struct{ Value any }
	ExceptionDetails          json.RawMessage
}

func openReport(t *testing.T, l *ledger.Ledger) *tab {
	t.Helper()
	return openFiltered(t, l, ledger.Filter{})
}

func openFiltered(t *testing.T, l *ledger.Ledger, f ledger.Filter) *tab {
	t.Helper()
	page, err := Render(l, f)
	noError(t, err)
	path := filepath.Join(t.TempDir(), "report.html")
	noError(t, Save(path, page))

	b := startChromium(t)
	target := b.call("Target.createTarget", `{"url": "about:blank"}`).TargetID
	b.session = b.call("Target.attachToTarget", fmt.Sprintf(`{"targetId": %q, "flatten": true}`, target)).SessionID
	b.call("Emulation.setLocaleOverride", `{"locale": "en-US"}`)
	b.call("Page.navigate", fmt.Sprintf(`{"url": %q}`, "file://"+path))
	b.ready()
	return b
}

// ready waits for the page, and gives it what the tests use.
func (b *tab) ready() {
	b.t.Helper()
	b.eval(`
		const pick = (id, value) => { $("#" + id).value = value; $("#" + id).dispatchEvent(new Event("change")) }
		const back = () => new Promise((done) => { addEventListener("popstate", done, {once: true}); history.back() })
		const shown = () => [...document.querySelectorAll("summary")].map((row) => row.children[1].textContent).join(" ")
		const state = () => [...document.querySelectorAll("search > *")].map((control) => control.value).join("|") + " " + shown()
		const opened = (id) => { pick("outcome", "all"); type(id); return $(".detail").innerText }
		const $ = (selector) => document.querySelector(selector)
		const text = (selector) => $(selector).textContent
		const type = (words) => { $("#search").value = words; $("#search").dispatchEvent(new Event("input")) }
		document.readyState === "complete" || new Promise((loaded) => addEventListener("load", loaded))`)
}

func startChromium(t *testing.T) *tab {
	t.Helper()
	theirInput, send, err := os.Pipe()
	noError(t, err)
	defer theirInput.Close()
	receive, theirOutput, err := os.Pipe()
	noError(t, err)
	defer theirOutput.Close()
	profile := t.TempDir()
	cmd := exec.Command("chromium", "--headless", "--no-sandbox", "--hide-scrollbars", "--remote-debugging-pipe",
		"--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+profile)
	cmd.Env = []string{"HOME=" + profile, "PATH=" + os.Getenv("PATH"), "TZ=UTC"}
	cmd.ExtraFiles = []*os.File{theirInput, theirOutput}
	noError(t, cmd.Start())
	t.Cleanup(func() {
		send.Close() // which ends the browser
		_ = cmd.Wait()
		receive.Close()
	})
	return &tab{t: t, send: send, receive: bufio.NewReader(receive)}
}

func (b *tab) call(method, params string) result {
	b.t.Helper()
	b.calls++
	_, err := fmt.Fprintf(b.send, `{"id": %d, "sessionId": %q, "method": %q, "params": %s}`+"\x00", b.calls, b.session, method, params)
	noError(b.t, err)
	for {
		message, err := b.receive.ReadBytes(0)
		noError(b.t, err)
		var reply struct {
			ID     int
			Result result
			Error  json.RawMessage
		}
		noError(b.t, json.Unmarshal(message[:len(message)-1], &reply))
		if reply.Error != nil || reply.Result.ExceptionDetails != nil {
			b.t.Fatalf("%s: %s", method, message)
		}
		if reply.ID == b.calls {
			return reply.Result
		}
	}
}

func (b *tab) eval(script string) string {
	b.t.Helper()
	params, err := json.Marshal(map[string]any{"expression": script, "returnByValue": true, "awaitPromise": true})
	noError(b.t, err)
	return fmt.Sprint(b.call("Runtime.evaluate", string(params)).Result.Value)
}

func (b *tab) want(script, part string) {
	b.t.Helper()
	if got := b.eval(script); !strings.Contains(got, part) {
		b.t.Errorf("%s\n got %q\nwant %q", script, got, part)
	}
}

func (b *tab) resize(width int) {
	b.t.Helper()
	b.call("Emulation.setDeviceMetricsOverride", fmt.Sprintf(`{"width": %d, "height": 979, "deviceScaleFactor": 1, "mobile": false}`, width))
}

func (b *tab) screenshot(name string) {
	b.t.Helper()
	if *screenshots == "" {
		return
	}
	picture, err := base64.StdEncoding.DecodeString(b.call("Page.captureScreenshot", "{}").Data)
	noError(b.t, err)
	noError(b.t, os.WriteFile(filepath.Join(*screenshots, name), picture, 0o644))
}
