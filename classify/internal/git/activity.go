package git

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// This file names the branches that a command pushes to, merges into or commits on, for a policy's rules.

// CurrentBranch returns the branch that is checked out after the call's earlier steps.
func CurrentBranch(s *scene.Step) string { return openTree(&Command{Step: s}).branch() }

func defaultBranch(s *scene.Step) string {
	repo, _ := s.Repo()
	switch {
	case repo == nil:
	case repo.DefaultBranch("origin") != "":
		return word.Clean(repo.DefaultBranch("origin"))
	case repo.HasRef("refs/heads/master") && !repo.HasRef("refs/heads/main"):
		return "master"
	}
	return "main"
}

// PushTo is a change that a forge makes to a branch. Without a name, that is the default branch.
func PushTo(s *scene.Step, branch string) { pushTo(s, "origin", cmp.Or(branch, defaultBranch(s))) }

func pushTo(s *scene.Step, remote, ref string) {
	branch := strings.TrimPrefix(strings.TrimPrefix(word.Plain(s.Resolve(ref)), "refs/heads/"), "heads/")
	s.ChangeBranch(capability.BranchPush, "push to", remote, branch)
}

// MergeRequest merges a pull request. Only the forge knows its base, which is most often the default branch.
func MergeRequest(s *scene.Step, base string) {
	if base != "" {
		s.ChangeBranch(capability.BranchMerge, "merge into", "origin", base)
		return
	}
	s.Activity(capability.BranchMerge, s.Label, "merge a pull request", scene.Names(defaultBranch(s), word.Unknown))
}

// notePush reports each ref that a push would update, and the deployment that a push to a platform is.
func (t tree) notePush(r remote) {
	for _, refspec := range t.pushedRefspecs(r.name) {
		source, target, mapped := strings.Cut(strings.TrimPrefix(word.Plain(t.Resolve(refspec)), "+"), ":")
		if word.In(source, "HEAD @") {
			source = t.branch()
		}
		switch {
		case strings.HasPrefix(cmp.Or(target, source), "refs/tags/"):
			pushTo(t.Step, r.name, cmp.Or(target, source))
		case strings.Contains(source, "*"), mapped && source+target == "":
			t.pushEvery(r.name, source, cmp.Or(target, source))
		case word.In(target, "HEAD @"):
			pushTo(t.Step, r.name, t.branch())
		case mapped:
			pushTo(t.Step, r.name, target)
		case word.In(refspec, "HEAD @") || t.Has("-d"):
			pushTo(t.Step, r.name, source)
		default:
			pushTo(t.Step, r.name, t.mappedTo(r.name, source))
		}
	}
	split := strings.LastIndexAny(r.address, "/:") + 1
	const platforms = "git.heroku.com dokku@ .scm.azurewebsites.net"
	if word.In(r.name, "heroku dokku") || word.Mentions(r.address[:split], platforms) {
		app := strings.TrimSuffix(r.address[split:], ".git")
		t.Activity(capability.AppDeploy, r.name, "deploy", scene.Names(r.name, cmp.Or(app, word.Unknown)))
	}
}

// pushedRefspecs returns those that are given, or else those that the flags and the settings stand for.
func (t tree) pushedRefspecs(remote string) []string {
	given := t.From(1)
	if i := slices.Index(given, "tag"); i >= 0 && i+1 < len(given) {
		given = slices.Concat(given[:i], []string{"refs/tags/" + given[i+1]}, given[i+2:])
	}
	switch configured := setting(t.Step, "remote."+remote+".push"); {
	case len(given) > 0:
		return given
	case t.Has("--all --mirror"), setting(t.Step, "push.default") == "matching":
		return []string{":"}
	case t.Has("--tags"):
		return []string{"refs/tags/*"}
	case configured != "":
		return []string{configured}
	}
	return []string{t.branch()}
}

// mappedTo returns where the settings send a branch for which no target is given.
func (t tree) mappedTo(remote, branch string) string {
	from, to, _ := strings.Cut(strings.TrimPrefix(setting(t.Step, "remote."+remote+".push"), "+"), ":")
	switch {
	case to != "" && strings.TrimPrefix(from, "refs/heads/") == branch:
		return to
	case word.In(setting(t.Step, "push.default"), "upstream tracking"):
		return cmp.Or(setting(t.Step, "branch."+branch+".merge"), branch)
	}
	return branch
}

// pushEvery is a push of all the local branches that fit a pattern. Only a rule has git list them.
func (t tree) pushEvery(remote, source, target string) {
	before, after, _ := strings.Cut(strings.TrimPrefix(source, "refs/heads/"), "*")
	repo, _ := t.Repo()
	t.Activity(capability.BranchPush, cmp.Or(target, "*"), "push several branches", func() (all []string) {
		branches, seen := "", false
		if repo != nil {
			branches, seen = repo.Git("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads")
		}
		if !seen {
			return []string{word.Unknown}
		}
		for branch := range strings.FieldsSeq(word.Clean(branches)) {
			if middle, ok := strings.CutPrefix(branch, strings.TrimPrefix(before, "refs/")); ok && strings.HasSuffix(middle, after) {
				pushed := strings.Replace(cmp.Or(target, "*"), "*", strings.TrimSuffix(middle, after), 1)
				all = append(all, scene.BranchNames(remote, strings.TrimPrefix(pushed, "refs/heads/"))()...)
			}
		}
		return all
	})
}

// Subtree may push a folder's history.
func Subtree(c *Command) {
	if ref := c.Operand(2); c.Operand(0) == "push" {
		pushTo(c.Step, c.Operand(1), ref[strings.IndexByte(ref, ':')+1:])
	}
	c.PrintUnknown()
}

// noteMerge passes over catching up: with a branch's own upstream, or with the default branch.
func (t tree) noteMerge(sources []string) {
	if len(sources) == 0 || !t.matters() {
		return
	}
	into, usual := t.branch(), defaultBranch(t.Step)
	if slices.ContainsFunc(sources, func(source string) bool {
		remote, branch, _ := strings.Cut(source, "/")
		if !word.In(remote, "origin upstream") {
			branch = source
		}
		return !word.In(branch, into+" "+usual+" @{u} @{upstream} FETCH_HEAD")
	}) {
		t.ChangeBranch(capability.BranchMerge, "merge into", "origin", into)
	}
}
