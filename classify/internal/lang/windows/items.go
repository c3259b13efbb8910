package windows

import (
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// drive returns the provider of a path that is not a file's, such as "env" or "hklm", and the rest.
func drive(p string) (provider, rest string) {
	provider, rest, found := strings.Cut(p, ":")
	if provider = strings.ToLower(provider); !found || !word.In(provider, "env hklm hkcu registry variable function alias cert") {
		return "", p
	}
	return provider, strings.TrimPrefix(rest, "/")
}

func removeItem(u *use) objects {
	recursive := u.has("recurse rf fr")
	paths := u.paths()
	for _, more := range u.positional {
		paths = append(paths, pattern(u.Step, more.text()))
	}
	for _, p := range u.without(paths, u.named("exclude")) {
		switch provider, _ := drive(p); {
		case provider == "hklm" || provider == "registry":
			u.Affect(capability.SystemDisrupt, p, "delete the registry key "+p)
		case provider != "":
		case u.named("include filter") != nil:
			for _, match := range u.below(strings.TrimSuffix(p, "/"+word.Star), recursive) {
				u.Delete(match, recursive)
			}
		default:
			u.Delete(p, recursive)
		}
	}
	return nil
}

// below returns the patterns for what a folder holds, narrowed by the cmdlet's filters.
func (u *use) below(folder string, recursive bool) objects {
	names := u.take("filter include")
	if word.HasWildcard(path.Base(folder)) && names == nil {
		folder, names = path.Dir(folder), objects{path.Base(folder)}
	}
	if names == nil {
		names = objects{"*"}
	}
	if recursive {
		folder += "/" + word.Star + word.Star
	}
	var patterns objects
	for _, name := range names {
		patterns = append(patterns, folder+"/"+pattern(u.Step, name))
	}
	return patterns
}

func getChildItem(u *use) objects {
	folders := u.paths()
	if folders == nil {
		folders = objects{"."}
	}
	var found objects
	for _, folder := range folders {
		if provider, name := drive(folder); provider == "env" {
			found = append(found, settings(u.Step, name))
		} else if u.Kind(folder) == world.File {
			found = append(found, folder)
		} else {
			found = append(found, u.below(folder, u.has("recurse"))...)
		}
	}
	return u.without(found, u.named("exclude"))
}

// without lists what the patterns match, but for the files with one of the names.
func (u *use) without(patterns, names objects) objects {
	if names == nil {
		return patterns
	}
	var kept objects
	for _, p := range patterns {
		kept = append(kept, u.Matches(p)...)
	}
	return slices.DeleteFunc(kept, func(p string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return word.Match(pattern(u.Step, name), path.Base(p)) })
	})
}

// settings returns the values of the environment variables that fit a pattern.
func settings(s *scene.Step, names string) string {
	if strings.Trim(names, word.Star) == "" {
		return s.Environment()
	}
	if !word.HasWildcard(names) {
		return environmentVariable(s, names)
	}
	values := []string{word.Unknown}
	for _, name := range secret.LikelyNames(strings.ToUpper(word.Plain(names))) {
		if word.Match(strings.ToUpper(names), name) {
			values = append(values, s.Named(name))
		}
	}
	return s.Derive(values...)
}

func getItem(u *use) objects {
	paths := slices.Clone(u.paths())
	for i, p := range paths {
		if provider, name := drive(p); provider == "env" {
			paths[i] = settings(u.Step, name)
		}
	}
	return paths
}

func getContent(u *use) objects {
	var contents objects
	for _, p := range u.paths() {
		if provider, name := drive(p); provider == "env" {
			contents = append(contents, settings(u.Step, name))
		} else {
			contents = append(contents, u.Read(p))
		}
	}
	return contents
}

func setContent(u *use) objects {
	paths, name := u.paths(), strings.ToLower(u.Label)
	data := slices.Concat(u.take("value inputobject"), u.input).text()
	for _, p := range paths {
		if u.has("append") || word.In(name, "add-content ac") {
			u.Append(p, data)
		} else {
			u.Write(p, data)
		}
	}
	if strings.HasPrefix(name, "tee") {
		return u.input
	}
	return nil
}

func newItem(u *use) objects {
	folder := strings.HasPrefix(strings.ToLower(u.Label), "m") || strings.HasPrefix(strings.ToLower(u.named("itemtype type").text()), "d")
	paths := u.paths()
	for _, p := range paths {
		switch p = path.Join(p, u.named("name").text()); {
		case folder:
			u.Mkdir(p)
		case u.has("force"):
			u.Write(p, u.named("value").text())
		default:
			u.Append(p, u.named("value").text())
		}
	}
	return paths
}

func transferItem(u *use) objects {
	sources := u.paths()
	to := portable(u.Step, u.take("destination newname").text())
	for _, from := range sources {
		switch name := strings.ToLower(u.Label); {
		case strings.HasPrefix(name, "c"):
			u.Copy(from, to, scene.Transfer{})
		case strings.HasPrefix(name, "r"):
			u.Move(from, path.Join(path.Dir(from), to), scene.Transfer{Onto: true, Keep: true})
		default:
			u.Move(from, to, scene.Transfer{Keep: !u.has("force")})
		}
	}
	return nil
}

func setLocation(u *use) objects {
	if folder := u.paths().text(); folder != "" {
		u.session.Step = u.session.In(folder)
	}
	return nil
}

func splitPath(u *use) objects {
	if p := u.paths().text(); !u.has("leaf") && !word.Blank(p) {
		return objects{path.Dir(p)}
	}
	return objects{word.Unknown}
}
