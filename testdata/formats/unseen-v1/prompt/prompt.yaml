# yaml-language-server: $schema=prompt.schema.json
version: 1

# With more variants than this, lint searches them.
runs: 1000

budgets:
  # The largest prompt had 79 chars and 18 tokens when this was written.
  - {id: prompt, under: {chars: 83, tokens: 19}}

# Text that is added later fails the gate, until a variant shows it or init --update lists it.
rules:
  unreached: error
