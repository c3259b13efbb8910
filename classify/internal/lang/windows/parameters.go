package windows

import (
	"slices"
	"strings"

	"guard/classify/internal/scene"
)

// parameter is one that a cmdlet or a function declares.
type parameter struct {
	// names are in lower case, with "|" between them. The first is the one that it goes by.
	names              string
	valued, positional bool
}

func (p parameter) name() string {
	name, _, _ := strings.Cut(p.names, "|")
	return name
}

// parametersOf reads a list such as "path|literalpath@ filter= force": "=" takes a value, and "@" also one by position.
func parametersOf(list string) (parameters []parameter) {
	for field := range strings.FieldsSeq(list) {
		names := strings.TrimRight(field, "@=")
		parameters = append(parameters, parameter{names, names != field, strings.HasSuffix(field, "@")})
	}
	return parameters
}

// bound holds the arguments by the names of their parameters, and those that fit none.
type bound struct {
	values map[string]value
	rest   []argument
}

// find takes a name in full before one that is cut short. Of several that begin so, the first counts, although
// PowerShell would refuse.
func find(parameters []parameter, typed string) int {
	typed = "|" + strings.ToLower(typed)
	at := slices.IndexFunc(parameters, func(p parameter) bool { return strings.Contains("|"+p.names+"|", typed+"|") })
	if at >= 0 {
		return at
	}
	return slices.IndexFunc(parameters, func(p parameter) bool { return strings.Contains("|"+p.names, typed) })
}

// bind matches arguments to parameters. A cmdlet has more than are listed, and those are taken to have a value.
func bind(parameters []parameter, arguments []argument, hasOthers bool) bound {
	b := bound{values: map[string]value{}}
	var loose []argument
	for i := 0; i < len(arguments); i++ {
		a := arguments[i]
		at := -1
		if a.flag != "" {
			at = find(parameters, a.flag)
		}
		if at < 0 && (a.flag == "" || !hasOthers) {
			loose = append(loose, a)
			continue
		}
		if !a.attached {
			a.value = yes.value()
			takesValue := at < 0 || parameters[at].valued
			if takesValue && i+1 < len(arguments) && arguments[i+1].flag == "" {
				i++
				a.value = arguments[i].value
			}
		}
		if at >= 0 {
			b.values[parameters[at].name()] = a.value
		}
	}
	for i, a := range loose {
		at := slices.IndexFunc(parameters, func(p parameter) bool { return p.positional && !b.has(p.name()) })
		afterFlag := i > 0 && loose[i-1].flag != "" && !loose[i-1].attached
		if at < 0 || a.flag != "" || afterFlag {
			b.rest = append(b.rest, a)
		} else {
			b.values[parameters[at].name()] = a.value
		}
	}
	return b
}

func (b bound) has(name string) bool {
	_, given := b.values[name]
	return given
}

// on reports a switch that may be set.
func (b bound) on(name string) bool { return b.values[name].truth() != no }

// use is one use of a cmdlet.
type use struct {
	*scene.Step
	bound
	call
	session *session
	// name is the cmdlet's own, in lower case, whatever alias was typed.
	name string
}

func (u *use) text(name string) string    { return u.session.string(u.values[name]) }
func (u *use) texts(name string) []string { return u.session.strings(u.values[name].leaves()) }

// operands gives a parameter's items and the arguments that are left over, or else the pipeline's items.
func (u *use) operands(name string) []value {
	if !u.has(name) {
		return u.input
	}
	return listOf(append([]value{u.values[name]}, call{arguments: u.rest}.words()...)).leaves()
}

// eachPath is mapItems over the paths, with the effects on an optional one only possible.
func (u *use) eachPath(do func(item value) value) (output []value) {
	for _, item := range u.operands("path") {
		u.Tick()
		u.Perhaps(item.optional, func() { output = append(output, mapItems([]value{item}, do)...) })
	}
	return output
}

// literal reports that the paths were given as -LiteralPath.
func (u *use) literal() bool {
	return slices.ContainsFunc(u.arguments, func(a argument) bool { return Abbreviates(a.flag, "literalpath lp") })
}

// Abbreviates reports whether a parameter, as it was typed, is the start of one of the names.
func Abbreviates(typed, names string) bool {
	return typed != "" && strings.Contains(" "+names, " "+strings.ToLower(typed))
}
