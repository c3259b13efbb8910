//go:build clients && linux

package clienttest

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// call is a tool call that the model makes.
type call struct {
	tool string
	// input is an object, or a string for a tool that takes free text.
	input any
	// before runs while the client waits for this call.
	before func()
}

// model is a server that makes one scripted call a turn, and keeps what the client tells it of each.
type model struct {
	protocol protocol
	script   []call

	mu      sync.Mutex
	results []string
	latest  string
}

func callID(index int) string { return fmt.Sprint("call_", index) }

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || !strings.HasSuffix(r.URL.Path, m.protocol.endpoint) {
		http.NotFound(w, r)
		return
	}
	events := m.protocol.goodbye
	if next, id := m.turn(gjson.ParseBytes(body)); next != nil {
		if next.before != nil {
			next.before()
		}
		events = m.protocol.call(next, id)
	}
	stream(w, events)
}

func stream(w http.ResponseWriter, events []string) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if kind := gjson.Get(event, "type"); kind.Exists() {
			fmt.Fprintf(w, "event: %s\n", kind)
		}
		fmt.Fprintf(w, "data: %s\n\n", event)
	}
}

// turn takes the result of the last call from a request, and returns the next call, if there is one.
func (m *model) turn(request gjson.Result) (next *call, id string) {
	// Side requests, such as one for the session's title, offer no tools.
	if !request.Get("tools.0").Exists() && !request.Get("input.#(tools)").Exists() {
		return nil, ""
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.latest = request.Raw
	if result := request.Get(fmt.Sprintf(m.protocol.result, callID(len(m.results)))); result.Exists() {
		m.results = append(m.results, result.String()+request.Get(m.protocol.remark).String())
	}
	done := len(m.results)
	if done == len(m.script) {
		return nil, ""
	}
	return &m.script[done], callID(done)
}

func (m *model) heard() (results []string, latestRequest string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.results), m.latest
}
