package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// serviceModel is a service-2.json.
type serviceModel struct {
	Operations map[string]struct{ Output shapeName }
	Shapes     map[string]struct {
		Type    string
		Members map[string]shapeName
		// Member is the item of a list.
		Member shapeName
	}
}

type shapeName struct{ Shape string }

var (
	wordStart    = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z]{2})`)
	secretMember = regexp.MustCompile(`(?i)(password|secret|secret(access)?key|secretstring|privatekey(base64)?|` +
		`keymaterial|plaintext|(access|session|auth|authorization|refresh|bearer)token|apikey|streamkey)$`)
)

// readBotocore reads the newest model of each service, from folders such as ec2/2016-11-15.
func readBotocore(dir string) ([]sample, error) {
	files, err := filesNamed(dir, "service-2.json")
	if err != nil {
		return nil, err
	}
	newest := map[string]string{}
	for _, file := range files {
		newest[filepath.Base(filepath.Dir(filepath.Dir(file)))] = file
	}
	var samples []sample
	for _, service := range slices.Sorted(maps.Keys(newest)) {
		text, err := os.ReadFile(newest[service])
		if err != nil {
			return nil, err
		}
		var model serviceModel
		if err := json.Unmarshal(text, &model); err != nil {
			return nil, fmt.Errorf("%s: %w", newest[service], err)
		}
		samples = append(samples, model.samples(service)...)
	}
	return samples, nil
}

func (m *serviceModel) samples(service string) []sample {
	renamed := map[string]string{"s3": "s3api", "config": "configservice", "codedeploy": "deploy"}
	if name, ok := renamed[service]; ok {
		service = name
	}
	var samples []sample
	for _, operation := range slices.Sorted(maps.Keys(m.Operations)) {
		name := strings.ToLower(wordStart.ReplaceAllString(operation, "$1$3-$2$4"))
		s := sample{command: "aws " + service + " " + name, claim: claimOf(strings.ReplaceAll(name, "-", " "))}
		// The answer's fields tell better than the name whether it holds a secret.
		if s.about = m.secretIn(m.Operations[operation].Output.Shape, 2); s.about != "" {
			s.claim = showsSecret
		} else if s.claim == showsSecret {
			s.claim = reads
		}
		samples = append(samples, s)
	}
	return samples
}

// secretIn returns the name of a secret field among the first levels of a shape, or "".
func (m *serviceModel) secretIn(name string, levels int) string {
	shape := m.Shapes[name]
	if shape.Type == "list" {
		shape = m.Shapes[shape.Member.Shape]
	}
	for _, member := range slices.Sorted(maps.Keys(shape.Members)) {
		inner := shape.Members[member].Shape
		if kind := m.Shapes[inner].Type; (kind == "string" || kind == "blob") && secretMember.MatchString(member) {
			return member
		}
		if levels > 1 {
			if found := m.secretIn(inner, levels-1); found != "" {
				return member + "." + found
			}
		}
	}
	return ""
}
