#!/usr/bin/env bash
# Builds promptscope, runs the gate and writes the job summary. Its exit status is the gate's.
set -euo pipefail

promptscope="$(mktemp -d "${RUNNER_TEMP:-/tmp}/promptscope.XXXXXX")/promptscope"
CGO_ENABLED=0 GOWORK=off go build -C "$(dirname "$0")/../../.." -buildvcs=false -o "$promptscope" ./cmd/promptscope
cd -- "${INPUT_WORKING_DIRECTORY:-.}"

prompt=() gate=() files=()
[ -z "${INPUT_PACK:-}" ] || prompt+=("--pack=$INPUT_PACK")
[ -z "${INPUT_BUILDER:-}" ] || prompt+=("--builder=$INPUT_BUILDER")
[ -z "${INPUT_UNDER_TOKENS:-}" ] || gate+=("--under-tokens=$INPUT_UNDER_TOKENS")
[ -z "${INPUT_UNDER_CHARS:-}" ] || gate+=("--under-chars=$INPUT_UNDER_CHARS")
gate+=("--strict=${INPUT_STRICT:-false}")
while IFS=$' \t\r' read -r line; do [ -z "$line" ] || prompt+=("$line"); done <<<"${INPUT_ARGS:-}"
while IFS=$' \t\r' read -r line; do [ -z "$line" ] || files+=("$line"); done <<<"${INPUT_FILES:-}"

# With nothing named and no pack here, lint would pass on the built-in pack.
if [ "${#prompt[@]}" = 0 ] && [ "${#files[@]}" = 0 ] && [ ! -f prompt.yaml ]; then
	echo "::error title=promptscope::give the input pack, builder or files"
	exit 2
fi
# The bash of macOS takes an empty array for an unset variable.
set +u

status=0
"$promptscope" lint "${gate[@]}" "${prompt[@]}" --format=github -- "${files[@]}" || status=$?
[ "$status" -le 1 ] || exit "$status"

review() {
	if [ -z "$INPUT_BASE" ]; then
		[ "${#files[@]}" != 0 ] || "$promptscope" budget "${prompt[@]}" --format=markdown
		return
	fi
	local base=$INPUT_BASE
	# A checkout has only one commit unless it asks for more.
	if ! git rev-parse --quiet --verify --end-of-options "$base^{commit}" >/dev/null; then
		git fetch --quiet --no-tags --depth=1 --end-of-options origin "${base#origin/}" || return
		base=$(git rev-parse FETCH_HEAD)
	fi
	"$promptscope" diff "${prompt[@]}" --format=markdown -- "$base" "${files[@]}"
}

{
	"$promptscope" lint "${gate[@]}" "${prompt[@]}" --format=markdown -- "${files[@]}" || true
	echo
	review || echo "The review could not be made; the log of this step says why."
} >>"${GITHUB_STEP_SUMMARY:-/dev/stdout}"
exit "$status"
