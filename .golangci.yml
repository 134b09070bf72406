version: "2"

run:
  tests: true
  allow-parallel-runners: true
  build-tags: [bench, chaos, cluster, e2e, scale]

linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - govet
    - misspell
    - staticcheck
    - unconvert
  exclusions:
    # Unchecked Close, Flush, os.Remove and the Print family.
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [saltgate]
  exclusions:
    paths: [node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
