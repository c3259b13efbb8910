package world

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/internal/fspath"
	"guard/internal/limit"
)

// Config holds git settings in the order in which they apply.
type Config []ConfigEntry

// ConfigEntry is one git setting. Its key is in lower case, except for the subsection.
type ConfigEntry struct{ Key, Value string }

// Get returns the last value of a key, or "".
func (c Config) Get(key string) string {
	for _, s := range slices.Backward(c) {
		if s.Key == key {
			return s.Value
		}
	}
	return ""
}

// ConfigKey spells a key the way [Config] holds it.
func ConfigKey(key string) string {
	first, last := strings.IndexByte(key, '.'), strings.LastIndexByte(key, '.')
	if first < 0 {
		return strings.ToLower(key)
	}
	return strings.ToLower(key[:first]) + key[first:last] + strings.ToLower(key[last:])
}

// UserConfig returns the user's own git settings.
func (w *World) UserConfig() Config {
	var c Config
	c.read(w, cmp.Or(w.getenv("XDG_CONFIG_HOME"), w.home+"/.config")+"/git/config", 0)
	c.read(w, w.home+"/.gitconfig", 0)
	return c
}

// LocalConfig returns the repository's own settings.
func (r *Repo) LocalConfig() Config {
	var c Config
	c.read(r.world, r.CommonDir+"/config", 0)
	if c.Get("extensions.worktreeconfig") != "" {
		c.read(r.world, r.GitDir+"/config.worktree", 0)
	}
	return c
}

// Config returns the user's settings followed by the repository's.
func (r *Repo) Config() Config {
	if r.config == nil {
		c := append(r.world.UserConfig(), r.LocalConfig()...)
		r.config = &c
	}
	return *r.config
}

// read follows conditional includes whatever their condition.
func (c *Config) read(w *World, file string, depth int) {
	text, _ := w.ReadFile(file)
	section := ""
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", "")) {
		line = strings.TrimSpace(line)
		if header, rest, ok := strings.Cut(line, "]"); ok && line[0] == '[' {
			name, sub, _ := strings.Cut(header[1:], " ")
			section = strings.TrimSuffix(strings.ToLower(name)+"."+configValue(sub), ".")
			line = strings.TrimSpace(rest)
		}
		if line == "" || line[0] == '#' || line[0] == ';' {
			continue
		}
		name, value, assigned := strings.Cut(line, "=")
		if !assigned {
			value = "true"
		}
		s := ConfigEntry{section + "." + strings.ToLower(strings.TrimSpace(name)), configValue(value)}
		*c = append(*c, s)
		if strings.HasPrefix(s.Key, "include") && strings.HasSuffix(s.Key, ".path") && depth < limit.Includes {
			c.read(w, fspath.Join(w.home, path.Dir(file), s.Value), depth+1)
		}
	}
}

func configValue(raw string) string {
	var b strings.Builder
	quoted := false
	for i := 0; i < len(raw); i++ {
		switch c := raw[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\' && i+1 < len(raw):
			i++
			if at := strings.IndexByte("nt", raw[i]); at >= 0 {
				b.WriteByte("\n\t"[at])
			} else {
				b.WriteByte(raw[i])
			}
		case (c == '#' || c == ';') && !quoted:
			i = len(raw)
		default:
			b.WriteByte(c)
		}
	}
	return strings.TrimSpace(b.String())
}
