package ledger

import (
	"bufio"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"guard/capability"
)

const writerVariable = "LEDGER_TEST_WRITER"

// TestMain turns the test binary into a writer, since locks and kills act on processes.
func TestMain(m *testing.M) {
	if mode := os.Getenv(writerVariable); mode != "" {
		if mode == "migrating" {
			migrations = slices.Concat(released, testSteps)
		}
		write(os.Args[1], mode == "forever")
		return
	}
	m.Run()
}

// write does what a hook does, and prints each entry's ID and fingerprint once it is stored.
func write(path string, forever bool) {
	l, err := Open(path)
	for again := true; again && err == nil; again = forever {
		e := Entry{Session: "s", Fingerprint: l.Fingerprint("call")}
		if err = l.Append(&e, capability.Fact{Kind: capability.FileCreated, Subject: fmt.Sprint("/", rand.Int64())}); err == nil {
			fmt.Println(e.ID, e.Fingerprint)
			err = l.Leave()
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}

func startWriter(t *testing.T, path, mode string) (*exec.Cmd, *bufio.Scanner) {
	t.Helper()
	binary, err := os.Executable()
	noError(t, err)
	cmd := exec.CommandContext(t.Context(), binary, path)
	cmd.Env, cmd.Stderr = append(os.Environ(), writerVariable+"="+mode), os.Stderr
	out, err := cmd.StdoutPipe()
	noError(t, err)
	noError(t, cmd.Start())
	return cmd, bufio.NewScanner(out)
}

// wantStored checks that each reported entry is there, and that no entry lacks its fact.
func wantStored(t *testing.T, path string, reports []string) {
	t.Helper()
	l := openAt(t, path)
	v, err := l.Verify("")
	if err != nil || v.Lost != 0 {
		t.Fatalf("got %+v, %v", v, err)
	}
	for _, report := range reports {
		id, fingerprint, _ := strings.Cut(report, " ")
		if _, err := l.Entry(id); err != nil || fingerprint != l.Fingerprint("call") {
			t.Fatalf("%q was lost, or had another key: %v", report, err)
		}
	}
	if facts := l.Facts("s").Under(capability.FileCreated, ""); int64(len(facts)) != v.Entries {
		t.Errorf("%d facts for %d entries", len(facts), v.Entries)
	}
}

func TestManyWritersOnAFirstRun(t *testing.T) {
	path := newPath(t)
	writers := map[*exec.Cmd]*bufio.Scanner{}
	for range 64 {
		cmd, out := startWriter(t, path, "once")
		writers[cmd] = out
	}
	var reports []string
	for cmd, out := range writers {
		out.Scan()
		reports = append(reports, out.Text())
		noError(t, cmd.Wait())
	}
	wantStored(t, path, reports)
}

func TestKillsLoseNothingThatWasReported(t *testing.T) {
	path := newPath(t)
	var reports []string
	for kill := range 200 {
		cmd, out := startWriter(t, path, "forever")
		// The first few are cut down while they start, and so perhaps while they create the file.
		if kill >= 20 && !out.Scan() {
			t.Fatal("a writer failed after a kill")
		}
		time.Sleep(rand.N(3 * time.Millisecond))
		noError(t, cmd.Process.Kill())
		for out.Scan() {
			reports = append(reports, out.Text())
		}
		_ = cmd.Wait() // It was killed.
	}
	wantStored(t, path, reports)
}
