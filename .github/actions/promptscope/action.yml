name: promptscope
description: Gate a system prompt, annotate the lines at fault, and write the review to the job summary.
inputs:
  all:
    description: Whether to cover every prompt of promptscope.yaml, true or false.
    default: "false"
  comment:
    description: Whether to keep one comment on the pull request up to date, true or false.
    default: "false"
  token:
    description: The token for that comment. It needs pull-requests write.
    default: ${{ github.token }}
  artifact:
    description: The name under which the HTML review is uploaded. The default gets an ending for each use of the Action. If it is empty, none is.
    default: promptscope-review
  pack:
    description: The pack's folder, or the name of a built-in pack.
  builder:
    description: Your builder, as FILE or FILE#NAME. Install its dependencies in an earlier step.
  run:
    description: Commands that call the model, one on each line. Install their dependencies in an earlier step.
  allow-write:
    description: Files and folders that your builder may write, one on each line.
  allow-network:
    description: Whether your builder may open connections, true or false.
    default: "false"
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
    description: The revision to compare with; by default the one that the pull request was merged with. If it is empty, the summary shows the budgets instead.
    default: ${{ github.event.pull_request.base.sha }}
  working-directory:
    description: The folder to run in.
    default: .
runs:
  using: composite
  steps:
    # setup-go changes the rest of the job, so it is only for a job with no Go that can fetch ours.
    - id: go
      shell: bash
      run: |
        echo "toolchain=${GOTOOLCHAIN:-auto}" >>"$GITHUB_OUTPUT"
        [ -n "$(go env GOTOOLCHAIN 2>/dev/null)" ] || echo "missing=true" >>"$GITHUB_OUTPUT"
    - if: ${{ steps.go.outputs.missing }}
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/../../../go.mod
        cache: false
    - if: ${{ steps.go.outputs.missing }}
      shell: bash
      run: echo "GOTOOLCHAIN=$BEFORE" >>"$GITHUB_ENV"
      env:
        BEFORE: ${{ steps.go.outputs.toolchain }}

    # Inputs travel in the environment, so the shell never reads them as code.
    - id: gate
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/run.sh"
      env:
        MATRIX: ${{ toJSON(matrix) }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        INPUT_ALL: ${{ inputs.all }}
        INPUT_ARTIFACT: ${{ inputs.artifact }}
        INPUT_PACK: ${{ inputs.pack }}
        INPUT_BUILDER: ${{ inputs.builder }}
        INPUT_RUN: ${{ inputs.run }}
        INPUT_ALLOW_WRITE: ${{ inputs.allow-write }}
        INPUT_ALLOW_NETWORK: ${{ inputs.allow-network }}
        INPUT_FILES: ${{ inputs.files }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_UNDER_TOKENS: ${{ inputs.under-tokens }}
        INPUT_UNDER_CHARS: ${{ inputs.under-chars }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}

    # The user's code has run in the step above, which never has the token.
    - if: ${{ !cancelled() && inputs.comment == 'true' && github.event.pull_request.number && steps.gate.outputs.comment != '' }}
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/comment.sh"
      env:
        GH_TOKEN: ${{ inputs.token }}
        PULL_NUMBER: ${{ github.event.pull_request.number }}
        COMMENT: ${{ steps.gate.outputs.comment }}

    - if: ${{ !cancelled() && steps.gate.outputs.page != '' }}
      uses: actions/upload-artifact@v6
      with:
        name: ${{ steps.gate.outputs.artifact }}
        path: ${{ steps.gate.outputs.page }}
        overwrite: true
