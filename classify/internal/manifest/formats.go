package manifest

// Ecosystem is a family of package managers that share their names.
type Ecosystem string

// The ecosystems whose package managers can add a dependency by a command.
const (
	JavaScript Ecosystem = "javascript"
	Python     Ecosystem = "python"
	Go         Ecosystem = "go"
	Rust       Ecosystem = "rust"
	Ruby       Ecosystem = "ruby"
	PHP        Ecosystem = "php"
	DotNet     Ecosystem = ".net"
	Dart       Ecosystem = "dart"
	Swift      Ecosystem = "swift"
	Beam       Ecosystem = "beam"
	Other      Ecosystem = "other"
)

// format says where one kind of manifest lists its dependencies.
type format struct {
	// files holds patterns for the name, separated by spaces.
	files     string
	ecosystem Ecosystem
	// tables holds paths into JSON, TOML or YAML, where a star is any key. They lead to tables by name, or to lists.
	tables string
	// Otherwise the groups of entry make up a name, in each part of the text that section matches, if there is one.
	section, entry string
}

const (
	quoted      = `["']([^"'\s]+)["']`
	requirement = `(?m)^\s*(?:-e\s+)?([A-Za-z0-9][^\s#]*(?:#egg=\S+)?)`
)

var formats = []format{
	{files: "package.json", ecosystem: JavaScript, tables: "dependencies devDependencies optionalDependencies peerDependencies"},
	{files: "deno.json deno.jsonc", ecosystem: JavaScript, tables: "imports"},
	{
		files: "pyproject.toml", ecosystem: Python,
		tables: "project/dependencies project/optional-dependencies/* dependency-groups/* build-system/requires " +
			"tool/*/dependencies tool/poetry/dev-dependencies tool/poetry/group/*/dependencies tool/uv/dev-dependencies " +
			"tool/rye/dev-dependencies tool/pdm/dev-dependencies/* tool/hatch/envs/*/dependencies tool/pixi/pypi-dependencies",
	},
	{files: "Pipfile", ecosystem: Python, tables: "packages dev-packages"},
	{files: "pixi.toml", ecosystem: Python, tables: "dependencies pypi-dependencies */*/dependencies */*/pypi-dependencies"},
	{files: "environment.yml environment.yaml", ecosystem: Python, tables: "dependencies"},
	{files: "requirements*.txt requirements*.in *requirements.txt *requirements.in", ecosystem: Python, entry: requirement},
	{
		files: "setup.py", ecosystem: Python, entry: `["']([A-Za-z0-9][^"']*)["']\s*[,\]]`,
		section: `(?is)\w*(?:requires?|requirements|deps)\s*=\s*(?:\[(?:"[^"]*"|'[^']*'|[^\]])*\]|\{[^}]*\})`,
	},
	{
		files: "setup.cfg", ecosystem: Python, entry: `(?m)(?:^[ \t]+|requires?[ \t]*=[ \t]*)([A-Za-z0-9]\S*)`,
		section: `(?m)^(?:install_requires|tests_require)\s*=.*(?:\n[ \t]+.*)*|^\[options.extras_require\](?:\n[^\[\n].*)*`,
	},
	{files: "go.mod", ecosystem: Go, section: `(?m)^require\s*(?:\([^)]*\)|.*)`, entry: `([\w.~/-]+)"?[ \t]+v\d`},
	{
		files: "Cargo.toml", ecosystem: Rust,
		tables: "dependencies dev-dependencies build-dependencies workspace/dependencies " +
			"target/*/dependencies target/*/dev-dependencies target/*/build-dependencies",
	},
	{files: "Gemfile gems.rb *.gemspec", ecosystem: Ruby, entry: `(?m)^[^#\n]*\b(?:gem|add_\w*dependency)[ (]+` + quoted},
	{files: "composer.json", ecosystem: PHP, tables: "require require-dev"},
	{
		files: "*.csproj *.fsproj *.vbproj Directory.*.props packages.config", ecosystem: DotNet,
		entry: `<(?:\w*PackageReference|PackageVersion|package)\s[^>]*?\b(?:Include|id)=` + quoted,
	},
	{files: "pubspec.yaml", ecosystem: Dart, tables: "dependencies dev_dependencies"},
	{files: "Package.swift", ecosystem: Swift, entry: `(?m)^[^/\n]*\.package\([^)]*?url:\s*` + quoted},
	{files: "Podfile *.podspec", ecosystem: Swift, entry: `(?m)^[^#\n]*\b(?:pod|dependency)[ (]+` + quoted},
	{files: "mix.exs", ecosystem: Beam, entry: `(?m)^[^#\n]*?\{:(\w+),\s*(?:"[~>=<\d]|git:|github:|hex:)`},
	{files: "gleam.toml", ecosystem: Beam, tables: "dependencies dev-dependencies"},
	{
		files: "pom.xml", ecosystem: Other, section: `(?s)<dependency>.*?</(?:dependency|exclusions)>`,
		entry: `(?s)\A.*?(?:<groupId>\s*([^<\s]+)[^>]*>\s*)?<artifactId>\s*([^<\s]+)`,
	},
	{
		files: "*.gradle *.gradle.kts", ecosystem: Other,
		entry: `(?m)^[^/\n]*?\b(?:\w*(?i:implementation|api|compile|only|processor)|classpath|kapt|ksp)[ (]+(?:platform\()?` +
			`(?:["']([\w.-]+):([\w.-]+)|group\s*[:=]\s*` + quoted + `,\s*name\s*[:=]\s*` + quoted + `|(libs\.[\w.]+))`,
	},
	{
		files: "*.versions.toml", ecosystem: Other,
		entry: `(?m)^[^#\n]*?(?:=\s*"([\w.-]+):([\w.-]+)|group\s*=\s*` + quoted + `,\s*name\s*=\s*` + quoted + `)`,
	},
	{files: "*.sbt", ecosystem: Other, entry: quoted + `\s*%+\s*` + quoted + `\s*%`},
	{files: "vcpkg.json Chart.yaml shard.yml", ecosystem: Other, tables: "dependencies"},
	{files: "Project.toml", ecosystem: Other, tables: "deps"},
	{files: "conanfile.txt conanfile.py", ecosystem: Other, entry: `(?m)(?:^|["'])([a-z][\w.+-]*)/[\d\[]`},
}
