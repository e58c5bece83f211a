#!/usr/bin/env bash
# Builds promptscope, runs the gate, and writes the job summary and the comment's text. Its exit status is the gate's.
set -euo pipefail

scratch=$(mktemp -d "${RUNNER_TEMP:-/tmp}/promptscope.XXXXXX")
promptscope=$scratch/promptscope
touch "$scratch"/{lint.md,review.md,errors}

# Each use of the Action has a comment and an artifact of its own, so that one that passes cannot hide one that fails.
use=$(printf '%s\0' "${GITHUB_WORKFLOW:-}" "${GITHUB_JOB:-}" "${MATRIX:-}" "${INPUT_WORKING_DIRECTORY:-}" "${INPUT_ALL:-}" \
	"${INPUT_PACK:-}" "${INPUT_BUILDER:-}" "${INPUT_RUN:-}" "${INPUT_FILES:-}" "${INPUT_ARGS:-}" "${INPUT_STRICT:-}" \
	"${INPUT_UNDER_TOKENS:-}" "${INPUT_UNDER_CHARS:-}" | cksum | cut -d' ' -f1)
artifact=${INPUT_ARTIFACT:-}
[ "$artifact" != promptscope-review ] || artifact+=-$use

# within keeps the first whole lines that fit some bytes, so that no char is cut.
within() { LC_ALL=C awk -v most="$1" '(size += length($0) + 1) > most { print "\n(The job summary has the rest.)"; exit } 1' "$2"; }

# report runs however the script ends, so that no earlier "ok" is left standing.
report() {
	local status=$? first=$scratch/lint.md second=$scratch/review.md room=25000
	if [ "$status" = 0 ]; then
		first=$scratch/review.md second=$scratch/lint.md room=55000
	elif [ ! -s "$first" ]; then
		{ printf '## promptscope could not run\n\nThe log of this step says why.\n\n' && tail -n 30 "$scratch/errors" | tr -d '\r' | sed 's/^/    /'; } >"$first"
	fi
	{ cat "$first" && echo && cat "$second"; } >>"${GITHUB_STEP_SUMMARY:-/dev/stdout}"
	{ echo "<!-- promptscope $use -->" && within "$room" "$first" && echo && cat "$second"; } >"$scratch/whole.md"
	within 65000 "$scratch/whole.md" >"$scratch/comment.md" # a comment holds 65,536 chars
	{
		echo "comment=$scratch/comment.md"
		[ ! -s "$scratch/review.html" ] || printf 'page=%s\nartifact=%s\n' "$scratch/review.html" "${artifact//[$'\r\n']/}"
	} >>"${GITHUB_OUTPUT:-/dev/null}"
}
trap report EXIT

CGO_ENABLED=0 GOWORK=off GOTOOLCHAIN=auto go build -C "$(dirname "$0")/../../.." -buildvcs=false -o "$promptscope" ./cmd/promptscope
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
"$promptscope" lint "${gate[@]}" "${prompt[@]}" --format=github "--also=markdown=$scratch/lint.md" -- "${files[@]}" 2>"$scratch/errors" || status=$?
cat "$scratch/errors" >&2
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

review >"$scratch/review.md" || echo "The review could not be made in full; the log of this step says why." >>"$scratch/review.md"
exit "$status"
