# Gates the built-in pack with this project's own Action.
name: prompt
on: pull_request
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/promptscope
        with:
          pack: builder/packs/remoteclaw
          strict: true
