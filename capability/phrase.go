package capability

import (
	"fmt"

	"guard/internal/slice"
)

// some names the first of several things and counts the rest.
func some(names []string, noun string) string {
	switch len(names) {
	case 0:
		return noun + "s"
	case 1:
		return names[0]
	case 2:
		return names[0] + " and " + names[1]
	default:
		return fmt.Sprintf("%s and %d more %ss", names[0], len(names)-1, noun)
	}
}

func onMachine(t Target) string {
	if t.Machine == "" {
		return ""
	}
	return " on " + t.Machine
}

func named(t Target) string { return t.Name + onMachine(t) }

func fileVerb(e *Effect) string {
	switch e.Capability {
	case FileDelete:
		return "delete"
	case FileMove:
		return "move away"
	case FileMode:
		return "change the permissions or owner of"
	}
	if e.Replaces {
		return "overwrite"
	}
	return "write to"
}

// earlierCalls lists the calls through which the origins came.
func earlierCalls(origins []Origin) []string {
	var ids []string
	for _, o := range origins {
		if o.Entry != "" {
			ids = slice.AppendNew(ids, o.Entry)
		}
	}
	return ids
}

// describe names the first of the origins, and the call that brought it here.
func describe(origins []Origin) string {
	o := origins[0]
	text := o.Source
	switch o.Kind {
	case SecretFile:
		text = "the secrets in " + o.Source
	case SecretValue:
		text = "a secret (" + o.Source + ")"
	case Environment:
		text = "the environment, with any secrets in it,"
	case Network:
		text = "code downloaded from " + o.Source
	case Decoded:
		text = "code decoded by " + o.Source
	}
	if o.Entry != "" {
		text += " (by way of the earlier call " + o.Entry + ")"
	}
	return text
}
