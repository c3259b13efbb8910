package landing

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// Found lists the places that the settings of this machine and of the project name.
func Found(s *scene.Step) (found []capability.Landing) {
	c := &Call{Step: s}
	for _, config := range c.kubeconfigs() {
		found = append(found, capability.Landing{Context: config.At("current-context").Text()})
		for _, context := range config.At("contexts").Items() {
			found = append(found, capability.Landing{Context: context.At("name").Text()})
		}
	}
	config, credentials := c.awsSettings()
	for _, section := range slices.Concat(config.Keys(), credentials.Keys()) {
		if name := strings.TrimPrefix(section, "profile "); !strings.Contains(name, " ") {
			found = append(found, capability.Landing{Profile: name})
		}
	}
	for _, file := range c.Matches(c.gcloudFolder() + "/configurations/config_" + word.Star) {
		found = append(found, capability.Landing{Project: c.settings(file).At("core", "project").Text()})
	}
	for _, subscription := range c.azureSubscriptions() {
		found = append(found, capability.Landing{Project: subscription.At("name").Text()})
	}
	for _, file := range c.Matches(c.dockerFolder() + "/contexts/meta/" + word.Star + "/meta.json") {
		found = append(found, capability.Landing{Engine: c.settings(file).At("Name").Text()})
	}
	for _, host := range c.World.SSHHosts() {
		found = append(found, capability.Landing{Host: host})
	}
	for _, tool := range [...]*Tool{&Terraform, &Heroku, &Fly, &Firebase, &Supabase, &Vercel, &Wrangler} {
		found = append(found, tool.locate(*c, capability.Landing{}))
	}
	for _, file := range c.Matches(".env" + word.Star) {
		if !word.MatchAny("*.example *.sample *.template *.dist", file) {
			found = append(found, Migrator.locate(Call{Step: Loading(s, file)}, capability.Landing{}))
		}
	}
	return found
}
