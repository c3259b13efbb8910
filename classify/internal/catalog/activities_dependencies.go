package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/manifest"
	"guard/classify/internal/recipe"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

// These entries must list every flag that takes a value, or the value would be taken for a package.
const (
	nodeInstallFlags = "--global|-g -s|--silent --location= --only= --before= --save-prefix= --install-strategy= --cpu= --os= --libc= --store-dir= " +
		"--virtual-store-dir= --lockfile-dir= --modules-dir= --modules-folder= --network-concurrency= --child-concurrency= --mode= " +
		"--package-import-method= --backend= --linker= --cache-dir= --allow-build= --maxsockets= --fetch-retries= --fetch-timeout="
	pipFlags = "-r|--requirement|--requirements= -c|--constraint= --editable|-e= -t= --prefix= --root= --src= -i|--index-url= " +
		"--extra-index-url= -f|--find-links= --no-binary= --only-binary= --platform= --python= --python-version= --implementation= " +
		"--abi= --upgrade-strategy= --trusted-host= --proxy= --timeout= --retries= --cache-dir= --log= --cert= --progress-bar= " +
		"--root-user-action= --report= -C|--config-settings= --use-feature= --use-deprecated= --group= --exists-action= -h|--help"
	pythonAddFlags = "-G|--group= -E|--extras|--extra= --optional=? --source= --python= --platform= --markers|--marker= --features= " +
		"--feature= --git= --url= --tag= --branch= --rev= --categories= --bounds= --script="
)

var dependencyActivities = []program{
	{names: "npm cnpm pnpm pn bun yarn yarnpkg deno", flags: nodeInstallFlags, does: when{
		{"add|a|install|i|in|isntall|it|install-test !--global|--location=global", fn(installNodePackages)},
		{"pkg set, pm pkg set", fn(setPackageFields)},
	}},
	{names: "ni", flags: nodeInstallFlags, does: when{{"!--global", installs(manifest.JavaScript)}}},
	{names: "expo ng jsr lerna astro nx", does: when{{"add|install", installs(manifest.JavaScript)}}},
	{names: "pip pipenv", flags: pipFlags + " --categories=", does: when{{"install", fn(installPythonPackages)}}},
	{names: "uv", flags: "--optional= " + pythonAddFlags + " " + pipFlags, does: when{
		{"add -r", fn(addListedPackages)}, {"add, pip install", fn(installPythonPackages)},
	}},
	{names: "poetry pdm rye pixi", flags: pythonAddFlags + " --dir|-C|--directory=", does: when{{"add", fn(installPythonPackages)}}},
	{names: "conda mamba micromamba", flags: "-c|--channel= -f|--file= --revision= --solver=", dryRun: "-d", does: when{
		{"install", fn(installPythonPackages)},
	}},
	{names: "cargo", does: when{{"add", fn(addCrates)}},
		flags: "-F|--features= -p|--package= --rename= --path= --git= --branch= --tag= --rev= --dry-run|-n"},
	{names: "go", flags: "--dir|-C= -tags= -modfile= -require=", does: when{{"get", fn(getModules)}, {"mod edit", fn(requireModules)}}},
	{names: "bundle bundler gem", does: when{{"add|install|i !--file", fn(addGems)}},
		flags: "-v|--version= -g|--group= -s|--source= -r|--require= --git= --github= --branch= --ref= --path= -j|--jobs= --retry= " +
			"--without= --with= --gemfile= -i|--install-dir= -n|--bindir= --platform= --file="},
	{names: "composer composer.phar", flags: "--dir|-d|--working-dir=", does: when{{"require|req|r", installs(manifest.PHP)}}},
	{names: "dotnet", flags: "-v|--version= -f|--framework= -s|--source= --package-directory=", does: when{
		{"add package, add * package, package add", fn(addLastPackage)},
	}},
	{names: "nuget", flags: "-Version|-version= -OutputDirectory=", does: when{{"install *.config", nil}, {"install", installs(manifest.DotNet)}}},
	{names: "dart flutter", flags: "--dir|-C|--directory= --git-url= --git-ref= --path= --sdk=", does: when{{"pub add", installs(manifest.Dart)}}},
	{names: "swift", flags: "--from= --exact= --branch= --revision= --up-to-next-minor-from=", does: when{
		{"package add-dependency", installs(manifest.Swift)},
	}},
	{names: "mix gleam", does: when{{"add|igniter.install|igniter.add", installs(manifest.Beam)}}},
	{names: "vcpkg elm spago luarocks", flags: "--triplet= --tree=", does: when{{"add port, install", installs(manifest.Other)}}},
}

// installs is the action of a command whose operands are packages for the project.
type installs manifest.Ecosystem

func (ecosystem installs) apply(c *command) {
	// A throwaway container's packages go with it.
	if c.Machine == nil || !c.Machine.Throwaway || len(c.Machine.Mounts) > 0 {
		c.In(c.Value("--dir --directory")).Install(manifest.Ecosystem(ecosystem), c.Operands)
	}
}

func installNodePackages(c *command) {
	found := false
	if len(c.Operands) > 0 && c.Has("--filter") {
		eachPackage(c, "", func(s *scene.Step, _ recipe.Package) {
			found = true
			s.Install(manifest.JavaScript, c.Operands)
		})
	}
	applyIf(c, installs(manifest.JavaScript), !found)
}

// setPackageFields is "npm pkg set dependencies.name=version".
func setPackageFields(c *command) {
	var packages []string
	for _, assignment := range c.Operands {
		key, _, _ := strings.Cut(word.Plain(assignment), "=")
		if end := strings.IndexAny(key, ".["); end > 0 && strings.HasSuffix(strings.ToLower(key[:end]), "dependencies") {
			packages = append(packages, strings.Trim(key[end:], `.[]"'`))
		}
	}
	c.Operands = packages
	installs(manifest.JavaScript).apply(c)
}

// installPythonPackages passes over the installers themselves, and over what was built here.
func installPythonPackages(c *command) {
	remote := slices.DeleteFunc(c.Values("--editable"), func(source string) bool { return !strings.Contains(source, "://") })
	c.Operands = slices.DeleteFunc(slices.Concat(c.Operands, remote), func(spec string) bool {
		isLocal := strings.Contains(spec, "/") && !strings.Contains(spec, ":")
		return isLocal || word.In(manifest.Name(spec), "pip setuptools wheel uv python")
	})
	installs(manifest.Python).apply(c)
}

// addListedPackages is "uv add -r FILE".
func addListedPackages(c *command) {
	for line := range strings.Lines(c.Resolve(c.Input(c.Values("-r")))) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "#") {
			c.Operands = append(c.Operands, line)
		}
	}
	installPythonPackages(c)
}

func addCrates(c *command) {
	c.Operands = slice.Or(c.Operands, c.Values("--git")...)
	installs(manifest.Rust).apply(c)
}

func addGems(c *command) {
	c.Operands = slices.DeleteFunc(slices.Clone(c.Operands), func(name string) bool { return word.MatchAny("bundler bundler:* *.gem", name) })
	installs(manifest.Ruby).apply(c)
}

// getModules passes over removals, and words such as "all" and "go@1.26", which have no host.
func getModules(c *command) {
	c.Operands = slices.DeleteFunc(slices.Clone(c.Operands), func(module string) bool {
		return strings.HasSuffix(module, "@none") || word.Known(module) && !strings.Contains(module, "/")
	})
	installs(manifest.Go).apply(c)
}

func requireModules(c *command) {
	c.Parsed = args.Parsed{Flags: c.Flags, Operands: c.Values("-require")}
	installs(manifest.Go).apply(c)
}

// addLastPackage is "dotnet add [PROJECT] package NAME".
func addLastPackage(c *command) {
	c.Operands = c.From(max(len(c.Operands)-1, 0))
	installs(manifest.DotNet).apply(c)
}
