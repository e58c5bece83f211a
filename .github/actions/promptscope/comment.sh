#!/usr/bin/env bash
# Keeps one comment on the pull request up to date. It is a step of its own, since it alone gets the token.
set -euo pipefail

comment() {
	local marker='<!-- promptscope -->' issues="repos/$GITHUB_REPOSITORY/issues" body=$SUMMARY.comment ids
	# A comment holds 65,536 chars. Whole lines are kept, so that no char is cut.
	{ echo "$marker" && LC_ALL=C awk '(size += length($0) + 1) > 65000 { print "\n(The job summary has the rest.)"; exit } 1' "$SUMMARY"; } >"$body"
	ids=$(gh api --paginate "$issues/$PULL_NUMBER/comments" --jq ".[] | select(.body | startswith(\"$marker\")) | .id") || return
	if [ -n "$ids" ]; then
		gh api --method PATCH "$issues/comments/${ids%%$'\n'*}" --field "body=@$body"
	else
		gh api --method POST "$issues/$PULL_NUMBER/comments" --field "body=@$body"
	fi >/dev/null
}
comment || echo "::notice title=promptscope::the comment was not written; the token needs pull-requests: write, which that of a fork lacks"
