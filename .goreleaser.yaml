version: 2
project_name: guard

env:
  - CGO_ENABLED=0

before:
  hooks:
    - rm -rf .cache/package
    - mkdir -p .cache/package/completions .cache/package/man
    - sh -ec 'for shell in bash zsh fish powershell; do go run ./cmd/guard completion $shell > .cache/package/completions/guard.$shell; done'
    - >-
      env SOURCE_DATE_EPOCH={{ .CommitTimestamp }}
      go test ./cmd/guard -count=1 -run TestManPages -man ../../.cache/package/man -man-version {{ .Version }}
    - gzip -9nr .cache/package/man
    - node packaging/npm/manifests.js {{ .Version }} .cache/package/npm

builds:
  - main: ./cmd/guard
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - id: archive
    formats: [tar.gz]
    format_overrides: [{ goos: windows, formats: [zip] }]
    files:
      - LICENSE
      - README*
      - docs
      - { src: .cache/package/completions/*, dst: completions }
      - { src: .cache/package/man/*, dst: man }

  # An npm package is a tarball with one folder, "package".
  - id: npm-platform
    formats: [tgz]
    name_template: "guard-npm_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: package
    files:
      - LICENSE
      - { src: ".cache/package/npm/{{ .Os }}_{{ .Arch }}/package.json", strip_parent: true }
  - id: npm-selector
    meta: true
    formats: [tgz]
    name_template: "guard-npm_{{ .Version }}"
    wrap_in_directory: package
    files:
      - LICENSE
      - README.md
      - { src: .cache/package/npm/selector/package.json, strip_parent: true }
      - { src: packaging/npm/native.js, strip_parent: true }
      - { src: packaging/npm/link.js, strip_parent: true }
      - { src: packaging/npm/bin/guard, dst: bin, strip_parent: true }

brews:
  - ids: [archive]
    skip_upload: true
    repository: { name: homebrew-tap } # Without a name, no formula is written.
    url_template: '{{ envOrDefault "DOWNLOAD_URL" (printf "file://%s/dist" .Env.PWD) }}/{{ .ArtifactName }}'
    description: Stop a coding agent's accidents before they happen
    license: MIT
    extra_install: |
      bash_completion.install "completions/guard.bash" => "guard"
      zsh_completion.install "completions/guard.zsh" => "_guard"
      fish_completion.install "completions/guard.fish"
      man1.install Dir["man/*"]
    caveats: |
      Run "guard connect" to put guard before your coding agents' tool calls.
      Run "guard disconnect" before removing it: a connected agent blocks every call while guard is missing.
    test: |
      assert_match version.to_s, shell_output("#{bin}/guard version")

nfpms:
  - formats: [deb, rpm]
    file_name_template: "{{ .ConventionalFileName }}"
    maintainer: The guard authors
    license: MIT
    section: devel
    description: |-
      Stop a coding agent's accidents before they happen
      guard runs before each of a coding agent's tool calls. It works out what
      the call would really do, and answers allow, ask or deny.
      Run "guard disconnect" before removing it: a connected agent blocks every
      call while guard is missing.
    recommends: [git]
    mtime: "{{ .CommitDate }}"
    contents:
      - { src: .cache/package/man/*, dst: /usr/share/man/man1/ }
      - { src: .cache/package/completions/guard.bash, dst: /usr/share/bash-completion/completions/guard }
      - { src: .cache/package/completions/guard.fish, dst: /usr/share/fish/vendor_completions.d/guard.fish }
      - { src: .cache/package/completions/guard.zsh, dst: /usr/share/zsh/vendor-completions/_guard, packager: deb }
      - { src: .cache/package/completions/guard.zsh, dst: /usr/share/zsh/site-functions/_guard, packager: rpm }
      - { src: LICENSE, dst: /usr/share/doc/guard/copyright, packager: deb }
      - { src: LICENSE, dst: /usr/share/licenses/guard/LICENSE, packager: rpm, type: license }

checksum:
  name_template: checksums.txt

# The files are left in dist/, to be published by hand.
release:
  disable: true
