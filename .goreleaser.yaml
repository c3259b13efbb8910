version: 2
project_name: guard

env:
  - CGO_ENABLED=0

before:
  hooks:
    - rm -rf .cache/package
    - mkdir -p .cache/package/completions .cache/package/man
    - sh -ec 'for shell in bash zsh fish; do go run ./cmd/guard completion $shell > .cache/package/completions/guard.$shell; done'
    - >-
      env SOURCE_DATE_EPOCH={{ .CommitTimestamp }}
      go test ./cmd/guard -count=1 -run TestManPages -man ../../.cache/package/man -man-version {{ .Version }}
    - gzip -9nr .cache/package/man

builds:
  - main: ./cmd/guard
    goos: [linux, darwin]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    files:
      - LICENSE
      - README*
      - docs
      - { src: .cache/package/completions/*, dst: completions }
      - { src: .cache/package/man/*, dst: man }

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
