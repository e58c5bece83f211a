package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheActionsScript(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("there is no bash")
	}
	t.Parallel()
	script, err := filepath.Abs("../../.github/actions/promptscope/run.sh")
	require.NoError(t, err)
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
		{[]string{"INPUT_PACK=" + pack, "INPUT_BASE=origin/base"}, 1, "::error file=" + pack + "/a.md,line=1,col=8,", "+Hello. TODO"},
		{[]string{"INPUT_PACK=plain", "INPUT_FILES=" + pack + "/*.md\n\n", "INPUT_UNDER_TOKENS=50"}, 0, "ok: 0 errors", "under-tokens"},
		{nil, 2, "give the input pack, builder or files", ""},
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
