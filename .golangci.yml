version: "2"

run:
  tests: true
  allow-parallel-runners: true
  build-tags: [abuse, bench, chaos, cluster, e2e, scale, upgrade]

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - govet
    - misspell
    - staticcheck
    - unconvert
  settings:
    # Imports point down the layers of docs/architecture.md. Each rule keeps a layer from all below it,
    # so a new package counts as rules and values until it is named here.
    depguard:
      rules:
        wiring:
          files: ["!$test", "**/{api,internal}/**", "!**/internal/{cli,quickstart}/**"]
          deny: [{pkg: saltgate/internal/cli}, {pkg: saltgate/internal/quickstart}]
        edges:
          files: ["!$test", "**/{api,internal}/**", "!**/internal/{cli,quickstart,server,manage,console,kube,sidecar,verify,doctor}/**"]
          deny: [{pkg: saltgate/internal/server}, {pkg: saltgate/internal/manage}, {pkg: saltgate/internal/console}, {pkg: saltgate/internal/kube}, {pkg: saltgate/internal/sidecar}, {pkg: saltgate/internal/verify}, {pkg: saltgate/internal/doctor}]
        orchestration:
          files: ["!$test", "**/{api,internal}/**", "!**/internal/{cli,quickstart,server,manage,console,kube,sidecar,verify,doctor,gateway,batch,observe,account,onboard,gate,control,probe,local,signin,webhook}/**"]
          deny: [{pkg: saltgate/internal/gateway}, {pkg: saltgate/internal/batch}, {pkg: saltgate/internal/observe}, {pkg: saltgate/internal/account}, {pkg: saltgate/internal/onboard}, {pkg: saltgate/internal/gate$}, {pkg: saltgate/internal/control}, {pkg: saltgate/internal/probe}, {pkg: saltgate/internal/local}, {pkg: saltgate/internal/signin}, {pkg: saltgate/internal/webhook}]
        state:
          files: ["!$test", "**/{api,internal}/**", "!**/internal/{cli,quickstart,server,manage,console,kube,sidecar,verify,doctor,gateway,batch,observe,account,onboard,gate,control,probe,local,signin,webhook,meter,catalog,vault}/**"]
          deny: [{pkg: saltgate/internal/meter}, {pkg: saltgate/internal/catalog}, {pkg: saltgate/internal/vault}]
        adapters:
          files: ["!$test", "**/{api,internal}/**", "!**/internal/{cli,quickstart,server,manage,console,kube,sidecar,verify,doctor,gateway,batch,observe,account,onboard,gate,control,probe,local,signin,webhook,meter,catalog,vault,store,spool,engine,dialect,weights,tokenizer,httpd,disk}/**"]
          deny: [{pkg: saltgate/internal/store}, {pkg: saltgate/internal/spool}, {pkg: saltgate/internal/engine}, {pkg: saltgate/internal/dialect}, {pkg: saltgate/internal/weights}, {pkg: saltgate/internal/tokenizer}, {pkg: saltgate/internal/httpd}, {pkg: saltgate/internal/disk}]
        sql:
          files: ["!$test", "**/{api,internal}/**", "!**/internal/store/**"]
          deny: [{pkg: github.com/jackc}, {pkg: database/sql}]
        kubernetes:
          files: ["!$test", "**/{api,internal}/**", "!**/internal/kube/**"]
          deny: [{pkg: k8s.io}, {pkg: sigs.k8s.io/controller-runtime}]
        tests:
          files: ["!$test", "**/{api,internal}/**", "!**/internal/**/*test/**"]
          deny: [{pkg: saltgate/test}]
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
