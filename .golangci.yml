version: "2"

run:
  build-tags: [browser, clients, pwsh, release, wine]
  tests: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocritic
    - intrange
    - nolintlint
    - reassign
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  exclusions:
    # Closing a file that was only read, printing, and removing a temporary file.
    presets: [std-error-handling]

  settings:
    gocritic:
      disabled-checks: [argOrder] # it takes strings.Contains("abc", letter) for a mistake

    nolintlint:
      require-explanation: true
      require-specific: true

    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: exported
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
        - name: var-naming

    depguard:
      rules:
        # Deciding is a pure function: none of these reaches a disk, a process or the network.
        capability:
          files: ["**/capability/**", "!$test"]
          list-mode: strict
          allow:
            - bytes$
            - cmp$
            - crypto/sha256$
            - encoding/hex$
            - encoding/json$
            - errors$
            - fmt$
            - iter$
            - maps$
            - math$
            - net/netip$
            - path$
            - regexp$
            - slices$
            - strconv$
            - strings$
            - time$
            - unicode
            - github.com/bmatcuk/doublestar/v4$
            - github.com/google/shlex$
            - github.com/pelletier/go-toml/v2
            - guard/capability
            - guard/internal/fspath$
            - guard/internal/args$
            - guard/internal/limit$
            - guard/internal/names$
            - guard/internal/slice$

        # classify, ledger and selfguard share only capability's vocabulary. hook joins them.
        classify:
          files: ["**/classify/**", "!$test"]
          deny:
            - { pkg: guard/hook, desc: hook imports classify }
            - { pkg: guard/ledger, desc: facts reach classify as arguments }
            - { pkg: guard/selfguard, desc: classify knows no verdict }
            - { pkg: os/exec, desc: only internal/world starts a program for a verdict }
        ledger:
          files: ["**/ledger/**", "!$test"]
          deny:
            - { pkg: guard/classify, desc: ledger stores capability's types }
            - { pkg: guard/hook, desc: hook imports ledger }
            - { pkg: guard/selfguard, desc: ledger judges nothing }
        selfguard:
          files: ["**/selfguard/**", "!$test"]
          deny:
            - { pkg: guard/classify, desc: selfguard sees effects and never shell text }
            - { pkg: guard/hook, desc: hook hands selfguard the protected paths }
            - { pkg: guard/ledger, desc: selfguard stores nothing }

        # Every tool call pays for the start-up of all that is linked into guard.
        startup:
          files: ["!$test"]
          deny:
            - { pkg: crypto/tls, desc: guard makes no network call }
            - { pkg: net/http, desc: guard makes no network call }
            - { pkg: html/template, desc: it slows every start }
            - { pkg: github.com/spf13/cobra/doc, desc: it slows every start }
