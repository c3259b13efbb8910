package catalog

import (
	"guard/internal/args"
)

var publishingPrograms = []program{
	{names: "twine", flags: "--registry|--repository-url= --help|-h", does: when{{"upload", publishesPackage}}},
	{names: "gem", flags: "--registry|--host= --help|-h", does: when{
		{"push", publishesPackage},
		{"yank", withdrawsPackage},
	}},
	{names: "nuget", style: args.Whole, flags: "--registry|-s|-source|-Source= --help|-h", does: when{
		// A feed may be a folder.
		{"push !--registry=/*|--registry=.*|--registry=~*", publishesPackage}, {"delete", withdrawsPackage},
	}},
	{names: "vsce ovsx", flags: "--help|-h", does: when{
		{"publish", publishesPackage},
		{"unpublish", withdrawsPackage},
	}},
	{names: "pod", does: when{
		{"trunk|repo push", publishesPackage},
		{"trunk|repo delete|deprecate", withdrawsPackage},
	}},
	{names: "goreleaser", flags: "--skip= -f|--config= --help|-h", dryRun: "--snapshot --skip-publish --version", does: when{
		{"--skip=publish", nil}, {"release|r|publish", publishesPackage}, {"*", nil}, {"!-v", publishesPackage},
	}},
	{names: "semantic-release", flags: "--dry-run|-d|--noop --version|-v --help|-h -b|--branches= -e|--extends= -p|--plugins= -c|--config=",
		dryRun: "--dry-run --version --print --no-push", does: publishesPackage, subs: []program{{names: "changelog generate-config"}}},
	{names: "release-it np", flags: "--dry-run|-d|--preview --version|-v --help|-h",
		dryRun: "--dry-run --version --no-publish --release-version --changelog", does: publishesPackage},
	{names: "lerna", flags: "--registry= --filter|--scope= --ignore= --concurrency= --help|-h", dryRun: "--dry-run", subs: []program{
		{names: "publish", does: publishesPackage},
		{names: "run", does: fn(runInWorkspaces)},
		{names: "exec", does: inPackages{joined: true}},
	}},
	{names: "changeset changesets jsr maturin gleam elm wasm-pack rush", flags: "--registry= --help|-h", dryRun: "--dry-run",
		does: when{{"publish|upload", publishesPackage}}},
	{names: "dart flutter", flags: "-d|--device-id= --dry-run|-n", dryRun: "--dry-run", does: when{
		{"pub publish", publishesPackage}, {"install|run --uninstall-only|--uninstall-first", clearsApp},
	}},
	{names: "luarocks conan anaconda", dryRun: "--dry-run", does: when{{"upload", publishesPackage}}},
	{names: "cabal", does: when{{"upload --publish", publishesPackage}}},
	{names: "rebar3", dryRun: "--dry-run", does: when{{"hex ... publish|retire", publishesPackage}}},
	{names: "choco", dryRun: "--noop", does: when{{"push", publishesPackage}}},
	{names: "snapcraft", does: when{{"upload|release", publishesPackage}}},
	{names: "ansible-galaxy", does: when{{"collection publish", publishesPackage}}},
	{names: "jreleaser", dryRun: "--dry-run", does: when{{"release|full-release|publish|deploy", publishesPackage}}},
	{names: "release-plz", dryRun: "--dry-run", does: when{{"release", publishesPackage}}},
	{names: "pio platformio", does: when{
		{"pkg|package publish", publishesPackage}, {"pkg|package unpublish !--undo", withdrawsPackage},
		{"account|org|team destroy", destroys("delete the account %")}, {"account token", revealsSecret{}},
	}},
	{names: "fury gemfury package_cloud", does: when{{"push", publishesPackage}, {"yank", withdrawsPackage}}},
	{names: "haxelib nimble apm ppm wapm wasmer spago tfx", dryRun: "--dry-run", does: when{
		{"publish|submit, extension publish", publishesPackage}, {"unpublish", withdrawsPackage},
	}},
	{names: "komac wingetcreate", dryRun: "--dry-run", does: when{{"submit, --submit", publishesPackage}, {"remove", withdrawsPackage}}},
	{names: "dput cpan-upload", flags: "--dry-run|-s|--simulate", dryRun: "--dry-run --version", does: publishesPackage},
}
