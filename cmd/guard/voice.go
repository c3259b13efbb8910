package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"guard/capability"
	"guard/internal/hint"
	"guard/internal/jsonc"
	"guard/internal/visible"
)

const (
	exitFailure = 1
	exitUsage   = 64
)

// exitError is the exit code of a command that has already said all it has to say.
type exitError int

func (c exitError) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// usageError is a mistake on the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// complain prints the error and then its hint, and returns the exit code.
func complain(cmd *cobra.Command, err error) int {
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[exitError](err); ok {
		return int(code)
	}
	code := exitFailure
	cause, next := hint.Split(err)
	if _, ok := errors.AsType[usageError](err); ok {
		code, next = exitUsage, cmp.Or(next, fmt.Sprintf("Run '%s --help' for usage and examples.", cmd.CommandPath()))
	}
	w := cmd.ErrOrStderr()
	fmt.Fprintln(w, paletteFor(w).red("guard:"), visible.Lines(cause))
	if next != "" {
		fmt.Fprintln(w, "hint:", visible.Lines(next))
	}
	return code
}

// printJSON prints a value as one line of JSON that is safe to show on a terminal.
func printJSON(w io.Writer, value any) error {
	line, err := jsonc.Line(value)
	if err == nil {
		_, err = io.WriteString(w, visible.JSON(line))
	}
	return err
}

// printJSONLines prints one line for each value.
func printJSONLines[T any](w io.Writer, values []T) error {
	for _, value := range values {
		if err := printJSON(w, value); err != nil {
			return err
		}
	}
	return nil
}

// listing completes a command that lists things for people, or with --json for programs.
func listing[T any](list func(args []string) ([]T, error), show func(io.Writer, []T), cmd *cobra.Command) *cobra.Command {
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object a line")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		items, err := list(args)
		switch {
		case err != nil:
		case *asJSON:
			err = printJSONLines(cmd.OutOrStdout(), items)
		default:
			show(cmd.OutOrStdout(), items)
		}
		return err
	}
	return cmd
}

func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && isatty.IsTerminal(f.Fd())
}

// palette colours text, or leaves it alone.
type palette struct{ on bool }

func paletteFor(w io.Writer) palette {
	return palette{on: isTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func (p palette) paint(code, text string) string {
	if !p.on {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (p palette) bold(text string) string   { return p.paint("1", text) }
func (p palette) dim(text string) string    { return p.paint("2", text) }
func (p palette) red(text string) string    { return p.paint("31", text) }
func (p palette) green(text string) string  { return p.paint("32", text) }
func (p palette) yellow(text string) string { return p.paint("33", text) }

// verdict gives text the colour of a verdict.
func (p palette) verdict(v capability.Verdict, text string) string {
	switch v {
	case capability.Allow:
		return p.green(text)
	case capability.Ask:
		return p.yellow(text)
	default:
		return p.red(text)
	}
}

// quantity writes a number with the singular or the plural of a noun.
func quantity[N int | int64](n N, noun string) string {
	if n != 1 {
		noun = strings.Replace(noun+"s", "rys", "ries", 1)
	}
	return fmt.Sprintf("%d %s", n, noun)
}
