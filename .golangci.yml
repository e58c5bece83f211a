version: "2"
run:
  build-tags: [tools] # the benchmark and the generators
linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - nilerr
    - predeclared
    - revive
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocognit:
      min-complexity: 30
    misspell:
      ignore-rules: [prompty] # a file format
  exclusions:
    presets:
      - std-error-handling # printing, and closing what was only read
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
