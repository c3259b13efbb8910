package capability

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/shlex"
	"github.com/pelletier/go-toml/v2/unstable"

	"guard/internal/limit"
)

const keyReview = "review"

var (
	reviewKeys    = []string{"with", "model", "timeout", "command"}
	reviewClients = []string{"claude", "codex", "ollama"}
)

// Reviewer is the program that holds changes against the laws. It has either With or Command.
type Reviewer struct {
	With, Model string
	Command     []string
	// Timeout bounds the review of one call, all its stages together.
	Timeout time.Duration
	// File is the policy that names the reviewer.
	File string
}

// Reviewer returns the one that the organisation or the user has named, or nil.
func (p *Policy) Reviewer() *Reviewer {
	if p.reviewer.File == "" {
		return nil
	}
	named := p.reviewer
	named.Timeout = cmp.Or(named.Timeout, limit.ReviewTime)
	return &named
}

func (p *policyParser) review(table *node) error {
	if p.file.Layer == ProjectLayer {
		p.listReview(table)
		return nil
	}
	if table.kind != unstable.Table {
		return p.errorf(table, `write [review] on a line of its own, then a line such as with = "claude"`)
	}
	if command := table.child("command"); command != nil && table.child("with") != nil {
		return p.errorf(command, "[review] takes either with or command; keep one of the two")
	}
	for _, n := range table.children {
		line := p.add(n, keyReview, keyReview+"."+n.key)
		line.SetTo, line.review = spelled(n), &Reviewer{}
		if err := p.reviewField(n, line.review); err != nil {
			return err
		}
	}
	return nil
}

// listReview does not check a project's table, since no value in it has any effect.
func (p *policyParser) listReview(table *node) {
	const why = "only the user's or the organisation's policy can name a reviewer"
	if table.kind != unstable.Table || len(table.children) == 0 {
		p.add(table, keyReview, keyReview).Ignored = why
		return
	}
	for _, n := range table.children {
		line := p.add(n, keyReview, keyReview+"."+n.key)
		line.SetTo, line.Ignored = spelled(n), why
	}
}

func spelled(n *node) string { return cmp.Or(strings.Join(textsOf(n.children), " "), n.text) }

func (p *policyParser) reviewField(n *node, r *Reviewer) (err error) {
	switch text := strings.TrimSpace(n.text); n.key {
	case "with":
		if r.With = strings.ToLower(text); !slices.Contains(reviewClients, r.With) {
			return p.errorf(n, "with takes one of %s%s; for another program, use command",
				strings.Join(reviewClients, ", "), didYouMean(r.With, reviewClients))
		}
	case "model":
		if r.Model = text; n.kind != unstable.String || text == "" || text[0] == '-' {
			return p.errorf(n, "model takes the name of a model, in quotes")
		}
	case "timeout":
		if r.Timeout, err = reviewTimeout(text); err != nil {
			return p.errorf(n, `timeout takes seconds or a duration in quotes, such as 90 or "2m", of up to a day`)
		}
	case "command":
		if r.Command, err = p.texts(n); err == nil && n.kind == unstable.String {
			r.Command, err = shlex.Split(strings.ReplaceAll(text, `\`, `\\`))
		}
		if err != nil || len(r.Command) == 0 || r.Command[0] == "" {
			return p.errorf(n, `command takes a program and its arguments: command = ["/path/to/reviewer", "--flag"]`)
		}
	default:
		return p.unknownKey(n, reviewKeys)
	}
	return nil
}

func reviewTimeout(text string) (time.Duration, error) {
	text = strings.NewReplacer("_", "", " ", "").Replace(strings.ToLower(text))
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	timeout, err := time.ParseDuration(text)
	if err == nil && (timeout <= 0 || timeout > 24*time.Hour) {
		err = errors.New("out of range")
	}
	return timeout, err
}

// setReview keeps the organisation's reviewer, since one that passes everything would drop its laws.
func (p *Policy) setReview(line *PolicyLine) {
	if line.Ignored != "" {
		return
	}
	r, set := &p.reviewer, line.review
	named := r.File != "" && r.File != line.File
	switch {
	case set.Timeout > 0 && r.Timeout == 0:
		r.Timeout = set.Timeout
	case named, set.Timeout > 0, set.Model != "" && r.Model != "":
		line.Ignored = "the organisation's policy has decided this"
	case set.Model != "":
		r.Model = set.Model
	default:
		r.With, r.Command, r.File = set.With, set.Command, line.File
	}
}
