package windows

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// itemCmdlet knows the cmdlets for files and folders.
func itemCmdlet(name string) (parameters string, does func(*use) []value) {
	switch name {
	case "remove-item":
		return pathParameter + "recurse|rf|fr force" + filterParameters, removeItem
	case "get-childitem":
		return pathParameter + "filter@ recurse|s force file|af directory|ad hidden|ah|h name readonly " +
			"system followsymlink " +
			"depth= include= exclude=", getChildItem
	case "get-item", "resolve-path", "convert-path":
		return pathParameter + "relative", getItem
	case "test-path":
		return pathParameter + "pathtype|type= isvalid", testPath
	case "get-content", "import-csv", "import-clixml", "format-hex":
		return pathParameter + "raw wait asbytestream", getContent
	case "set-content", "add-content", "clear-content", "out-file", "tee-object", "export-csv", "export-clixml":
		return pathParameter + "value|inputobject@ variable= append noclobber nonewline notypeinformation " +
			"asbytestream", setContent
	case "new-item", "mkdir":
		return "path@ name= itemtype|type= value|target=", newItem
	case "new-temporaryfile":
		return "", func(u *use) []value { return []value{fileAt(u.Temp(u.WindowsVar("TEMP"), false))} }
	case "copy-item", "move-item", "rename-item":
		return pathParameter + "destination|newname@ recurse force container tosession=" + filterParameters,
			transferItem
	case "compress-archive", "expand-archive":
		return pathParameter + "destinationpath@ update", archive
	case "set-acl":
		return pathParameter + "aclobject@", func(u *use) []value {
			return u.eachPath(func(item value) value { u.ChangeMode(u.pattern(item), false); return value{} })
		}
	case "set-location", "push-location":
		return pathParameter, setLocation
	case "pop-location":
		return "", func(u *use) []value { u.session.popFolder(); return nil }
	case "get-location":
		return "", func(u *use) []value { return []value{fileAt(u.Dir)} }
	case "join-path":
		return "path@ childpath@ additionalchildpath@ resolve", joinPaths
	case "split-path":
		return pathParameter + "parent leaf leafbase extension qualifier noqualifier isabsolute resolve", splitPath
	}
	return "", nil
}

func isFile(s *scene.Step, p string) bool { return s.Kind(p) == world.File }

// pattern spells an operand for the scene. Wildcards count unless it is a file or was given literally.
func (u *use) pattern(item value) string {
	if item.kind == file || item.kind == files {
		return item.text
	} else if u.literal() {
		return Path(u.Step, u.session.string(item))
	}
	return Pattern(u.Step, u.session.string(item))
}

// provider returns the drive of a path that is not a file's, such as "env" or "hklm", and the rest.
func provider(item value) (name, rest string) {
	name, rest, found := strings.Cut(item.text, ":")
	name = strings.ToLower(name)
	if !found || !word.MatchAny("env hk* registry *\\registry variable function alias cert wsman", name) {
		return "", item.text
	}
	return name, strings.TrimLeft(rest, `:\/`)
}

func removeItem(u *use) []value {
	how := removal{recursive: u.on("recurse"), hidden: u.on("force")}
	if wanted := append(u.texts("filter"), u.texts("include")...); len(wanted) > 0 || u.has("exclude") {
		how.narrow = func(l listing) listing {
			l.deep = l.deep || how.recursive && len(wanted) > 0
			return l.named(wanted...).except(u.texts("exclude")...)
		}
	}
	// With cmd's switches PowerShell refuses the command, but a host may hand the same line to cmd.
	switches, _ := cutSwitches(u.session.strings(u.operands("path")))
	how.recursive = how.recursive || strings.Contains(switches, "/s")
	return u.eachPath(func(item value) value {
		switch drive, rest := provider(item); {
		case drive == "env":
			u.session.setenv(rest, textOf(""))
		case isRegistry(drive):
			ChangeRegistry(u.Step, item.text, true)
		case drive != "", isSwitch(item.text):
		case item.kind == files:
			sweep(u.Step, *item.listing, how)
		default:
			u.session.remove(u.Step, u.session.string(item), how)
		}
		return value{}
	})
}

func getChildItem(u *use) []value {
	if !u.has("path") && !u.piped {
		u.values["path"] = textOf(".")
	}
	// Get-ChildItem takes a path that is $null for the working folder.
	given := u.values["path"]
	empty := given.kind == null || given.kind == text && given.text == ""
	if u.has("path") && empty {
		u.values["path"] = textOf(".")
	} else if u.session.isUnset(given) {
		u.values["path"] = listOf(optionally([]value{given, textOf(".")}))
	}
	return u.eachPath(func(item value) value {
		if drive, rest := provider(item); drive == "env" {
			return u.session.settingsLike(wildcards(rest))
		} else if drive != "" {
			return unknown
		}
		var found []value
		if left := emptied(u.Step, u.session.string(item)); left != "" {
			found = optionally([]value{u.list(left)})
		}
		return listOf(append(found, u.list(storedCase(u.Step, u.pattern(item)))))
	})
}

func (u *use) list(target string) value {
	l := listing{root: target}
	if word.HasWildcard(path.Base(target)) {
		l = listingOf(target)
	} else if isFile(u.Step, target) {
		return fileAt(u.Path(target))
	}
	namesDotFile := strings.HasPrefix(path.Base(l.pattern), ".") && l.pattern != ""
	l.deep = u.on("recurse") || u.has("depth")
	l.hidden = u.on("force") || u.on("hidden") || namesDotFile
	if u.on("file") {
		l.only = world.File
	} else if u.on("directory") {
		l.only = world.Dir
	}
	l = l.named(u.texts("filter")...).except(u.texts("exclude")...)
	// Windows PowerShell 5.1 ignores -Include after -LiteralPath, and so lists everything.
	if u.literal() && u.has("include") {
		return l.some().value(u.Step)
	}
	return l.named(u.texts("include")...).value(u.Step)
}

func getItem(u *use) []value {
	return u.eachPath(func(item value) value {
		target := u.pattern(item)
		switch drive, rest := provider(item); {
		case drive == "env":
			return u.session.settingsLike(wildcards(rest))
		case drive != "", item.vague():
			return item
		case word.HasWildcard(path.Base(target)):
			l := listingOf(target)
			l.hidden = u.on("force")
			return l.value(u.Step)
		}
		return fileAt(u.Path(storedCase(u.Step, target)))
	})
}

// testPath decides only that something is there. What is missing now, an earlier program may make.
func testPath(u *use) []value {
	return u.eachPath(func(item value) value {
		kind, exists := u.Exists(u.pattern(item))
		switch wanted := strings.ToLower(u.text("pathtype")); {
		case item.kind == text && item.text == "":
			return no.value()
		case !exists:
			return unknown
		case wanted == "leaf", wanted == "container":
			return truthOf((kind == world.Dir) == (wanted == "container")).value()
		}
		return yes.value()
	})
}

func getContent(u *use) []value {
	return u.eachPath(func(item value) value {
		if drive, rest := provider(item); drive == "env" {
			return textOf(u.session.settingsLike(wildcards(rest)).text)
		}
		content := u.Read(storedCase(u.Step, u.pattern(item)))
		if u.on("raw") {
			return textOf(content)
		}
		return listOf(linesOf(content))
	})
}

func setContent(u *use) []value {
	items := u.input
	if u.has("value") && !word.In(u.name, "out-file tee-object") || !u.piped {
		items = u.values["value"].leaves()
	}
	data := u.session.lines(items)
	if u.name == "clear-content" {
		data = ""
	}
	if u.has("variable") {
		u.session.assign(u.text("variable"), u.session.collect(items))
	}
	// Only Clear-Content takes its paths from the pipeline, and a further operand is no path.
	if u.rest = nil; u.has("path") || u.name == "clear-content" || u.has("value") {
		u.eachPath(func(item value) value {
			if drive, rest := provider(item); drive == "env" {
				u.session.setenv(rest, textOf(strings.TrimSuffix(data, "\n")))
			} else if target := u.pattern(item); drive == "" && (!u.on("noclobber") || !isFile(u.Step, target)) {
				write(u.Step, target, data, u.on("append") || u.name == "add-content")
			}
			return value{}
		})
	}
	if u.name == "tee-object" || u.on("passthru") {
		return items
	}
	return nil
}

func newItem(u *use) []value {
	kind := strings.ToLower(u.text("itemtype"))
	if !u.has("path") && !u.piped {
		u.values["path"] = textOf(".")
	}
	return u.eachPath(func(item value) value {
		target := Path(u.Step, u.session.string(item))
		if u.has("name") {
			target += "/" + Path(u.Step, u.text("name"))
		}
		switch drive, _ := provider(item); {
		case isRegistry(drive):
			// With -Force, a new key takes the place of the old one and all in it.
			ChangeRegistry(u.Step, item.text, false)
		case drive != "":
		case u.name == "mkdir", Abbreviates(kind, "directory"):
			u.Mkdir(target)
		case Abbreviates(kind, "symboliclink junction hardlink"):
			u.Link(Path(u.Step, u.text("value")), target, kind[0] != 'h',
				scene.Transfer{Onto: true, Keep: !u.on("force")})
		case u.on("force"), !isFile(u.Step, target):
			write(u.Step, target, u.text("value"), !u.on("force"))
		}
		return fileAt(u.Path(target))
	})
}

func transferItem(u *use) []value {
	p := u.session
	if u.piped && !u.has("destination") {
		u.values["destination"] = u.values["path"]
		delete(u.values, "path")
	}
	// A destination that is a script block is worked out for each item.
	if u.rest = nil; u.values["destination"].kind == block {
		return p.eachItem(u.input, "_", func() []value {
			return emitted(p.each(p.collect(p.invoke(u.values["destination"].code, call{})), func(to value) value {
				return u.transfer(p.variable("_"), to)
			}))
		})
	}
	return u.eachPath(func(item value) value { return u.transfer(item, u.values["destination"]) })
}

func (u *use) transfer(item, destination value) value {
	if drive, _ := provider(item); drive != "" {
		return value{}
	}
	from, to := u.pattern(item), cmp.Or(Path(u.Step, u.session.string(destination)), ".")
	wanted := append(u.texts("filter"), u.texts("include")...)
	if word.HasWildcard(path.Base(from)) && (len(wanted) > 0 || u.has("exclude")) {
		from = listingOf(from).named(wanted...).except(u.texts("exclude")...).value(u.Step).text
	}
	switch {
	case u.has("tosession"):
		u.Copy(from, to, scene.Transfer{To: u.On(&scene.Machine{Name: "another computer"})})
	case u.name == "copy-item":
		u.Copy(from, to, scene.Transfer{})
	case u.name == "rename-item" && item.kind != files:
		u.Move(from, path.Join(path.Dir(from), path.Base(to)), scene.Transfer{Onto: true, Keep: true})
	case u.name == "move-item":
		u.Move(from, to, scene.Transfer{Keep: !u.on("force")})
	}
	return value{}
}

func archive(u *use) []value {
	destination, content := Path(u.Step, cmp.Or(u.text("destinationpath"), ".")), ""
	for _, item := range u.operands("path") {
		content += u.ReadTree(u.pattern(item), nil)
	}
	if u.name == "expand-archive" {
		u.Unpack(destination, content, nil)
	} else {
		write(u.Step, destination, u.Derive(content), !u.on("force"))
	}
	return nil
}

func setLocation(u *use) []value {
	p, targets := u.session, u.operands("path")
	if u.name == "push-location" {
		p.pushFolder()
	} else if len(targets) == 0 {
		targets = []value{textOf("~")}
	}
	if len(targets) == 0 {
		return nil
	}
	target := Path(u.Step, p.string(targets[0]))
	if drive, _ := provider(targets[0]); drive != "" || target == "-" || len(targets) > 1 {
		target = word.Unknown
	}
	p.changeFolder(u.Step, target, func() {
		p.branch(u.stopsOnError(), func() value {
			p.jump("throw")
			return value{}
		}, nil)
	})
	return nil
}

func joinPaths(u *use) []value {
	names := slices.Concat([]string{u.text("childpath")}, u.texts("additionalchildpath"),
		u.session.strings(call{arguments: u.rest}.words()))
	u.rest = nil
	return u.eachPath(func(item value) value {
		// Join-Path refuses a first part that is empty.
		joined := u.session.string(item)
		if joined == "" {
			return value{}
		} else if u.session.isUnset(item) {
			joined = u.Derive(joined)
		}
		for _, name := range names {
			joined = joinPath(u.Step, joined, name)
		}
		return textOf(joined)
	})
}

func splitPath(u *use) []value {
	return u.eachPath(func(item value) value {
		switch p := u.Resolve(u.session.string(item)); {
		case u.on("leaf"):
			return textOf(leafOf(p))
		case u.on("leafbase"), u.on("extension"), u.on("qualifier"), u.on("noqualifier"), u.on("isabsolute"):
			return unknown
		default:
			return textOf(parentOf(p))
		}
	})
}
