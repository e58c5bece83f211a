#!/usr/bin/env bash
# Builds promptscope, runs the gate and writes the job summary. Its exit status is the gate's.
set -euo pipefail

scratch=$(mktemp -d "${RUNNER_TEMP:-/tmp}/promptscope.XXXXXX")
promptscope=$scratch/promptscope
CGO_ENABLED=0 GOWORK=off go build -C "$(dirname "$0")/../../.." -buildvcs=false -o "$promptscope" ./cmd/promptscope
cd -- "${INPUT_WORKING_DIRECTORY:-.}"

# lines prints those of an input that are not blank, however they end.
lines() { tr -d '\r' <<<"$1" | sed '/^[[:space:]]*$/d'; }

prompt=() gate=() files=()
[ "${INPUT_ALL:-}" != true ] || prompt+=(--all)
[ -z "${INPUT_PACK:-}" ] || prompt+=("--pack=$INPUT_PACK")
[ -z "${INPUT_BUILDER:-}" ] || prompt+=("--builder=$INPUT_BUILDER")
[ -z "${INPUT_UNDER_TOKENS:-}" ] || gate+=("--under-tokens=$INPUT_UNDER_TOKENS")
[ -z "${INPUT_UNDER_CHARS:-}" ] || gate+=("--under-chars=$INPUT_UNDER_CHARS")
gate+=("--strict=${INPUT_STRICT:-false}")
while read -r line; do prompt+=("--run=$line"); done < <(lines "${INPUT_RUN:-}")
while read -r line; do prompt+=("$line"); done < <(lines "${INPUT_ARGS:-}")
while read -r line; do files+=("$line"); done < <(lines "${INPUT_FILES:-}")

# With nothing named and no pack here, lint would pass on the built-in pack.
if [ "${#prompt[@]}" = 0 ] && [ "${#files[@]}" = 0 ] && [ ! -f prompt.yaml ]; then
	echo "::error title=promptscope::give the input pack, builder, run or files, or all"
	exit 2
fi
[ "${INPUT_ALLOW_NETWORK:-}" != true ] || prompt+=(--allow-network)
while read -r line; do prompt+=("--allow-write=$line"); done < <(lines "${INPUT_ALLOW_WRITE:-}")
# The bash of macOS takes an empty array for an unset variable.
set +u

# The user's code may be slow, so lint and the review each run once, and write all their formats.
status=0
: >"$scratch/lint.md"
"$promptscope" lint "${gate[@]}" "${prompt[@]}" --format=github "--also=markdown=$scratch/lint.md" -- "${files[@]}" || status=$?
# Under all, one prompt that cannot run leaves the others to report on.
[ "$status" -le 1 ] || [ "$INPUT_ALL" = true ] || exit "$status"

base=$INPUT_BASE
# The event's base can lag behind the one that the checked-out merge was made from.
# The commit's own text names its parents, even in a shallow checkout.
if [ -n "$base" ] && [ "$base" = "$PULL_BASE" ]; then
	read -r first second <<<"$(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p' | tr '\n' ' ')"
	[ "${second% }" != "$PULL_HEAD" ] || base=$first
fi
if [ -n "$base" ] && ! git rev-parse --quiet --verify --end-of-options "$base^{commit}" >/dev/null; then
	depth=() # which would make a full clone shallow
	[ "$(git rev-parse --is-shallow-repository)" != true ] || depth=(--depth=1)
	! git fetch --quiet --no-tags "${depth[@]}" --end-of-options origin "${base#origin/}" || base=$(git rev-parse FETCH_HEAD)
fi

formats=(--format=markdown)
[ -z "$INPUT_ARTIFACT" ] || formats+=("--also=html=$scratch/review.html")
review() {
	if [ -n "$base" ]; then
		"$promptscope" diff "${prompt[@]}" "${formats[@]}" -- "$base" "${files[@]}"
	elif [ "${#files[@]}" = 0 ]; then
		"$promptscope" budget "${prompt[@]}" "${formats[@]}"
	fi
}

{
	cat "$scratch/lint.md"
	echo
	review || echo "The review could not be made; the log of this step says why."
} >"$scratch/summary.md"
cat "$scratch/summary.md" >>"${GITHUB_STEP_SUMMARY:-/dev/stdout}"

echo "summary=$scratch/summary.md" >>"${GITHUB_OUTPUT:-/dev/null}"
[ ! -s "$scratch/review.html" ] || echo "page=$scratch/review.html" >>"${GITHUB_OUTPUT:-/dev/null}"
exit "$status"
