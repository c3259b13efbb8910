package capability

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// policyFormat is the newest format that this guard reads. A file that names none has format 1.
const policyFormat = "1"

var (
	ruleKeys   = []string{"id", "command", "tool", "path", "content", "existing", "effect", "target", "verdict", "reason"}
	policyKeys = []string{keyHosts, keyProtect, keySecrets, keyProduction, keySandbox, keyVerdicts, keyRule, keyLaw, keyReview, keyFormat}
)

// policyParser turns a file's tree into lines. It checks shapes; merging checks meanings.
type policyParser struct {
	file  PolicyFile
	lines []*PolicyLine
}

func parsePolicy(file PolicyFile) ([]*PolicyLine, error) {
	p := policyParser{file: file}
	root, line, err := readTOML(file.Text)
	if err != nil {
		return nil, p.errorf(&node{line: line}, "%w", err)
	}
	// A newer format is the better explanation of any unknown key, so it is checked first.
	if format := root.child(keyFormat); format != nil && format.text != policyFormat {
		return nil, p.errorf(format, "this guard reads policies of format %s, not %q; upgrade guard", policyFormat, format.text)
	}
	for _, n := range root.children {
		if err := p.topLevel(n); err != nil {
			return nil, err
		}
	}
	return p.lines, nil
}

func (p *policyParser) lineAt(n *node) *PolicyLine {
	return &PolicyLine{Layer: p.file.Layer, File: p.file.Path, Line: n.line, folder: p.file.Folder}
}

func (p *policyParser) errorf(n *node, format string, args ...any) error {
	return p.lineAt(n).errorf(format, args...)
}

func (p *policyParser) add(n *node, key, value string) *PolicyLine {
	line := p.lineAt(n)
	line.Key, line.Value = key, value
	p.lines = append(p.lines, line)
	return line
}

func (p *policyParser) topLevel(n *node) error {
	switch n.key {
	case keyFormat:
		return nil
	case keyHosts, keyProtect, keySecrets, keyProduction, keySandbox:
		return p.patterns(n)
	case keyVerdicts:
		if n.kind != unstable.Table {
			return p.errorf(n, `write [verdicts] on a line of its own, then lines such as "git.discard" = "deny"`)
		}
		return p.verdicts(n, "")
	case keyRule:
		return p.rules(n)
	case keyLaw:
		return p.laws(n)
	case keyReview:
		return p.review(n)
	}
	if slices.Contains(optionNames(""), n.key) {
		return p.option(n, "")
	}
	return p.unknownKey(n, slices.Concat(policyKeys, optionNames("")))
}

func (p *policyParser) unknownKey(n *node, known []string) error {
	if p.misplaced(n) && !slices.Contains(known, n.key) {
		return p.moveUp(n)
	}
	return p.errorf(n, "unknown key %q%s; the keys here are %s", n.key, didYouMean(n.key, known), strings.Join(known, ", "))
}

// misplaced reports a top-level key that was added at the end of the file, and so fell into a table.
func (p *policyParser) misplaced(n *node) bool {
	return slices.Contains(policyKeys, n.key) || optionNamed(n.key) != nil
}

func (p *policyParser) moveUp(n *node) error {
	return p.errorf(n, "%q has fallen into the table above it; move it to the top of the file", n.key)
}

// patterns reads a list of strings, or one string.
func (p *policyParser) patterns(list *node) error {
	for _, n := range list.elements() {
		if n.kind != unstable.String || strings.TrimSpace(n.text) == "" {
			return p.errorf(n, `%s takes a list of patterns in quotes, none of them empty: %[1]s = ["..."]`, list.key)
		}
		p.add(n, list.key, strings.TrimSpace(n.text))
	}
	return nil
}

// verdicts takes a rule's ID with or without quotes. Without them, TOML makes a table of each part.
func (p *policyParser) verdicts(table *node, prefix string) error {
	for _, n := range table.children {
		id := prefix + n.key
		isVerdict := new(Verdict).UnmarshalText([]byte(n.text)) == nil // A rule's ID may be a key's name too.
		plainKey := prefix == "" && n.kind != unstable.Table
		if plainKey && !isVerdict && p.misplaced(n) {
			return p.moveUp(n)
		}
		if n.kind == unstable.Table {
			if err := p.verdicts(n, id+"."); err != nil {
				return err
			}
			continue
		}
		if i := slices.IndexFunc(p.lines, func(l *PolicyLine) bool { return l.Key == keyVerdicts && l.Value == id }); i >= 0 {
			return p.errorf(n, "%w", setTwice(&node{key: id, line: p.lines[i].Line}))
		}
		if err := p.verdict(n, p.add(n, keyVerdicts, id)); err != nil {
			return err
		}
	}
	return nil
}

func (p *policyParser) verdict(n *node, line *PolicyLine) error {
	line.Verdict = new(Verdict)
	if line.Verdict.UnmarshalText([]byte(n.text)) != nil {
		return p.errorf(n, "unknown verdict %q%s; use allow, ask or deny", n.text, didYouMean(n.text, []string{"allow", "ask", "deny"}))
	}
	return nil
}

func (p *policyParser) rules(list *node) error {
	const shape = "begin each rule with [[rule]], in double brackets"
	if list.kind != unstable.Array {
		return p.errorf(list, shape)
	}
	for i, table := range list.children {
		if table.kind != unstable.Table {
			return p.errorf(table, shape)
		}
		line := p.add(table, keyRule, "")
		for _, n := range table.children {
			if err := p.ruleField(n, line); err != nil {
				return err
			}
		}
		line.Value = cmp.Or(line.Value, fmt.Sprintf("%s.rule-%d", p.file.Layer, i+1))
	}
	return nil
}

func (p *policyParser) ruleField(n *node, line *PolicyLine) error {
	var field *string
	switch n.key {
	case "verdict":
		return p.verdict(n, line)
	case "id":
		field = &line.Value
	case "command":
		field = &line.Command
	case "tool":
		field = &line.Tool
	case "path":
		field = &line.Path
	case "content":
		field = &line.Content
	case "effect":
		field = &line.Effect
	case "target":
		if field = &line.Target; n.kind == unstable.Array {
			n = joined(n)
		}
	case "existing":
		if line.Existing = n.text == "true"; n.kind != unstable.Bool {
			return p.errorf(n, "existing takes true or false, without quotes")
		}
		return nil
	case "reason":
		field = &line.Reason
	default:
		return p.unknownKey(n, ruleKeys)
	}
	if n.kind != unstable.String {
		return p.errorf(n, "%s takes one piece of text in quotes", n.key)
	}
	// Spaces are part of a content pattern.
	if *field = n.text; n.key != "content" {
		*field = strings.TrimSpace(n.text)
	}
	if *field == "" && n.key != "reason" {
		return p.errorf(n, "%s is empty; fill it in or remove the line", n.key)
	}
	return nil
}

// joined makes one text of a list of texts. It leaves any other list as it is.
func joined(list *node) *node {
	var texts []string
	for _, n := range list.children {
		if n.kind != unstable.String {
			return list
		}
		texts = append(texts, n.text)
	}
	return &node{key: list.key, line: list.line, kind: unstable.String, text: strings.Join(texts, ", ")}
}
