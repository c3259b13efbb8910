package judge

import (
	"maps"
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/hook/internal/policy"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/world"
)

// outcome is one state in which a call may leave a file.
type outcome struct {
	effect *capability.Effect
	// content is the last that the file had, if it is gone. It is nil where it cannot be worked out.
	content func() (string, bool)
	gone    bool
	// source is the file of a copied folder that the content comes from.
	source string
}

// outcomes follows a call's effects to what they leave of each file.
type outcomes struct {
	*docket
	files map[string][]outcome
	// unlisted holds the folders that get files of unknown names.
	unlisted []string
}

// addEffects files the changes of a call.
func (d *docket) addEffects(effects []capability.Effect) {
	o := outcomes{docket: d, files: map[string][]outcome{}}
	for i := range effects {
		e := &effects[i]
		switch writes := e.Capability == capability.FileWrite; {
		case e.Target.Machine != "", !writes && !removes(e), e.Negligible():
		case e.Target.Precision == capability.Unknown:
			o.changeUnnamed(e)
		case !writes:
			o.remove(e)
		case e.Recursive:
			o.copyFolder(e)
		case e.Content != nil:
			o.leave(e.Target.Path, outcome{effect: e, content: e.Content})
		}
	}
	for _, file := range slices.Sorted(maps.Keys(o.files)) {
		if len(d.changes)+len(d.unsent) > limit.ReviewFiles {
			return // The call asks already.
		}
		if laws := d.lawsAt(file); laws != nil {
			o.file(file, laws)
		}
	}
}

// leave keeps the earlier outcomes beside one that only some runs have.
func (o *outcomes) leave(file string, next outcome) {
	if !next.effect.Possible && !next.effect.Branched {
		o.files[file] = nil
	}
	o.files[file] = append(o.files[file], next)
}

func (o *outcomes) file(file string, laws []capability.Law) {
	all := o.files[file]
	for i, last := range all {
		if i+1 < len(all) && all[i+1].continues(last) {
			continue
		}
		c := candidate{effect: *last.effect, laws: laws, after: last.content, gone: last.gone, source: last.source}
		c.effect.Target = capability.Target{Path: file, Name: o.name(file)}
		c.before, c.existed = o.onDisk(file), o.disk.Kind(file) == world.File
		o.add(c)
	}
}

// continues reports an outcome that only adds to an earlier one, as each line of a redirected block does.
func (o outcome) continues(earlier outcome) bool {
	if o.gone || earlier.gone {
		return false
	}
	text, known := o.content()
	start, startKnown := earlier.content()
	return known && startKnown && strings.HasPrefix(text, start)
}

// latest gives a file's content after the steps so far, or just before they removed it.
func (o *outcomes) latest(file string) func() (string, bool) {
	if all := o.files[file]; all != nil {
		return all[len(all)-1].content
	}
	return o.onDisk(file)
}

// onDisk follows no link, which could lead to a secret file.
func (d *docket) onDisk(file string) func() (string, bool) {
	return func() (string, bool) {
		if kind := d.disk.Kind(file); kind != world.File {
			return "", kind != world.Hidden
		}
		return d.disk.Head(file, limit.FileBytes)
	}
}

func (o *outcomes) remove(e *capability.Effect) {
	files := []string{e.Target.Path}
	if e.Recursive {
		laws := o.lawsBelow(e.Target.Path)
		mayHoldWork := e.Target.Place == capability.Project && e.Stake != capability.Nothing
		if laws == nil || mayHoldWork && isOutput(o.disk, e, "*") {
			return
		}
		var all bool
		if files, all = o.filesIn(e.Target.Path); !all {
			o.setAside(e, laws, tooLarge)
		}
	}
	for _, file := range files {
		o.leave(file, outcome{effect: e, content: o.latest(file), gone: true})
	}
}

func (o *outcomes) copyFolder(e *capability.Effect) {
	files, all := o.filesIn(e.From)
	partlyKnown := slices.ContainsFunc(o.unlisted, func(folder string) bool { return fspath.Within(folder, e.From) })
	if e.From == "" || !all || partlyKnown {
		o.unlisted = append(o.unlisted, e.Target.Path)
		o.setAside(e, o.lawsBelow(e.Target.Path), unknownContent)
		return
	}
	for _, file := range files {
		o.leave(e.Target.Path+file[len(e.From):], outcome{effect: e, content: o.latest(file), source: file})
	}
}

// filesIn lists the files in a folder, with those that earlier steps wrote, and reports whether those are all.
func (o *outcomes) filesIn(folder string) (files []string, all bool) {
	if folder == "" {
		return nil, false
	}
	for file := range o.files {
		if fspath.Within(file, folder) {
			files = append(files, file)
		}
	}
	tooMany := policy.Search(o.disk, folder, func(file string) bool {
		if o.disk.Kind(file) == world.File && o.files[file] == nil {
			files = append(files, file)
		}
		return false
	})
	return files, !tooMany
}

// changeUnnamed goes by what is known of a path. As elsewhere, a project's committed code may have such gaps.
func (o *outcomes) changeUnnamed(e *capability.Effect) {
	folder, name := e.Target.Path, path.Base(e.Target.Name)
	anyName := path.Ext(name) == "" && strings.IndexAny(name, "$…") == 0
	var laws []capability.Law
	switch {
	case e.Trusted != nil && e.Trusted():
	case folder == "" && path.IsAbs(e.Among):
		laws = o.lawsBelow(e.Among)
	case folder == "":
	case anyName || !capability.Known(path.Dir(e.Target.Name)):
		laws = o.lawsBelow(folder)
	default:
		laws = o.lawsAt(path.Join(folder, name))
	}
	if o.setAside(e, laws, unknownPath); e.Capability == capability.FileWrite {
		o.unlisted = append(o.unlisted, folder)
	}
}
