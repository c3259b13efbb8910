package strictjson

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"guard/internal/limit"
)

func TestParseRejects(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "empty",
		"\ufeff \r\n":              "empty",
		`{"a":"b`:                  "cut off",
		`{"a":1} {"a":2}`:          "not valid",
		"{\"a\":\"line\nfeed\"}":   "not valid",
		`null`:                     "not a JSON object",
		`[{"a":1}]`:                "not a JSON object",
		`{"a":1,"b":2,"a":3}`:      `"a" appears twice`,
		`{"a":1,"\u0061":2}`:       `"a" appears twice`,
		strings.Repeat("[", 1<<22): "levels of JSON",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.30q) = %v, want an error with %q", text, err, want)
		}
	}
}

func TestParseAcceptsMarksAndBracketsInStrings(t *testing.T) {
	brackets := `\"` + strings.Repeat("[", 2*limit.Nesting)
	o, err := Parse("\ufeff\ufeff{\r\n\"Key\": \"other\",\r\n\"key\": \"" + brackets + "\"\r\n}\r\n")
	if err != nil {
		t.Fatal(err)
	}
	if got := o.String("absent", "key"); got != brackets[1:] {
		t.Errorf("key = %.20q", got)
	}
}

func TestMapRejectsDuplicatesAtAnyDepth(t *testing.T) {
	o, err := Parse(`{"list":[{"inner":{"a":1,"a":2}}]}`)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := o.Map(); err == nil {
		t.Error("Map accepted a key that appears twice")
	}
}

// Whatever is accepted must mean the same as it does to encoding/json.
func FuzzAgreesWithStandardLibrary(f *testing.F) {
	f.Add(`{"a":[1,2.5e3,true,null,{"b":"\u00e9\n\ud83d\ude00"}],"":{}}`)
	f.Add(`{"a":"\ud800\u000a"}`)
	f.Add(`{"a":"\\","b":"\\\""}`)
	f.Fuzz(func(t *testing.T, text string) {
		o, err := Parse(text)
		if err != nil || !utf8.ValidString(text) {
			return
		}
		got, err := o.Map()
		if err != nil {
			return
		}
		if !json.Valid([]byte(trim(text))) {
			t.Fatal("accepted invalid JSON")
		}
		var want map[string]any
		if json.Unmarshal([]byte(trim(text)), &want) == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v, want %#v", got, want)
		}
	})
}

func trim(text string) string { return strings.TrimLeft(text, "\ufeff \t\r\n") }
