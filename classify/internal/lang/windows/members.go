package windows

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/lang/windows/psparse"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/world"
)

func fileAt(p string) value { return value{kind: file, text: p} }

// fileNamed returns the file that a text names from the working folder.
func (p *session) fileNamed(name value) value {
	return p.act("", func(s *scene.Step) value { return fileAt(s.Path(Path(s, p.string(name)))) })
}

// member evaluates a property or a method of one value.
func (p *session) member(n *psparse.Node, owner value, name string, arguments []value) value {
	if n.Kind == psparse.Member {
		return p.property(owner, name)
	}
	switch lower := strings.ToLower(name); {
	case owner.kind == list && word.In(lower, "add addrange") && len(arguments) == 1:
		p.change(n.Kids[0], p.binary("+", owner, arguments[0]))
		return value{}
	case owner.kind == table && lower == "add" && len(arguments) == 2:
		p.change(n.Kids[0], owner.withField(p.string(arguments[0]), arguments[1]))
		return value{}
	case (owner.kind == table || owner.kind == list) &&
		word.MatchAny("remove* clear insert* push pop enqueue dequeue", lower):
		p.change(n.Kids[0], p.oneOf(owner, p.derived(append(arguments, owner)...)))
		return p.derived(owner)
	}
	return p.method(owner, name, arguments)
}

func (p *session) property(owner value, typed string) value {
	name := strings.ToLower(typed)
	counts := name == "count" || name == "length"
	switch _, isField := owner.field(name); {
	case isField:
		return p.fieldOf(owner, name)
	case counts:
		return p.count(owner, name)
	case owner.kind == table && name == "keys":
		return listOf(textsOf(owner.keys))
	case owner.kind == table && name == "values":
		return listOf(owner.items)
	case owner.kind == table:
		return p.oneOf(p.fieldOf(owner, name), unknown)
	case owner.kind == list:
		return p.collect(mapItems(owner.spread(), func(item value) value { return p.property(item, name) }))
	case owner.kind == null:
		return owner
	case owner.kind == file, owner.kind == files:
		return p.fileProperty(owner, name)
	case owner.kind == typeName:
		return p.staticProperty(owner.text, name)
	case strings.HasSuffix(owner.text, "_profile.ps1"),
		word.In(name, "content value line text rawcontent") && owner.kind != settings:
		return owner
	case word.In(name, "name key keys statuscode statusdescription psobject linenumber filename"),
		p.IsEveryProcess(owner.text) && name != "id":
		return p.hidden(owner)
	case name == "id" && p.IsEveryProcess(owner.text):
		return owner
	}
	return p.derived(owner)
}

// mapItems gives all that a function makes of some items. What comes of an optional one is optional.
func mapItems(items []value, change func(value) value) (changed []value) {
	for _, item := range items {
		optional := item.optional
		item.optional = false
		if result := emitted(change(item)); optional {
			changed = append(changed, optionally(result)...)
		} else {
			changed = append(changed, result...)
		}
	}
	return changed
}

func (p *session) count(owner value, name string) value {
	switch {
	case !owner.exact(), owner.kind == file, owner.kind == text && name == "length" && !word.Known(owner.text):
		return unknown
	case owner.kind == text && name == "length":
		if isAbsolute(owner.text) {
			return unknown
		}
		return numberOf(len([]rune(owner.text)))
	case owner.kind == table, owner.kind == list:
		return numberOf(len(owner.items))
	}
	return numberOf(len(owner.spread()))
}

func (p *session) fileProperty(owner value, name string) value {
	isPath := word.In(name, "fullname path providerpath pspath")
	switch base := path.Base(owner.text); {
	case isPath && owner.kind == files:
		return owner
	case owner.kind == files, word.Blank(base) && !isPath:
		return unknown
	case isPath:
		return textOf(native(owner.text))
	case name == "name", name == "pschildname":
		return textOf(base)
	case name == "extension":
		return textOf(path.Ext(base))
	case name == "basename":
		return textOf(strings.TrimSuffix(base, path.Ext(base)))
	case name == "parent", name == "directory":
		return fileAt(p.Path(owner.text + "/.."))
	case name == "directoryname", name == "psparentpath":
		return textOf(native(path.Dir(owner.text)))
	case name == "root":
		return fileAt(p.Path(fspath.Parse(owner.text).Drive + "/"))
	case name == "psiscontainer":
		if kind, exists := p.Exists(owner.text); exists {
			return truthOf(kind == world.Dir).value()
		}
	}
	return unknown
}

func (p *session) method(owner value, typed string, arguments []value) value {
	name := strings.ToLower(typed)
	switch {
	case owner.kind == typeName:
		return p.staticMethod(owner.text, name, arguments)
	case owner.kind == block && strings.HasPrefix(name, "invoke"):
		return p.collect(p.invoke(owner.code, call{arguments: positional(arguments)}))
	case word.In(name, "foreach where") && len(arguments) > 0 && arguments[0].kind == block:
		if name == "where" {
			return listOf(p.where(owner.spread(), arguments[0].code))
		}
		return listOf(p.eachItem(owner.spread(), "_", func() []value {
			return p.invoke(arguments[0].code, call{inPlace: true})
		}))
	case word.In(name, "getnewclosure clone toarray"), name == "tostring" && owner.kind == files:
		return owner
	case name == "tostring" && len(arguments) == 0:
		return textOf(p.string(owner))
	case owner.kind == table && name == "getenumerator":
		var entries []value
		for i, key := range owner.keys {
			named := value{}.withField("Key", textOf(key)).withField("Name", textOf(key))
			entries = append(entries, named.withField("Value", owner.items[i]))
		}
		return listOf(entries)
	case word.In(name, "containskey contains") && len(arguments) == 1 && owner.isCollection():
		if owner.kind == table {
			owner = listOf(textsOf(owner.keys))
		}
		return p.binary("-contains", owner, arguments[0])
	case owner.kind == list:
		return p.collect(mapItems(owner.spread(), func(item value) value { return p.method(item, name, arguments) }))
	case owner.kind == file, owner.kind == files:
		return p.fileMethod(owner, name, arguments)
	}
	if result, known := p.textMethod(owner, name, arguments); known {
		return result
	}
	return p.objectMethod(owner, name, arguments)
}

// fileMethod evaluates a method of FileInfo or DirectoryInfo as the static one that takes the path first.
func (p *session) fileMethod(owner value, name string, arguments []value) value {
	return p.staticMethod("io.file", strings.TrimSuffix(name, "to"), slices.Concat([]value{owner}, arguments))
}
