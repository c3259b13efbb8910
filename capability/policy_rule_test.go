package capability

import (
	"strings"
	"testing"

	"github.com/google/shlex"
)

func TestCommandRules(t *testing.T) {
	tests := []struct {
		rule         string
		hits, misses []string
	}{
		{
			"docker builder prune",
			[]string{"docker builder prune", "docker builder prune -af", "docker --context prod builder prune", "docker -D builder --x=1 prune"},
			[]string{"docker builder ls", "docker prune builder", "echo docker builder prune", "docker builder prune --help", "docker run img builder prune"},
		},
		{
			"git push",
			[]string{"git -C dir -c a=b push origin", "git --no-pager push"},
			[]string{"git stash push", "git --no-pager stash push", "git commit -m push", "git commit -m 'git push'", "git help push"},
		},
		{
			"git push --force",
			[]string{"git push origin main --force", "git push -uf origin"},
			[]string{"git push", "git push --force-with-lease", "git push -- --force"},
		},
		{"git push main", []string{"git push origin main"}, []string{"git push origin dev", "git push origin -o main"}},
		{"git commit --no-verify", []string{"git commit -m x --no-verify"}, []string{"git commit -m --no-verify", "git commit -m '--no-verify is bad'"}},
		{"gh pr merge", []string{"gh -R a/b pr merge 7"}, []string{"gh pr create --title merge"}},
		{
			"rm -rf data",
			[]string{"rm -fr data", "rm -r -v -f ./data/", "rm data --recursive --force", "rm -Rf a b data", "rm -rf -- data"},
			[]string{"rm -r data", "rm -rf database", "rm -rf"},
		},
		{
			"kubectl --context prod delete",
			[]string{"kubectl delete pod x --context=prod", "kubectl -n a --context prod delete pod"},
			[]string{"kubectl --context dev delete pod", "kubectl --context prod get pods", "kubectl --context=dev delete ns prod"},
		},
		{"helm --kube-context=prod*", []string{"helm upgrade --kube-context prod-eu"}, []string{"helm --kube-context=dev upgrade prod"}},
		{"terraform apply -auto-approve", []string{"terraform -chdir=x apply --auto-approve"}, []string{"terraform apply"}},
		{"find -delete", []string{"find . -name x -delete"}, []string{"find . -depth -ls"}},
		{"make deploy", []string{"make -j 4 build deploy"}, []string{"make deploy-docs"}},
		{"npm publish", []string{"npm publish --tag next"}, []string{"npm run publish"}},
		{"python* -m pip install", []string{"python3.12 -m pip install x"}, []string{"python3 -m venv install"}},
		{"./scripts/deploy.sh", []string{"deploy.sh prod"}, []string{"cat scripts/deploy.sh"}},
	}
	for _, tt := range tests {
		s := layers{project: ruleTable("command", tt.rule, "deny")}.situation(t, nil)
		for want, commands := range map[Verdict][]string{Deny: tt.hits, Allow: tt.misses} {
			for _, command := range commands {
				words, _ := shlex.Split(command)
				start := Effect{Capability: ProgramRun, Run: &Run{Program: words[0], Args: words[1:]}}
				if got := Decide([]Effect{start}, nil, s).Verdict; got != want {
					t.Errorf("rule %q on %q: got %v", tt.rule, command, got)
				}
			}
		}
	}
}

func TestAllowRulesReachOnlyWhatTheyName(t *testing.T) {
	outside := deleting("/home/u/docs", Home, Work)
	cache := deleting("/home/u/cache", Home, Work)
	inScript := func(command string, e Effect) []Effect {
		outer, inner := running(command), running("rm -rf x", e)
		inner[0].Run.Parent = outer[0].Run
		return append(outer, inner...)
	}
	tests := []struct {
		name, key, value string
		call             []Effect
		want             Verdict
	}{
		{"further operands", "command", "git reset", running("git reset --hard HEAD~1", discarding()), Allow},
		{"the next command", "command", "git status", append(running("git status"), running("git reset --hard", discarding())...), Ask},
		{"its script", "command", "npm run clean", inScript("npm run clean", outside), Allow},
		{"a wipe in its script", "command", "npm run clean", inScript("npm run clean", wiping()), Deny},
		{"the file named", "command", "rm -rf ~/cache", running("rm -rf /home/u/cache", cache), Allow},
		{"a further file", "command", "rm -rf /home/u/cache", running("rm -rf /home/u/cache /home/u/docs", cache, outside), Ask},
		{"a wipe under a broad rule", "command", "rm", running("rm -rf /home/u", wiping()), Deny},
		{"a denial spelled out", "command", "rm -rf /home/u", running("rm -rf /home/u", wiping()), Allow},
		{"a path", "path", "~/cache", []Effect{cache}, Allow},
		{"another path", "path", "~/cache", []Effect{cache, outside}, Ask},
		{"a tool", "tool", "mcp__fs__*", []Effect{{Capability: ToolUse, Target: Target{Name: "mcp__fs__remove"}}, outside}, Allow},
		{"another tool", "tool", "mcp__fs__*", []Effect{{Capability: ToolUse, Target: Target{Name: "Bash"}}, outside}, Ask},
	}
	for _, tt := range tests {
		if got := Decide(tt.call, nil, layers{user: ruleTable(tt.key, tt.value, "allow")}.situation(t, nil)).Verdict; got != tt.want {
			t.Errorf("%s: got %v", tt.name, got)
		}
	}
}

func TestPathPatterns(t *testing.T) {
	for pattern, paths := range map[string][2]string{
		"migrations/**":   {"/p/migrations /p/migrations/a/b.sql /wt/migrations/a.sql", "/p/migrations2/a /p/x/migrations/a /q/migrations/a"},
		"config/prod.yml": {"/p/config/prod.yml /wt/config/prod.yml", "/p/config/prod.yml.example /p/config /p/a/config/prod.yml"},
		"*.pem":           {"/p/a.pem /p/x/y/a.pem", "/home/u/a.pem /p/a.pem.txt"},
		"./go.mod":        {"/p/go.mod", "/p/x/go.mod"},
		"vendor/":         {"/p/vendor/a/b", "/p/vendors/a"},
		`docs\*.md`:       {"/p/docs/a.md", "/p/docs/x/a.md"},
		"~/notes":         {"/home/u/notes /home/u/notes/a", "/p/notes /home/u/x/notes"},
		"/srv/*/key":      {"/srv/a/key", "/p/srv/a/key /srv/key"},
		"/key":            {"/key", "/p/key"},
		"**":              {"/p/a /p/.b/c", "/q/a"},
	} {
		s := layers{project: "secrets = ['" + pattern + "']"}.situation(t, nil)
		for i, want := range []bool{true, false} {
			for path := range strings.FieldsSeq(paths[i]) {
				if s.Policy.Secret(path, &s.Workspace) != want {
					t.Errorf("%s on %s: want %v", pattern, path, want)
				}
			}
		}
	}
}

func TestProtect(t *testing.T) {
	remote := writing("/p/db/migrations/1.sql")
	remote.Target.Machine = "staging"
	disk := map[string]string{"/p/db/migrations/1.sql": "", "/p/web/deps.lock": "", "/p/build/out.o": ""}
	s := layers{project: "protect = ['db/migrations/**', '*.lock']"}.situation(t, disk)
	for name, tt := range map[string]struct {
		effect Effect
		want   Verdict
	}{
		"a write":                {writing("/p/db/migrations/2.sql"), Ask},
		"a write beside it":      {writing("/p/db/seed.sql"), Allow},
		"another machine":        {remote, Allow},
		"clearing bytecode":      {deleting("/p/db/migrations/__pycache__", Project, Nothing), Allow},
		"deleting a parent":      {deleting("/p/db", Project, Restorable), Ask},
		"a folder with a match":  {deleting("/p/web", Project, Restorable), Ask},
		"a folder without any":   {deleting("/p/build", Project, Restorable), Allow},
		"a parent that is empty": {deleting("/wt/db", Project, Restorable), Allow},
	} {
		if got := Decide([]Effect{tt.effect}, nil, s).Verdict; got != tt.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestContentRules(t *testing.T) {
	law := ruleTable("path", "src/**", "deny") + `content = '^\s*print\(.*\)$'`
	s := layers{project: law}.situation(t, map[string]string{"/p/src/old.py": "print(1)\n"})
	for name, tt := range map[string]struct {
		effect Effect
		want   Verdict
	}{
		"a new match":         {writing("/p/src/a.py", "x = 1\nprint(x)\n"), Deny},
		"with CRLF":           {writing("/p/src/a.py", "x = 1\r\nprint(x)\r\n"), Deny},
		"no match":            {writing("/p/src/a.py", "log(x)\n"), Allow},
		"another path":        {writing("/p/tools/a.py", "print(x)\n"), Allow},
		"an old match stays":  {writing("/p/src/old.py", "y = 2\nprint(1)\n"), Allow},
		"one more of the old": {writing("/p/src/old.py", "print(1)\nprint(1)\n"), Deny},
		"unknown content":     {writing("/p/src/a.py"), Ask},
		"a delete":            {deleting("/p/src/old.py", Project, Restorable), Allow},
	} {
		if got := Decide([]Effect{tt.effect}, nil, s).Verdict; got != tt.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestHostPatterns(t *testing.T) {
	for pattern, destinations := range map[string][2]string{
		"*.corp.example":  {"a.corp.example a.b.corp.example", "corp.example evilcorp.example a.corp.example.evil.net $X.corp.example"},
		"API.example.com": {"api.example.com api.example.com.", "x.api.example.com myapi.example.com"},
		"db-*.example":    {"db-1.example", "db-1.evil.example"},
		"10.0.*.*":        {"10.0.3.4", "10.0.evil.net 10.1.3.4"},
		"github.com/acme": {"github.com/acme/site", "github.com github.com/acme2/site github.com/evil/acme"},
		"service:slack":   {"service:slack", "service:mail"},
		"*":               {"a.example intranet", "$HOST …"},
	} {
		s := layers{user: "hosts = ['" + pattern + "']"}.situation(t, nil)
		for i, want := range []bool{true, false} {
			for destination := range strings.FieldsSeq(destinations[i]) {
				d := Destination{Host: destination}
				if host, _, ok := strings.Cut(destination, "/"); ok {
					d = Destination{Host: host, Repository: destination}
				}
				if s.attested(d) != want {
					t.Errorf("%s on %s: want %v", pattern, destination, want)
				}
			}
		}
	}
}
