- id: promptscope
  name: promptscope lint (pack)
  description: Check every variant of a pack against its budgets and rules.
  entry: promptscope lint
  language: golang
  # Any file of a pack can move any budget, so the whole pack is checked.
  pass_filenames: false
  always_run: true

- id: promptscope-files
  name: promptscope lint (prompt files)
  description: Check finished prompt files. Set files to match yours.
  entry: promptscope lint
  language: golang
  files: (^|/)(system[-_.]?prompt|[^/]+\.prompt)\.(md|txt)$
  require_serial: true

- id: promptscope-all
  name: promptscope lint (every prompt)
  description: Check every prompt that promptscope.yaml lists.
  entry: promptscope lint --all
  language: golang
  pass_filenames: false
  always_run: true

- id: promptscope-plain
  name: promptscope lint (prompt files, with no pack)
  description: Check finished prompt files against the rules alone. Set files to match yours.
  entry: promptscope lint --pack plain
  language: golang
  files: (^|/)(system[-_.]?prompt|[^/]+\.prompt)\.(md|txt)$
  require_serial: true
