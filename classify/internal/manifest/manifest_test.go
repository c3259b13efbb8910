package manifest

import (
	"strings"
	"testing"
)

var samples = []struct{ file, text, want string }{
	{"package.json", `{"scripts": {"x": "y"}, "dependencies": {"a": "1", "b": "npm:@s/c@2"}, "devDependencies": {"d": "1"}}`, "a @s/c d"},
	{"deno.jsonc", `{"imports": {"@/": "./src/", "a": "jsr:@std/a"}} // c`, "a"},
	{"pyproject.toml", "[project]\ndependencies = ['a[x]>=1', 'b @ https://h/b.zip']\n[dependency-groups]\nd = ['c', {include-group = 'e'}]", "a b c"},
	{"pyproject.toml", "[tool.poetry.dependencies]\npython = '3'\na = '1'\n[tool.poetry.group.dev.dependencies]\nb = {version = '1'}", "a b"},
	{"Pipfile", "[packages]\na = '*'\n[requires]\npython_version = '3'", "a"},
	{"environment.yml", "dependencies:\n- python=3\n- conda-forge::a=1\n- pip:\n  - b==2\n", "a b"},
	{"requirements/dev.txt", "\ufeffa==1 \\\r\n  --hash=sha256:1\r\n# b\r\n-r base.txt\r\n-e .\r\n-e git+https://h/r.git#egg=c\r\nd ; os_name=='nt'", "a c d"},
	{"setup.py", "setup(name='n', install_requires=['a[x]', \"b>1\"], extras_require={'dev': ['c']}, python_requires='>3')", "a b c"},
	{"setup.cfg", "[options]\ninstall_requires =\n  a>1\n  b\npackages =\n  n\n[options.extras_require]\ndev =\n  c\n", "a b c"},
	{"go.mod", "module m\ngo 1.22\nrequire h.io/a v1.0.0\nrequire (\n\th.io/b/v2 v2.0.0 // indirect\n)\nreplace h.io/c v1.0.0 => ../c\n", "h.io/a h.io/b/v2"},
	{"Cargo.toml", "[dependencies]\na = '1'\nx = {package = 'b'}\n[target.'cfg(unix)'.dependencies.c]\nversion = '1'", "a b c"},
	{"Gemfile", "source 'https://h'\ngem 'a', '~> 1'\n# gem 'b'\ngroup :test do\n  gem(\"c\")\nend", "a c"},
	{"n.gemspec", "s.add_development_dependency 'a'", "a"},
	{"composer.json", `{"require": {"php": "8", "ext-json": "*", "v/a": "1"}}`, "v/a"},
	{"App.csproj", `<PackageReference Version="1" Include="A.B" /><!-- <PackageReference Include="C" /> -->`, "A.B"},
	{"pubspec.yaml", "dependencies:\n  a: ^1.0.0\n  b:\n", "a b"},
	{"Package.swift", `  .package(url: "https://h/o/a.git", from: "1.0.0"),`, "a"},
	{"Podfile", "  pod 'A', '1'", "A"},
	{"mix.exs", "[\n{:a, \"~> 1\"},\n{:b, github: \"o/b\"}]\n{:ok, \"text\"}", "a b"},
	{"pom.xml", "<artifactId>n</artifactId><dependency>\n<groupId>g</groupId>\n<artifactId>a</artifactId><exclusions><artifactId>x</artifactId></exclusions></dependency>", "g:a"},
	{"build.gradle.kts", "dependencies { implementation(\"g:a:1\")\n// api(\"g:x:1\")\ntestImplementation group: 'g', name: 'b'\napi(libs.c)\n}", "g:a g:b libs.c"},
	{"libs.versions.toml", "[versions]\nk = \"1\"\n[libraries]\na = { module = \"g:a\" }\nb = { group = \"g\", name = \"b\" }", "g:a g:b"},
	{"build.sbt", `libraryDependencies += "g" %% "a" % "1"`, "g:a"},
	{"Chart.yaml", "dependencies:\n- name: a\n  version: 1\n", "a"},
	{"conanfile.txt", "[requires]\nzlib/1.3\n", "zlib"},
}

func TestFormats(t *testing.T) {
	for _, s := range samples {
		if declared, valid := formatOf(s.file).read(s.file, s.text); !valid || strings.Join(declared, " ") != s.want {
			t.Errorf("%s: got %q, want %s", s.file, declared, s.want)
		}
	}
}

func TestName(t *testing.T) {
	for spec, want := range map[string]string{
		"@s/a@^2": "@s/a", "x@npm:a@1": "a", "v/a:^1": "v/a", "dev:a": "a", "h.io/a@latest": "h.io/a", "github:o/a#main": "o/a",
		"git+https://h/o/a.git@v1": "a", "git@h:o/a.git": "a", ".": "", ".[dev]": "", "./...": "", "file:../a": "",
	} {
		if got := Name(spec); got != want {
			t.Errorf("%s: got %q", spec, got)
		}
	}
}

// FuzzRead checks that no format makes up a dependency in a file that has no letter or digit.
func FuzzRead(f *testing.F) {
	for _, s := range samples {
		f.Add(s.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for i := range formats {
			file, _, _ := strings.Cut(formats[i].files, " ")
			declared, _ := formats[i].read(file, text)
			if len(declared) > 0 && strings.ToLower(text) == strings.ToUpper(text) && !strings.ContainsAny(text, "0123456789") {
				t.Errorf("%s: got %q", file, declared)
			}
		}
	})
}
