package classify_test

import (
	"slices"
	"testing"

	"guard/capability"
	"guard/classify"
)

// Each tool's settings are found by a variable, so asking for that gives the look away.
func TestSettingsAreReadOnlyWhenAVerdictDependsOnThem(t *testing.T) {
	const ordinary = "kubectl apply -f a.yml; kubectl exec a -- touch /a; aws s3 cp a s3://b; docker compose up; gcloud run deploy"
	for _, c := range []struct {
		line             string
		production, read bool
	}{
		{ordinary, false, false},
		{ordinary, true, true},
		{"kubectl get pods; aws s3 ls; docker ps; gcloud run services list", true, false},
		{"kubectl delete ns a", false, true},
	} {
		dir, read := t.TempDir(), false
		session := classify.Open(classify.Setting{Home: dir, Start: dir, Facts: &capability.FactSet{}, Getenv: func(name string) string {
			read = read || slices.Contains([]string{"KUBECONFIG", "AWS_CONFIG_FILE", "DOCKER_CONFIG", "CLOUDSDK_CONFIG"}, name)
			return ""
		}})
		if c.production {
			session.Production = func(string) bool { return false }
		}
		if _, err := session.Classify(classify.Call{Kind: classify.Shell, Text: c.line, Dir: dir}); err != nil || read != c.read {
			t.Errorf("%+v: read is %t: %v", c, read, err)
		}
	}
}
