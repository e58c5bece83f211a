name: promptscope
description: Gate a system prompt, annotate the lines at fault, and write the review to the job summary.
inputs:
  pack:
    description: The pack's folder, or the name of a built-in pack.
  builder:
    description: Your builder, as FILE or FILE#NAME. Install its dependencies in an earlier step.
  files:
    description: Prompt files, folders or globs, one on each line.
  strict:
    description: Whether warnings fail the gate, true or false.
    default: "false"
  under-tokens:
    description: A budget that replaces the pack's budgets in tokens.
  under-chars:
    description: A budget that replaces the pack's budgets in chars.
  args:
    description: More arguments that say which prompt, one on each line, such as --worker=./prompt-worker.
  base:
    description: The revision to compare with. If it is empty, the summary shows the budgets instead.
    default: ${{ github.event.pull_request.base.sha }}
  working-directory:
    description: The folder to run in.
    default: .
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/../../../go.mod
        cache: false
    # Inputs travel in the environment, so the shell never reads them as code.
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/run.sh"
      env:
        INPUT_PACK: ${{ inputs.pack }}
        INPUT_BUILDER: ${{ inputs.builder }}
        INPUT_FILES: ${{ inputs.files }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_UNDER_TOKENS: ${{ inputs.under-tokens }}
        INPUT_UNDER_CHARS: ${{ inputs.under-chars }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
