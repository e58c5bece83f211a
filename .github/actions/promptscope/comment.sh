#!/usr/bin/env bash
# Keeps one comment on the pull request up to date. It is a step of its own, since it alone gets the token.
set -euo pipefail

# Unless it is told the server, gh sends the token to github.com.
api=${GITHUB_API_URL:-https://api.github.com}
server=${GITHUB_SERVER_URL:-https://github.com}
export GH_HOST=${server#*://} GH_ENTERPRISE_TOKEN=$GH_TOKEN

comment() {
	local issues="$api/repos/$GITHUB_REPOSITORY/issues" marker ids
	read -r marker <"$COMMENT"
	ids=$(gh api --paginate "$issues/$PULL_NUMBER/comments" --jq ".[] | select(.body | startswith(\"$marker\")) | .id") || return
	if [ -n "$ids" ]; then
		gh api --method PATCH "$issues/comments/${ids%%$'\n'*}" --field "body=@$COMMENT"
	else
		gh api --method POST "$issues/$PULL_NUMBER/comments" --field "body=@$COMMENT"
	fi >/dev/null
}
comment || echo "::notice title=promptscope::the comment was not written; the token needs pull-requests: write, which that of a fork lacks"
