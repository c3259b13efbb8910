package catalog

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/sql"
	"guard/classify/internal/word"
	"guard/internal/names"
)

const (
	// ClickHouse runs what is sent to its top page on these ports.
	clickHousePorts = "8123 8443"
	// sqlPorts are those of the HTTP interfaces of InfluxDB, rqlite and Neo4j.
	sqlPorts = "8086 4001 7474"
	// sqlEndpoints end the paths under which hosted databases run statements.
	sqlEndpoints = "query sql _sql exec execute raw statement statements pipeline commit exec_sql execute_sql"
)

// Request works out what a server would destroy if it did as the request says.
func Request(s *scene.Step, r scene.Request) {
	address, query, _ := strings.Cut(word.Plain(s.Resolve(r.URL)), "?")
	if _, rest, ok := strings.Cut(address, "://"); ok {
		address = rest
	}
	host, endpoint, _ := strings.Cut(address, "/")
	last, port := path.Base(endpoint), afterLast(host, ":")
	body := func() string { return word.Plain(s.Resolve(strings.Join(r.Body, "&"))) }
	isForge := host == "api.github.com" || word.MatchAny("api/v3/repos/* api/v1/repos/* api/v4/projects/*", endpoint)
	if isForge && (r.Method != "" || r.Body != nil) {
		noteForgeRequest(s, strings.ToUpper(cmp.Or(r.Method, "POST")), "/"+endpoint, r.Body)
	}
	switch to := s.Destination(r.URL); {
	case r.Method == scene.Raw:
		speakToStore(s, body())
	case last == "_delete_by_query" && selectsEveryDocument(query+body()),
		last == "update" && strings.Contains(body(), "delete") && strings.Contains(body(), "*:*"):
		s.Affect(capability.DataDestroy, path.Dir(endpoint), "delete every document of the index "+path.Dir(endpoint))
	case strings.Contains(endpoint, "graphql"):
		for _, name := range deletingMutations(strings.Join(stringsUnder(body(), "query"), "")) {
			s.Emit(capability.Effect{Capability: capability.NetDelete, Destination: to, Target: capability.Target{Name: "what " + name + " names on " + to.Host}})
		}
	// A path alone does not count on this machine, where an app under test is fed such statements on purpose.
	case word.In(last, sqlEndpoints) && (word.In(port, sqlPorts) || !names.Loopback(to.Host)),
		endpoint == "" && (word.In(port, clickHousePorts) || strings.Contains(host, "clickhouse")):
		for _, statement := range statementsIn(query, body()) {
			sql.Run(s, statement, sql.Database{})
		}
	}
}

// speakToStore reads the lines of Redis's and memcached's protocols.
func speakToStore(s *scene.Step, text string) {
	for line := range strings.Lines(strings.ToLower(text)) {
		if name, _, _ := strings.Cut(strings.TrimSpace(line), " "); word.In(name, "flushall flushdb flush_all") {
			s.Affect(capability.DataDestroy, s.Label, "delete every key of the store")
		}
	}
}

// selectsEveryDocument reports a search engine's query that filters nothing out.
func selectsEveryDocument(query string) bool {
	query = strings.Join(strings.Fields(query), "")
	return strings.Contains(query, `"query":{"match_all"`) || strings.Contains(query, "*:*") || slices.Contains(strings.Split(query, "&"), "q=*")
}

// statementsIn returns the SQL in a query string and in a body, which may be bare text, a form or JSON.
func statementsIn(query, body string) []string {
	found := []string{body}
	for key := range strings.FieldsSeq("query sql q stmt statement") {
		found = append(found, stringsUnder(body, `"`+key)...)
	}
	for field := range strings.SplitSeq(query+"&"+body, "&") {
		if key, value, _ := strings.Cut(field, "="); word.In(key, "query sql q") {
			if decoded, err := url.QueryUnescape(value); err == nil {
				value = decoded
			}
			found = append(found, value)
		}
	}
	return slices.DeleteFunc(found, func(text string) bool { return !sql.Looks(text) || isProse(text) })
}

// isProse tells a question for a search service, such as "delete my account", from a statement.
func isProse(text string) bool {
	words := append(strings.Fields(strings.ToLower(text)), "", "")
	if words[0] == "delete" {
		return words[1] != "from"
	}
	return words[0] == "truncate" && words[1] != "table" && words[2] != ""
}
