package saves

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"guard/capability"
	"guard/internal/fspath"
	"guard/internal/world"
)

type bench struct {
	*testing.T
	Store
	project string
}

func newBench(t *testing.T) bench {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	b := bench{t, Store{filepath.Join(dir, "saves"), new(capability.Policy).Undo()}, fspath.From(dir) + "/project"}
	b.must(os.Mkdir(fspath.Native(b.project), 0o700))
	return b
}

func (b bench) must(err error) {
	if b.Helper(); err != nil {
		b.Fatal(err)
	}
}

func disk() *world.World { return world.New("/nowhere", os.Getenv, time.Time{}) }

// lose writes a file and saves it.
func (b bench) lose(content string) (*Save, capability.Effect, error) {
	p := b.project + "/a"
	b.must(os.WriteFile(fspath.Native(p), []byte(content), 0o600))
	effects := []capability.Effect{{Losses: []capability.Loss{{Kind: capability.LostFile, Path: p}}}}
	save, err := b.Before(b.Context(), disk(), b.project, effects)
	return save, effects[0], err
}

func (b bench) kinds() (kinds []Kind) {
	all, err := b.List()
	b.must(err)
	for _, save := range all {
		kinds = append(kinds, save.Kind)
	}
	return kinds
}

func TestAnUnchangedFileIsStoredOnce(t *testing.T) {
	b := newBench(t)
	for range 3 {
		_, _, err := b.lose("12345")
		b.must(err)
	}
	if b.Size() != 5 || len(b.kinds()) != 3 {
		t.Errorf("%d bytes in %v", b.Size(), b.kinds())
	}
}

func TestASaveThatFailsIsNotListed(t *testing.T) {
	b := newBench(t)
	b.must(os.MkdirAll(b.Dir, 0o700))
	b.must(os.WriteFile(b.blobs(), nil, 0o600))
	if save, effect, err := b.lose("work"); save != nil || effect.Saved || err == nil || b.kinds() != nil {
		t.Errorf("got %v, %v, %v, and the saves %v", save, effect.Saved, err, b.kinds())
	}
}

func TestCheckpointsAreMadeOnAChangeAndGoFirst(t *testing.T) {
	b := newBench(t)
	_, _, err := b.lose(strings.Repeat("a", 1000))
	b.must(err)
	o := order{b.Store, "/nowhere", b.project}
	b.must(os.WriteFile(fspath.Native(b.project+"/a"), []byte(strings.Repeat("b", 1000)), 0o600))
	b.must(cmp.Or(o.checkpoint(), o.checkpoint()))
	if !slices.Equal(b.kinds(), []Kind{Call, Checkpoint}) {
		t.Fatalf("got %v", b.kinds())
	}
	b.StoreBytes = 2000
	if b.Sweep(); !slices.Equal(b.kinds(), []Kind{Call}) {
		t.Errorf("a full store keeps %v", b.kinds())
	}
	for name := range maps.Keys(first(b.usage())) {
		b.must(os.Chtimes(filepath.Join(b.blobs(), name), time.Time{}, time.Now().Add(-time.Hour)))
	}
	b.Age = 0
	if b.Sweep(); b.kinds() != nil || b.Size() != 0 {
		t.Errorf("past their age, %v and %d bytes are left", b.kinds(), b.Size())
	}
}

func first[A, B any](a A, _ B) A { return a }

func TestAForeignSaveCannotWriteThroughItsOwnLink(t *testing.T) {
	b := newBench(t)
	save, _, err := b.lose("work")
	b.must(err)
	outside, file := t.TempDir(), save.Things[0]
	file.Path = b.project + "/link/a"
	save.Things = []Thing{{Kind: Link, Path: b.project + "/link", Name: outside}, file}
	results, _, err := b.Restore(t.Context(), disk(), save, Request{Force: true})
	if entries, _ := os.ReadDir(outside); err != nil || len(entries) > 0 || results[1].Outcome != Failed {
		t.Errorf("got %v, %v and %v", results, err, entries)
	}
}

// The sample is a store such as people already have. Never regenerate it.
func TestFormat1Opens(t *testing.T) {
	s := Store{Dir: "../../testdata/saves/format-1"}
	all, err := s.List()
	if err != nil || len(all) != 1 || all[0].Err != nil {
		t.Fatal(all, err)
	}
	if content, err := s.Content(&all[0].Things[0]); string(content) != "draft" || all[0].Things[0].Mode != 0o600 {
		t.Errorf("got %q, %v", content, err)
	}
}

// FuzzDecode checks that no save can name a path that leads elsewhere than it reads, or a blob outside the store.
func FuzzDecode(f *testing.F) {
	f.Add(`{"format":1,"things":[{"kind":"file","path":"/a/../b","blob":"00"}]}`)
	f.Add(`{"format":1,"things":[{"kind":"file","path":"/a","blob":"0/../0"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		var save Save
		if save.decode([]byte(text)) != nil {
			return
		}
		for _, thing := range save.Things {
			if strings.Contains(thing.Path+"/", "/../") || strings.ContainsAny(thing.Blob, `/\`) {
				t.Errorf("accepted %+v", thing)
			}
		}
	})
}
