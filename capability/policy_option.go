package capability

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2/unstable"

	"guard/internal/limit"
)

// option is a policy key with one value. Only the organisation and the user may set one.
type option struct {
	name string
	// choices lists the values from the loosest to the strictest. Without any, the value is a positive number.
	choices  []string
	fallback any
}

var options = []option{
	{"on_ask", []string{"record", "prompt", "deny"}, "prompt"},
	{"mask", []string{"false", "true"}, "true"},
	{"undo.enabled", []string{"false", "true"}, "true"},
	{"undo.enough", []string{"true", "false"}, "false"},
	{name: "undo.save_files", fallback: limit.SaveFiles},
	{name: "undo.save_megabytes", fallback: limit.SaveMegabytes},
	{name: "undo.store_megabytes", fallback: limit.StoreMegabytes},
	{name: "undo.days", fallback: limit.SaveDays},
}

// optionNames lists the next parts of the names that begin with a table's prefix.
func optionNames(prefix string) (names []string) {
	for _, o := range options {
		if rest, ok := strings.CutPrefix(o.name, prefix); ok {
			name, _, _ := strings.Cut(rest, ".")
			names = append(names, name)
		}
	}
	return slices.Compact(names)
}

func optionNamed(name string) *option {
	if i := slices.IndexFunc(options, func(o option) bool { return o.name == name }); i >= 0 {
		return &options[i]
	}
	return nil
}

// option reads one option, or a table of them.
func (p *policyParser) option(n *node, prefix string) error {
	name := prefix + n.key
	o, inside := optionNamed(name), optionNames(name+".")
	switch {
	case o == nil && inside == nil:
		return p.unknownKey(n, optionNames(prefix))
	case o == nil && n.kind != unstable.Table:
		return p.errorf(n, "write [%s] on a line of its own, then lines such as %s = ...", name, inside[0])
	case o == nil:
		for _, child := range n.children {
			if err := p.option(child, name+"."); err != nil {
				return err
			}
		}
		return nil
	}
	value := strings.ToLower(strings.TrimSpace(n.text))
	if o.choices == nil {
		value = strings.ReplaceAll(value, "_", "")
		if number, err := strconv.ParseInt(value, 10, 32); err != nil || number < 1 {
			return p.errorf(n, "%s takes a whole number above 0", n.key)
		}
	} else if !slices.Contains(o.choices, value) {
		return p.errorf(n, "%s takes one of %s%s", n.key, strings.Join(o.choices, ", "), didYouMean(value, o.choices))
	}
	p.add(n, keyOption, name).SetTo = value
	return nil
}

// setOption lets the user tighten a choice that the organisation has made, and no more.
func (p *Policy) setOption(line *PolicyLine) {
	choices, earlier := optionNamed(line.Value).choices, p.options[line.Value]
	switch {
	case line.Layer == ProjectLayer:
		line.Ignored = "only the user's or the organisation's policy can set this"
	case earlier != nil && (choices == nil || slices.Index(choices, line.SetTo) < slices.Index(choices, earlier.SetTo)):
		line.Ignored = "the organisation has set it to " + earlier.SetTo
	default:
		p.options[line.Value] = line
	}
}

func (p *Policy) option(name string) string {
	if line := p.options[name]; line != nil {
		return line.SetTo
	}
	return fmt.Sprint(optionNamed(name).fallback)
}

// Masks reports whether guard looks for secrets in the output of calls.
func (p *Policy) Masks() bool { return p.option("mask") == "true" }

// Deliver returns what on_ask makes of a decision. The user's "record" does not reach below the organisation's floor.
func (p *Policy) Deliver(d *Decision) Verdict {
	floored := slices.ContainsFunc(d.Findings, func(f Finding) bool { return f.Verdict == Ask && f.Floor != Allow })
	switch onAsk := p.option("on_ask"); {
	case d.Verdict != Ask:
	case onAsk == "deny":
		return Deny
	case onAsk == "record" && (!floored || p.options["on_ask"].Layer == OrganisationLayer):
		return Allow
	}
	return d.Verdict
}

// Undo holds the options of a policy's [undo] table.
type Undo struct {
	// Enough lets every completely saved loss in the project pass.
	Enabled, Enough       bool
	SaveFiles             int
	SaveBytes, StoreBytes int64
	Age                   time.Duration
}

// Undo returns the options in force.
func (p *Policy) Undo() Undo {
	number := func(name string) int64 {
		n, _ := strconv.ParseInt(p.option("undo."+name), 10, 64) // It was checked when it was read.
		return n
	}
	const longest = 100 * 365
	return Undo{
		Enabled: p.option("undo.enabled") == "true", Enough: p.option("undo.enough") == "true",
		SaveFiles: int(number("save_files")), SaveBytes: number("save_megabytes") << 20, StoreBytes: number("store_megabytes") << 20,
		Age: time.Duration(min(number("days"), longest)) * 24 * time.Hour,
	}
}
