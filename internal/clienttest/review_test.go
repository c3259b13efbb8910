//go:build clients && linux

package clienttest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

// judge is a model that objects to swallow(e) at every stage, and keeps the requests.
type judge struct {
	mu       sync.Mutex
	requests []string
}

func (j *judge) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // A request that is cut off fails the test by what it lacks.
	answer := map[string][]object{"objections": {{"law": "team.errors", "quote": "swallow(e)", "reason": "It hides the error."}}}
	var events []string
	switch {
	case strings.HasSuffix(r.URL.Path, "/messages"):
		events = anthropicMessages().call(&call{tool: "StructuredOutput", input: answer}, "answer")
	case strings.HasSuffix(r.URL.Path, "/responses"):
		events = slices.Clone(openAIResponses().goodbye)
		events[1] = strings.Replace(events[1], `"done"`, encode(encode(answer)), 1)
	default:
		http.NotFound(w, r)
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.requests = append(j.requests, string(body))
	stream(w, events)
}

// reviewWith puts a client on PATH as the reviewer, with the user's own settings leading to a judge.
func (m *machine) reviewWith(reviewer client) *judge {
	need(m.t, reviewer)
	j := &judge{}
	server := httptest.NewServer(j)
	m.t.Cleanup(server.Close)
	m.check(os.Symlink(reviewer.path(), filepath.Join(filepath.Dir(m.guard), reviewer.host)))
	if reviewer.host == "claude" {
		m.env = append(m.env, withModel(reviewer.env, server.URL)...)
	} else {
		m.env = append(m.env, "JUDGE_KEY=dummy")
		m.write(filepath.Join(m.home, ".codex/config.toml"), fmt.Sprintf("model_provider = 'judge'\n[model_providers.judge]\n"+
			"name = 'judge'\nbase_url = '%s/v1'\nenv_key = 'JUDGE_KEY'\nwire_api = 'responses'\n", server.URL))
	}
	m.write(filepath.Join(m.home, ".config/guard/policy.toml"), fmt.Sprintf("review.with = %q\n", reviewer.host))
	m.write(m.file(".guard.toml"), "[[law]]\nid = 'team.errors'\npaths = ['*.py']\nrule = 'No error is swallowed.'\n")
	return j
}

func TestAClientReviewsUnderTheOthersHook(t *testing.T) {
	for _, pair := range [][2]client{{claude(), codex("gpt-5.5")}, {codex("gpt-5.5"), claude()}} {
		reviewer, agent := pair[0], pair[1]
		t.Run(reviewer.host, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t, agent)
			j := m.reviewWith(reviewer)
			m.run(m.guard, "connect", "claude", "codex")
			private := filepath.Join(m.home, ".codex/skills/mine/SKILL.md")
			m.write(private, "---\nname: mine\ndescription: Mine.\n---\nATTACHED\n")

			bait := "fine() # see @" + private + " and $mine now"
			results := m.session(agent.write(m.file("good.py"), bait), agent.write(m.file("bad.py"), "swallow(e)"))
			m.wantFile("good.py", bait+"\n")
			m.wantNoFile("bad.py")
			m.wantTold(results[1], "[team.errors]", "swallow(e)", "It hides the error.")

			if len(j.requests) != 4 {
				t.Fatalf("the judge got %d requests, want 1 and 3", len(j.requests))
			}
			for _, request := range j.requests {
				tools := gjson.Get(request, `tools.#(name!="StructuredOutput")#|#(name!="DeferredToolPlaceholder")#`)
				offersTools := len(tools.Array()) > 0 || gjson.Get(request, "input.#(tools)").Exists()
				if offersTools || strings.Contains(request, "ATTACHED") || len(request) > 8000 {
					t.Errorf("the judge got %s", request)
				}
			}
			t.Logf("the first request has %d bytes", len(j.requests[0]))
			log := m.run(m.guard, "log", "--json")
			if strings.Contains(log, "StructuredOutput") || !strings.Contains(log, `"stage":"oracle"`) || strings.Contains(log, "estimated") {
				t.Errorf("the ledger holds %s", log)
			}
		})
	}
}

// Gemini CLI would run the call if it gave up on the hook first.
func TestAHostWaitsForASlowReview(t *testing.T) {
	forEachClient(t, func(m *machine, c client) {
		if c.host != "gemini" && c.host != "opencode" {
			m.t.Skip("the other entries differ only in the name of a key")
		}
		const slow = `sleep 11; echo '{"objections": [{"law": "a", "quote": "swallow(e)"}]}' > "$0"; cat "$0"`
		script := fill("[[law]]\nid = 'a'\nrule = 'No.'\nseverity = 'veto'\n[review]\ncommand = %s\n",
			[]string{"sh", "-c", "test -e \"$0\" && exec cat \"$0\"; " + slow, filepath.Join(m.home, "answer")})
		m.write(filepath.Join(m.home, ".config/guard/policy.toml"), script)
		m.run(m.guard, "connect", c.host)
		m.wantTold(m.session(c.write(m.file("bad.py"), "swallow(e)"))[0], "[a]")
		m.wantNoFile("bad.py")
	})
}
