package args_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"guard/internal/args"
)

const grammar = "-r|-R|--recursive -t|--target= --backup=? --pair== -name="

func TestParse(t *testing.T) {
	for _, c := range []struct {
		style      args.Style
		argv, want string
	}{
		{0, "a -Rf b", "-r= -f= [a b]"},
		{0, "-rtdir -t other --target=third", "-r= -t=dir -t=other -t=third []"},
		{0, "--backup a --backup=b", "--backup= --backup=b [a]"},
		{0, "--pair k v rest", "--pair=k,v [rest]"},
		{0, "-r -- -t - x", "-r= [-t - x]"},
		{0, "-name x -t", "-name=x -t= []"},
		{0, "--rec", "--rec= []"},
		{args.Abbreviated, "--rec --tar x", "-r= -t=x []"},
		{args.Leading, "-r run -t x", "-r= [run -t x]"},
		{args.Shell, "-tr a +x b", "-t=a -r= +x= [b]"},
		{args.Guessed, "-no-r -ta-b --- -fr", "-no-r= -t=a-b -f= -r= [---]"},
		{args.Whole, "-target x -rf --name=y", "-t=x -rf= -name=y []"},
	} {
		parsed, got := args.Parse(grammar, c.style, strings.Fields(c.argv)), ""
		for _, f := range parsed.Flags {
			got += strings.TrimSuffix(f.Name+"="+f.Value+","+f.Second, ",") + " "
		}
		if got += fmt.Sprint(parsed.Operands); got != c.want {
			t.Errorf("%s: got %s, want %s", c.argv, got, c.want)
		}
	}
}

func TestAnOperandAfterAnUnlistedFlagMayBeItsValue(t *testing.T) {
	for argv, want := range map[string]string{
		"--new a b -r": "b -r", "-r -n a b": "b", "--new -r a b": "", "--new=x a b": "", "-xy a b": "",
		"-t x a b": "", "a --new b c": "", "--new -- a b": "",
	} {
		if got := args.Parse(grammar, 0, strings.Fields(argv)).IfValue; strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", argv, got, want)
		}
	}
}

func TestAFlagSetToFalseWasNotGiven(t *testing.T) {
	if parsed := args.Parse(grammar, 0, []string{"--recursive=false", "-f"}); parsed.Has("-r") || !parsed.Has("-x -f") {
		t.Errorf("got %+v", parsed)
	}
}

// FuzzParse checks that whatever follows a leading "--" is an operand, and that operands are never made up.
func FuzzParse(f *testing.F) {
	f.Add("-rt x --pair a -- -b", uint8(0))
	f.Add("-é= --=x - --b", uint8(7))
	f.Add("-é-x +t - -=", uint8(24))
	f.Fuzz(func(t *testing.T, line string, style uint8) {
		argv := strings.Split(line, " ")
		for _, operand := range args.Parse(grammar, args.Style(style), argv).Operands {
			if !slices.Contains(argv, operand) {
				t.Errorf("%q was not given", operand)
			}
		}
		if got := args.Parse(grammar, args.Style(style), append([]string{"--"}, argv...)); !slices.Equal(got.Operands, argv) || got.Flags != nil {
			t.Errorf("got %+v", got)
		}
	})
}
