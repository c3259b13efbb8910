package mcp

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/git"
	"guard/classify/internal/manifest"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

const (
	forgeWords = "github gitlab gitea forgejo bitbucket"
	branchKeys = "branch branchname remotebranch ref refspec"
	placeKeys  = "environment env target stage app appname project projectid site siteid service namespace context database"
)

// noteActivity reports the everyday work that a policy's rule can name.
func (c *call) noteActivity() {
	verb := c.tool.verb()
	if word.In(verb, readingVerbs+" cancel") || c.tool.has("status log diff info") || c.about(stageWords) {
		return
	}
	makes := func(nouns string) bool { return word.In(verb, "create trigger "+runningVerbs) && c.tool.has(nouns) }
	places := append(c.texts(placeKeys), word.Unknown)
	if c.holds("environment env target stage") {
		places = c.texts(placeKeys)
	}
	switch {
	case c.about(forgeWords) || c.holds("owner") && c.holds("repo"):
		c.noteOnForge(verb)
	case c.about("git"):
		c.noteInGit()
	case slices.Contains(c.tool, "deploy") && !c.tool.has("migrate"), c.tool.has("redeploy"), makes("deployment deploy"):
		c.Activity(capability.AppDeploy, c.Label, "deploy", scene.Names(places...))
	case c.tool.has("migrate"), word.In(verb, runningVerbs) && c.tool.has("migration"):
		c.Activity(capability.DataMigrate, c.Label, "migrate a database", scene.Names(places...))
	case c.tool.has("add install") && c.tool.has("package dependency dependencies"):
		c.Install(manifest.Other, c.texts("package packages packagename name dependency dependencies"))
	}
}

func (c *call) noteOnForge(verb string) {
	aboutRequest := c.tool.has("pull request pr mr")
	onlyMerges := verb == "" && c.tool.has("merge") && !c.tool.has("approve")
	merges := word.In(slice.At(c.tool, 0), "merge accept") || onlyMerges
	switch {
	case merges && (aboutRequest || c.tool.has("branch")):
		git.MergeRequest(c.Step, c.text("base targetbranch"))
	case aboutRequest, c.tool.has("issue gist comment"):
	case c.tool.has("push commit"), c.tool.has("file") && word.In(verb, writingVerbs+" "+strongVerbs), verb != "" && c.tool.has("branch ref"):
		git.PushTo(c.Step, c.text(branchKeys))
	case verb == "create" && c.tool.has("release"):
		c.Activity(capability.ReleasePublish, c.Label, "publish a release", scene.Names(cmp.Or(c.text("tagname tag"), word.Unknown)))
	}
}

// noteInGit is for a server that runs git on this machine.
func (c *call) noteInGit() {
	s := c.In(c.Tilde(c.text("repopath path directory cwd")))
	switch branch := c.text("remotebranch"); {
	case c.tool.has("stash"):
	case c.tool.has("push"):
		branch = cmp.Or(branch, c.text(branchKeys), git.CurrentBranch(s))
		git.PushTo(s, branch[strings.IndexByte(branch, ':')+1:])
	case c.tool.has("merge"):
		git.MergeRequest(s, git.CurrentBranch(s))
	case c.tool.has("commit"):
		s.ChangeBranch(capability.BranchCommit, "commit on", "origin", git.CurrentBranch(s))
	}
}
