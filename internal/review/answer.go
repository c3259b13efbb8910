package review

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"guard/internal/slice"
	"guard/internal/strictjson"
	"guard/ledger"
)

// Objection is one claim that a change breaks a law.
type Objection struct {
	Law    string `json:"law"`
	Quote  string `json:"quote"`
	Reason string `json:"reason"`
}

var errMalformed = errors.New(`did not answer with {"objections": [...]}, in two tries`)

// parseAnswer takes one JSON object, bare or in a code fence. It picks none out of other text,
// where it could be an echo of the change.
func parseAnswer(text string) (objections []Objection, err error) {
	if fenced, ok := strings.CutPrefix(strings.TrimSpace(text), "```"); ok {
		text = strings.TrimSuffix(strings.TrimPrefix(fenced, "json"), "```")
	}
	answer, err := strictjson.Parse(text)
	list := answer.Get("objections")
	shaped := err == nil && list.IsArray() && slice.All(list.Array(), gjson.Result.IsObject)
	if !shaped || json.Unmarshal([]byte(list.Raw), &objections) != nil {
		return nil, errMalformed
	}
	return objections, nil
}

// usageIn reads what a call took, from an object in the form that Claude Code prints.
func usageIn(result gjson.Result) ledger.Usage {
	count := func(name string) int64 { return max(0, result.Get("usage."+name).Int()) }
	const implausible = 1e6 // dollars; JSON cannot store an infinite sum
	usage := ledger.Usage{
		InputTokens:  count("input_tokens") + count("cache_creation_input_tokens") + count("cache_read_input_tokens"),
		OutputTokens: count("output_tokens"),
	}
	if cost := result.Get("total_cost_usd").Float(); cost > 0 && cost < implausible {
		usage.Cost = cost
	}
	return usage
}

// orEstimate stands in for the counts of a reviewer that gives none.
func orEstimate(usage ledger.Usage, sent, answer string) ledger.Usage {
	const bytesPerToken = 4
	if usage.InputTokens+usage.OutputTokens == 0 {
		usage.InputTokens, usage.OutputTokens = int64(len(sent)/bytesPerToken), int64(len(answer)/bytesPerToken)
		usage.Estimated = true
	}
	return usage
}
