package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// actionScript returns the path of the Action's script, and skips the test where that cannot run.
func actionScript(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("there is no bash")
	}
	script, err := filepath.Abs("../../.github/actions/promptscope/run.sh")
	require.NoError(t, err)
	return script
}

func TestTheActionsScript(t *testing.T) {
	script := actionScript(t)
	t.Parallel()
	top := t.TempDir()
	// A checkout as a job has it: one commit, whose parent is the base.
	setUp := exec.Command("bash", "-euc", `
		git init -q origin && cd origin && mkdir 'my $(touch pwned) pack' && cd my*
		echo '{version: 1, sections: [{id: a, file: a.md}], forbidden: [TODO], budgets: [{id: all, under: {chars: 99}}]}' >prompt.yaml
		commit() { git add -A && git -c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm change; }
		echo Hello. >a.md && commit && git branch base
		echo 'Hello. TODO' >a.md && commit
		git clone -q --depth=1 "file://$1/origin" "$1/checkout"`, "bash", top)
	setUp.Dir = top
	out, err := setUp.CombinedOutput()
	require.NoError(t, err, string(out))

	const pack = "my $(touch pwned) pack"
	for _, c := range []struct {
		inputs       []string
		status       int
		log, summary string
	}{
		{[]string{"INPUT_PACK=" + pack, "INPUT_BASE=origin/base"}, 1, "::error file=" + pack + "/a.md,line=1,col=8,", "a.md:1"},
		{[]string{"INPUT_PACK=plain", "INPUT_FILES=" + pack + "/*.md\n\n", "INPUT_UNDER_TOKENS=50"}, 0, "ok: 0 errors", "under-tokens"},
		{[]string{"INPUT_PACK=plain", "INPUT_ARGS=--exec=set -e; : >log; echo Hi"}, 2, "the guard refused a write", "could not run\n"},
		{[]string{"INPUT_PACK=plain", "INPUT_ARGS=--exec=set -e; : >log; echo Hi", "INPUT_ALLOW_WRITE=.\n"}, 0, "ok: 0 errors", ""},
		{nil, 2, "give the input pack, builder, run or files", "could not run\n"},
	} {
		summary := filepath.Join(t.TempDir(), "summary.md")
		step := exec.Command("bash", script)
		step.Dir, step.Env = filepath.Join(top, "checkout"), append(os.Environ(), append(c.inputs, "RUNNER_TEMP="+t.TempDir(), "GITHUB_STEP_SUMMARY="+summary)...)
		out, _ := step.CombinedOutput()
		assert.Equal(t, c.status, step.ProcessState.ExitCode(), string(out))
		assert.Contains(t, string(out), c.log)
		written, _ := os.ReadFile(summary)
		assert.Contains(t, string(written), c.summary, string(out))
		assert.NoFileExists(t, filepath.Join(step.Dir, "pwned"))
	}
}

// A pull request's job: the checkout is a merge, whose first parent is newer than the event's base.
func TestTheActionOnAPullRequest(t *testing.T) {
	if exec.Command("bash", "-c", "command -v python3").Run() != nil || runtime.GOOS == "windows" {
		t.Skip("it needs bash and Python")
	}
	script := actionScript(t)
	t.Parallel()
	job := exec.Command("bash", "-euc", `
		mkdir bin && cat >bin/gh <<-'END' && chmod +x bin/gh
			#!/bin/sh
			[ "$GH_TOKEN" = writes ] || exit 1
			echo "gh $2 $3 $4 on $GH_HOST" >>"$TOP/log"
			case "$3" in
			POST | PATCH) cp "${6#body=@}" "$TOP/comment" ;;
			*) [ ! -f "$TOP/comment" ] || echo 77 ;;
			esac
		END
		export TOP=$PWD PATH=$PWD/bin:$PATH RUNNER_TEMP=$PWD GITHUB_OUTPUT=$PWD/log GITHUB_STEP_SUMMARY=$PWD/summary
		git() { command git -c user.name=t -c user.email=t@example.com -c commit.gpgsign=false "$@"; }
		git init -q -b main repo && cd repo
		echo '{version: 1, prompts: {chat: {builder: p.py}, notes: {files: [a.md]}}}' >promptscope.yaml
		echo 'def build(): return "Hello."' >p.py && echo One. >a.md && git add -A && git commit -qm first
		export PULL_BASE=$(git rev-parse HEAD) INPUT_BASE=$(git rev-parse HEAD)
		git checkout -qb topic && echo 'def build(): return "Hello again."' >p.py && git commit -qam topic
		export PULL_HEAD=$(git rev-parse HEAD) PULL_NUMBER=5 GITHUB_REPOSITORY=o/r INPUT_ALL=true INPUT_ARTIFACT=review
		git checkout -q main && echo Later. >a.md && git commit -qam later && git merge -q --no-ff -m merge topic
		export GITHUB_SERVER_URL=https://git.example GITHUB_API_URL=https://git.example/api/v3
		bash "$1" && export COMMENT=$(sed -n 's/^comment=//p' "$TOP/log")
		for token in writes writes reads; do GH_TOKEN=$token bash "${1%/*}/comment.sh"; done
		cat "$TOP/log" "$TOP/comment"`, "bash", script)
	job.Dir = t.TempDir()
	out, err := job.CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Regexp(t, `(?s)::notice title=promptscope::the comment was not written.*page=\S+review.html.*gh --method POST.*gh --method PATCH.*<!-- promptscope \d+ -->.*again`, string(out))
	assert.Contains(t, string(out), "POST https://git.example/api/v3/repos/o/r/issues/5/comments on git.example")
	assert.NotContains(t, string(out), "Later.")
}

func TestTheActionRunsEachCommandTwiceAndTheBasesOnce(t *testing.T) {
	script := actionScript(t)
	t.Parallel()
	job := exec.Command("bash", "-euc", `
		export TOP=$PWD RUNNER_TEMP=$PWD GITHUB_OUTPUT=$PWD/output GITHUB_STEP_SUMMARY=$PWD/summary
		git init -q repo && cd repo
		request() { echo '{"model": "m", "messages": [{"role": "system", "content": "'"$2"'"}]}' >"$1"; }
		request a.json Hello. && request b.json Bye. && echo base >side
		git add -A && git -c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm first
		request b.json 'Bye now.' && echo head >side
		INPUT_RUN=$2 INPUT_PACK=plain INPUT_BASE=HEAD INPUT_ARTIFACT=review bash "$1"
		cat "$TOP/summary" "$TOP/output" "$TOP/runs"`,
		"bash", script, "cat side >>\"$TOP/runs\"; send /chat/completions a.json\r\n\nsend /chat/completions b.json\n")
	job.Dir = t.TempDir()
	out, err := job.CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Regexp(t, `(?s)now.*2 variants.*page=\S+review.html\nartifact=review\nhead\nhead\nbase\n$`, string(out))
}

func TestEachUseOfTheActionHasItsOwnCommentAndArtifact(t *testing.T) {
	script := actionScript(t)
	t.Parallel()
	job := exec.Command("bash", "-euc", `
		export RUNNER_TEMP=$PWD GITHUB_STEP_SUMMARY=/dev/null INPUT_PACK=remoteclaw INPUT_ARTIFACT=promptscope-review
		for job in one one two; do
			rm -f output && GITHUB_JOB=$job GITHUB_OUTPUT=$PWD/output bash "$1" >/dev/null
			echo "$(sed -n 's/^artifact=//p' output)" && head -1 "$(sed -n 's/^comment=//p' output)"
		done`, "bash", script)
	job.Dir = t.TempDir()
	out, err := job.Output()
	require.NoError(t, err)
	names := strings.Split(string(out), "\n")
	assert.Equal(t, names[:2], names[2:4], "a later run of a job finds its own")
	assert.NotEqual(t, names[0], names[4])
	assert.NotEqual(t, names[1], names[5])
}

func TestOnlyTheActionsCommentGetsTheToken(t *testing.T) {
	action, err := os.ReadFile("../../.github/actions/promptscope/action.yml")
	require.NoError(t, err)
	for _, step := range strings.Split(string(action), "\n    - ")[1:] {
		assert.Equal(t, strings.Contains(step, "comment.sh"), strings.Contains(step, "inputs.token"), step)
	}
}
