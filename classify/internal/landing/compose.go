package landing

import (
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/tree"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// Compose returns a step that lands on the compose files, the given or the usual ones, and reports whether they may
// name a volume that "down" removes.
func Compose(c Call, files []string) (at *scene.Step, hasVolume bool) {
	c.tool = &Tool{EnvFiles: ".env"}
	if listed := c.variable("COMPOSE_FILE"); files == nil && listed != "" {
		files = strings.Split(listed, ":")
	} else if files == nil {
		files = c.usualComposeFiles()
	}
	// Without a file, the dot keeps the folder's own name from being taken for the place's.
	place := c.Dir + "/."
	for _, file := range files {
		place = c.Path(file)
		hasVolume = hasVolume || namesVolume(c.decoded(file, tree.YAML))
	}
	return c.At(func(l capability.Landing) capability.Landing {
		l.File = c.Display(c.Short(place))
		return l
	}), hasVolume || files == nil
}

func (c *Call) usualComposeFiles() []string {
	c = &Call{Step: c.In(c.Find("--project-directory"))}
	var nearest string
	for name := range strings.FieldsSeq("compose.yaml compose.yml docker-compose.yml docker-compose.yaml") {
		if file := c.nearest(name); c.Kind(file) == world.File && len(path.Dir(file)) > len(path.Dir(nearest)) {
			nearest = file
		}
	}
	if nearest == "" {
		return nil
	}
	overrides := c.Matches(path.Dir(nearest) + "/" + word.Glob("*compose.override.y*ml"))
	return append(overrides, nearest)
}

// namesVolume takes a file that cannot be read, or that builds on others, to name one.
func namesVolume(file tree.Value) bool {
	services, volumes := file.At("services"), file.At("volumes")
	isOwn := func(name string) bool {
		return !volumes.At(name, "external").Exists() || volumes.At(name, "external").Text() == "false"
	}
	isAnonymous := func(mount tree.Value) bool {
		if mount.Text() == "" {
			return mount.At("type").Text() == "volume" && !mount.At("source").Exists()
		}
		source, _, paired := strings.Cut(mount.Text(), ":")
		isUndeclared := !strings.ContainsAny(source, "/.~$\\") && !volumes.At(source).Exists()
		return !paired || isUndeclared
	}
	unclear := !services.Exists() || file.At("include").Exists()
	return unclear || slices.ContainsFunc(volumes.Keys(), isOwn) ||
		slices.ContainsFunc(services.Keys(), func(name string) bool {
			service := services.At(name)
			return service.At("extends", "file").Exists() || slices.ContainsFunc(service.At("volumes").Items(), isAnonymous)
		})
}
