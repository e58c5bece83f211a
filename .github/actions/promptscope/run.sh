#!/usr/bin/env bash
# Builds promptscope, runs the gate and writes the job summary. Its exit status is the gate's.
set -euo pipefail

# The user's builder runs below, and has no business with the token.
token=${INPUT_TOKEN:-}
unset INPUT_TOKEN
scratch=$(mktemp -d "${RUNNER_TEMP:-/tmp}/promptscope.XXXXXX")
promptscope=$scratch/promptscope
CGO_ENABLED=0 GOWORK=off go build -C "$(dirname "$0")/../../.." -buildvcs=false -o "$promptscope" ./cmd/promptscope
cd -- "${INPUT_WORKING_DIRECTORY:-.}"

prompt=() gate=() files=()
[ "${INPUT_ALL:-}" != true ] || prompt+=(--all)
[ -z "${INPUT_PACK:-}" ] || prompt+=("--pack=$INPUT_PACK")
[ -z "${INPUT_BUILDER:-}" ] || prompt+=("--builder=$INPUT_BUILDER")
[ -z "${INPUT_UNDER_TOKENS:-}" ] || gate+=("--under-tokens=$INPUT_UNDER_TOKENS")
[ -z "${INPUT_UNDER_CHARS:-}" ] || gate+=("--under-chars=$INPUT_UNDER_CHARS")
gate+=("--strict=${INPUT_STRICT:-false}")
while IFS=$' \t\r' read -r line; do [ -z "$line" ] || prompt+=("$line"); done <<<"${INPUT_ARGS:-}"
while IFS=$' \t\r' read -r line; do [ -z "$line" ] || files+=("$line"); done <<<"${INPUT_FILES:-}"

# With nothing named and no pack here, lint would pass on the built-in pack.
if [ "${#prompt[@]}" = 0 ] && [ "${#files[@]}" = 0 ] && [ ! -f prompt.yaml ]; then
	echo "::error title=promptscope::give the input pack, builder or files, or all"
	exit 2
fi
[ "${INPUT_ALLOW_NETWORK:-}" != true ] || prompt+=(--allow-network)
while IFS=$' \t\r' read -r line; do [ -z "$line" ] || prompt+=("--allow-write=$line"); done <<<"${INPUT_ALLOW_WRITE:-}"
# The bash of macOS takes an empty array for an unset variable.
set +u

status=0
"$promptscope" lint "${gate[@]}" "${prompt[@]}" --format=github -- "${files[@]}" || status=$?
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

review() {
	if [ -n "$base" ]; then
		"$promptscope" diff "${prompt[@]}" --format="$1" -- "$base" "${files[@]}"
	elif [ "${#files[@]}" = 0 ]; then
		"$promptscope" budget "${prompt[@]}" --format="$1"
	fi
}

{
	"$promptscope" lint "${gate[@]}" "${prompt[@]}" --format=markdown -- "${files[@]}" || true
	echo
	review markdown || echo "The review could not be made; the log of this step says why."
} >"$scratch/summary.md"
cat "$scratch/summary.md" >>"${GITHUB_STEP_SUMMARY:-/dev/stdout}"

if [ -n "$INPUT_ARTIFACT" ]; then
	review html >"$scratch/review.html" || true
	[ ! -s "$scratch/review.html" ] || echo "page=$scratch/review.html" >>"${GITHUB_OUTPUT:-/dev/null}"
fi

comment() {
	local marker='<!-- promptscope -->' issues="repos/$GITHUB_REPOSITORY/issues" ids
	# A comment holds 65,536 chars. Whole lines are kept, so that no char is cut.
	{ echo "$marker" && LC_ALL=C awk '(size += length($0) + 1) > 65000 { print "\n(The job summary has the rest.)"; exit } 1' "$scratch/summary.md"; } >"$scratch/comment.md"
	ids=$(GH_TOKEN=$token gh api --paginate "$issues/$PULL_NUMBER/comments" --jq ".[] | select(.body | startswith(\"$marker\")) | .id") || return
	if [ -n "$ids" ]; then
		GH_TOKEN=$token gh api --method PATCH "$issues/comments/${ids%%$'\n'*}" --field "body=@$scratch/comment.md"
	else
		GH_TOKEN=$token gh api --method POST "$issues/$PULL_NUMBER/comments" --field "body=@$scratch/comment.md"
	fi >/dev/null
}
if [ "$INPUT_COMMENT" = true ] && [ -n "$PULL_NUMBER" ] && ! comment; then
	echo "::notice title=promptscope::the comment was not written; the token needs pull-requests: write, which that of a fork lacks"
fi
exit "$status"
