package catalog

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/git"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

var forgeActivities = []program{
	{names: "gh glab tea fj berg", flags: forgeTextFlags + " --branch= --source=", does: when{
		{"pr|mr|pulls|pull merge|accept !--disable-auto", fn(func(c *command) { git.MergeRequest(c.Step, "") })},
		{"repo create|new --push, mr create|new --push|--fill", fn(func(c *command) { git.PushTo(c.Step, git.CurrentBranch(c.Step)) })},
		{"repo sync *", fn(func(c *command) { git.PushTo(c.Step, c.Value("--branch -b --body")) })},
	}},
	{names: "jj", flags: "-b|--bookmark|--branch= --remote=", does: when{{"git push", fn(pushBookmarks)}}},
	{names: "gt", does: when{{"merge", fn(func(c *command) { git.MergeRequest(c.Step, "") })}}},
}

func pushBookmarks(c *command) {
	if !c.Has("-b") {
		git.PushTo(c.Step, word.Unknown)
	}
	for _, bookmark := range c.Values("-b") {
		git.PushTo(c.Step, bookmark)
	}
}

// noteForgeRequest reads a request that changes a repository through the API of GitHub, GitLab or Gitea.
// fields holds its body, as JSON or as name=value.
func noteForgeRequest(s *scene.Step, method, endpoint string, fields []string) {
	if decoded, err := url.PathUnescape(endpoint); err == nil {
		endpoint = decoded
	}
	field := func(name string) string {
		for _, text := range fields {
			text = word.Plain(s.Resolve(text))
			if value, ok := strings.CutPrefix(text, name+"="); ok {
				return value
			} else if values := stringsUnder(text, `"`+name); len(values) > 0 {
				return values[0]
			}
		}
		return ""
	}
	is := func(ending string) bool { return strings.HasSuffix(endpoint, ending) }
	has := func(part string) bool { return strings.Contains(endpoint, part) }
	calls := func(name string) bool {
		return is("graphql") && slices.ContainsFunc(fields, func(text string) bool { return strings.Contains(text, name+"(") })
	}
	_, ref, isRef := strings.Cut(endpoint, "/git/refs/heads/")
	switch {
	case word.In(method, "GET HEAD"):
	case calls("mergePullRequest"), calls("enablePullRequestAutoMerge"), is("/merge") && (has("/pulls/") || has("/merge_requests/")):
		git.MergeRequest(s, "")
	case calls("createCommitOnBranch"), calls("updateRef"):
		git.PushTo(s, word.Unknown)
	case isRef:
		git.PushTo(s, ref)
	case has("/contents/"), has("/repository/files/"), is("/repository/commits"), is("/merge-upstream"):
		git.PushTo(s, field("branch"))
	case method != "POST":
	case is("/git/refs"):
		git.PushTo(s, cmp.Or(field("ref"), word.Unknown))
	case is("/merges"):
		git.MergeRequest(s, field("base"))
		git.PushTo(s, field("base"))
	case is("/releases"):
		s.Activity(capability.ReleasePublish, endpoint, "publish a release", scene.Names(cmp.Or(field("tag_name"), word.Unknown)))
	case is("/deployments"):
		s.Activity(capability.AppDeploy, endpoint, "deploy", scene.Names(cmp.Or(field("environment"), "production")))
	}
}
