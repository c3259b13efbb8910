package transcript

import (
	"strings"

	"github.com/tidwall/gjson"

	"guard/hook/internal/host"
	"guard/hook/internal/strict"
)

func (r *reader) claudeRecord(record strict.Object) {
	r.enter(record.String("cwd"))
	if record.String("type") != "assistant" {
		return
	}
	r.session, r.scope = strings.Clone(record.String("sessionId")), strings.Clone(record.String("uuid"))
	record.Get("message").Get("content").ForEach(func(_, item gjson.Result) bool {
		if item.Get("type").Str == "tool_use" {
			r.add(&host.Claude, record, item.Get("id").Str, item.Get("name").Str, item.Get("input"), r.dir)
		}
		return true
	})
}
