package judge

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"guard/capability"
	"guard/classify"
	"guard/hook/internal/account"
	"guard/internal/fspath"
	"guard/internal/home"
)

// newJudge makes a home with a project, whose setup.sh is harmless unless a fact says that it was downloaded.
func newJudge(t *testing.T) (_ *Judge, project string) {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = os.Mkdir(filepath.Join(dir, "project"), 0o700)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "project", "setup.sh"), []byte("echo hello\n"), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	user := account.Account{
		Home: dir, Getenv: func(string) string { return "" },
		Folders: home.Folders{State: filepath.Join(dir, "state"), Config: filepath.Join(dir, "config")},
	}
	return &Judge{User: user.Until(time.Time{})}, fspath.From(dir) + "/project"
}

func inputWith(project, command string, facts ...capability.Fact) Input {
	known := &capability.FactSet{}
	known.Add(facts...)
	return Input{Call: classify.Call{Kind: classify.Shell, Text: command, Dir: project}, Start: project, Facts: known, Began: time.Now()}
}

func TestAHeadStartStandsOnlyIfItGuessedRight(t *testing.T) {
	judge, project := newJudge(t)
	began := capability.Fact{Kind: capability.SessionBegan, Subject: project}
	downloaded := func(name string) capability.Fact {
		return capability.Fact{Kind: capability.FileHolds, Subject: project + "/" + name, Detail: "network example.net"}
	}
	for name, c := range map[string]struct {
		facts  []capability.Fact
		stands bool
		want   capability.Verdict
	}{
		"first call":           {nil, true, capability.Allow},
		"later call":           {[]capability.Fact{began}, true, capability.Allow},
		"fact of another file": {[]capability.Fact{began, downloaded("other.sh")}, true, capability.Allow},
		"fact of the file":     {[]capability.Fact{began, downloaded("setup.sh")}, false, capability.Ask},
		"began elsewhere":      {[]capability.Fact{{Kind: began.Kind, Subject: project + "-two"}}, false, capability.Allow},
		"began with a remote":  {[]capability.Fact{{Kind: began.Kind, Subject: project, Detail: "example.net/a/b"}}, false, capability.Allow},
	} {
		t.Run(name, func(t *testing.T) {
			in := inputWith(project, "sh setup.sh", c.facts...)
			want := judge.Judge(in)
			in.HeadStart = judge.Begin(in)
			<-in.HeadStart.done // So every answer was a guess.
			got := judge.Judge(in)
			if stands := got.described != ""; stands != c.stands || got.Verdict != c.want {
				t.Errorf("stands = %v with %v, want %v with %v", stands, got.Verdict, c.stands, c.want)
			}
			if !reflect.DeepEqual([]any{got.Decision, got.Project, got.opening}, []any{want.Decision, want.Project, want.opening}) {
				t.Errorf("with a head start: %+v\nwithout: %+v", got, want)
			}
		})
	}
}

func TestAWrongGuessEndsTheReadingAtItsNextQuestion(t *testing.T) {
	facts := &capability.FactSet{}
	facts.Add(capability.Fact{Kind: capability.FileCreated, Subject: "/known"})
	for guessed, want := range map[string]bool{"/known": false, "/unknown": true} {
		h := &HeadStart{facts: facts, known: make(chan struct{}), done: make(chan struct{})}
		answered := false
		go func() {
			defer close(h.done)
			h.At(guessed)
			close(h.known)
			answered = len(h.At("/known")) == 1
		}()
		if <-h.done; answered != want {
			t.Errorf("after a guess about %s, answered = %v", guessed, answered)
		}
	}
}
