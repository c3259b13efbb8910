package scene

import (
	"path"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/slice"
)

const (
	// Nobody keeps work in folders with these names, so git need not be asked.
	regenerableFolders = "node_modules bower_components jspm_packages __pycache__ __pypackages__ .pytest_cache .mypy_cache .ruff_cache " +
		".hypothesis .tox .nox .venv .eggs *.egg-info .ipynb_checkpoints .next .nuxt .svelte-kit .astro .turbo .parcel-cache .vite " +
		".angular .docusaurus .expo .nx .nyc_output .sass-cache .eslintcache .cache .gradle .dart_tool .stack-work .zig-cache " +
		"zig-cache dist-newstyle DerivedData CMakeFiles .pnpm-store .jekyll-cache .rollup.cache .swc .output htmlcov elm-stuff"
	// Folders with these names are output unless git tracks edits in them.
	outputFolders = "build builds dist out output target obj coverage venv .build _build _site _output _dist site-packages vendor Pods " +
		"tmp .tmp temp .temp cache caches logs log test-results playwright-report storybook-static zig-out .terraform .serverless " +
		".coverage .deps .libs .direnv .dist build-* build_* dist-* cmake-build-* bazel-* *-build *-cache *_cache *.cache .venv* venv* " +
		"*.dSYM *.xcresult TestResults autom4te.cache generated __generated__"
	// Folders with these names are output only if git ignores them.
	ignoredOutputFolders = "bin lib libs es esm cjs umd types typings gen site public www docs doc release releases debug Debug Release deps " +
		"packages pkg artifacts bundle bundles compiled third_party env .env-* man html static .vercel " +
		".netlify .wrangler .yarn .bundle .idea .vs .godot Library"
	outputFiles = "*.pyc *.pyo *.o *.class *.rlib *.lo *.la *.d " +
		"*.beam *.elc *.hi *.gcda *.gcno *.gcov *.profraw *.prof *.pprof *.test *.out *.log *.log.* *.tmp *.temp *.swp *.swo *~ *.orig " +
		"*.rej *.bak *.pid *.lock *.map *.tsbuildinfo *.min.js *.min.css *.cache *.aux *.toc *.lcov *.coverprofile " +
		".DS_Store ._* Thumbs.db .coverage .coverage.* coverage.* package-lock.json pnpm-lock.yaml bun.lockb .gitkeep nohup.out"
	// These are as often fetched or bought as built, so they are output only if git ignores them, and not among plugins.
	binaryFiles   = "*.obj *.a *.so *.so.* *.dylib *.dll *.exe *.jar *.war *.whl *.egg *.gem *.wasm *.node"
	pluginFolders = "plugins plugin mods addons extensions drivers vendored"

	// In ignored folders with these names, only what test tools write is output.
	reportFolders = "reports report result results"
	reportFiles   = "*.xml *.html *.css *.js *.json *.info *.trx *.sarif"

	// What a project's own committed script deletes is output if git ignores it, unless it has one of these names.
	dataFolders = "data .data db database databases uploads storage media backup backups dumps secrets notes pgdata volumes"

	databaseFiles = "*.db *.db3 *.sqlite *.sqlite3 *.sqlitedb *.duckdb *.ddb *.mdb *.accdb *.rdb *.aof *.realm *.kdbx *.tfstate " +
		"*.db-wal *.sqlite-wal *.sqlite3-wal"
)

func regenerable(name string) bool { return word.MatchAny(regenerableFolders, name) }

// anyPart reports whether a part of the relative path is in the list.
func anyPart(list, relative string) bool {
	return slice.Any(strings.SplitSeq(relative, "/"), func(name string) bool { return word.MatchAny(list, name) })
}

func isDatabase(p string) bool { return word.MatchAny(databaseFiles, strings.ToLower(path.Base(p))) }
