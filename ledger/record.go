package ledger

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"reflect"
	"time"

	"github.com/tidwall/gjson"
)

// record is an entry in the form in which it is stored and hashed.
type record struct {
	seq, time, failed, latency                             int64
	id, kind, verdict, delivered, findings                 string
	host, session, tool, toolUse, project, repository, dir string
	call, fingerprint, policy, about, anchor, details      string
	hash                                                   []byte
}

// fields points at the record's values, in the order of the table's columns.
func (r *record) fields() []any {
	return []any{
		&r.seq, &r.id, &r.time, &r.kind,
		&r.host, &r.session, &r.tool, &r.toolUse, &r.project, &r.repository, &r.dir,
		&r.call, &r.fingerprint, &r.verdict, &r.delivered, &r.failed, &r.findings,
		&r.policy, &r.latency, &r.about, &r.anchor, &r.hash, &r.details,
	}
}

// sum hashes the previous entry's hash and every other column. Text goes in with its length,
// so that no two records read alike.
func (r *record) sum(previous []byte) []byte {
	input := append(make([]byte, 0, 1024), previous...)
	for _, field := range r.fields() {
		switch value := field.(type) {
		case *int64:
			input = binary.BigEndian.AppendUint64(input, uint64(*value))
		case *string:
			// Entries of format 1 have no details, and keep their hashes.
			if value == &r.details && r.details == "" {
				continue
			}
			input = binary.BigEndian.AppendUint64(input, uint64(len(*value)))
			input = append(input, *value...)
		}
	}
	sum := sha256.Sum256(input)
	return sum[:]
}

func newRecord(e *Entry) (*record, error) {
	r := &record{
		time: e.Time.UnixMicro(), kind: string(e.Kind), latency: e.Latency.Microseconds(),
		verdict: e.Verdict.String(), delivered: e.Delivered.String(),
		host: e.Host, session: e.Session, tool: e.Tool, toolUse: e.ToolUse,
		project: e.Project, repository: e.Repository, dir: e.Dir,
		call: e.Call, fingerprint: e.Fingerprint, policy: e.Policy, about: e.About, anchor: e.Anchor,
	}
	if e.Error {
		r.failed = 1
	}
	var findings, details []byte
	var findingsErr, detailsErr error
	if len(e.Findings) > 0 {
		findings, findingsErr = json.Marshal(e.Findings)
	}
	// Every call that comes by a project's entry has a route, and json would first learn all the other fields.
	others := e.Details
	switch others.Route = ""; {
	case !reflect.ValueOf(others).IsZero():
		details, detailsErr = json.Marshal(e.Details)
	case e.Route != "":
		details = append(gjson.AppendJSONString([]byte(`{"route":`), e.Route), '}')
	}
	r.findings, r.details = string(findings), string(details)
	return r, errors.Join(findingsErr, detailsErr)
}

func (r *record) entry() (Entry, error) {
	e := Entry{
		ID: r.id, Seq: r.seq, Time: time.UnixMicro(r.time).UTC(), Kind: Kind(r.kind),
		Error: r.failed != 0, Latency: time.Duration(r.latency) * time.Microsecond,
		Host: r.host, Session: r.session, Tool: r.tool, ToolUse: r.toolUse,
		Project: r.project, Repository: r.repository, Dir: r.dir,
		Call: r.call, Fingerprint: r.fingerprint, Policy: r.policy, About: r.about, Anchor: r.anchor,
		Hash: hex.EncodeToString(r.hash),
	}
	err := errors.Join(e.Verdict.UnmarshalText([]byte(r.verdict)), e.Delivered.UnmarshalText([]byte(r.delivered)))
	if err == nil && r.findings != "" {
		err = json.Unmarshal([]byte(r.findings), &e.Findings)
	}
	if err == nil && r.details != "" {
		err = json.Unmarshal([]byte(r.details), &e.Details)
	}
	return e, err
}
