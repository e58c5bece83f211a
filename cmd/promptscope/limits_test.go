//go:build linux && !race

package main

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Each fault runs in a shell, under a cap of 1 GiB on its data and of patience on
// its time. It must end with exit 2 and a message, never with a crash or a kill.
func TestFaultsEndWithAMessageUnderACap(t *testing.T) {
	const head = "version: 1\nsections: [{id: a, file: a.md}]\n"
	bomb, toggles, repeats := "a0: &a0 [x, x, x, x, x, x, x, x]\n", "toggles:\n", "version: 1\nsections:\n"
	for i := 1; i <= 25; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 8))
		toggles += fmt.Sprintf("  t%d: {a: {}, b: {p: v%[1]d}}\n", i)
		repeats += fmt.Sprintf("  - {id: s%d, file: a.md}\n", i)
	}
	list := head + "params: {l: {type: list, sample: [a, b, c, d, e, f, g, h, i]}}\n"
	for name, c := range map[string]struct{ manifest, section, command, want string }{
		"a large file":        {command: "truncate -s 17M big && promptscope count big", want: "big: over the limit of 16 MiB"},
		"endless stdin":       {command: "yes | promptscope lint -", want: "<stdin>: over the limit of 16 MiB"},
		"a device":            {command: "promptscope count /dev/zero", want: "not a regular file"},
		"a large manifest":    {manifest: head + strings.Repeat("# padding\n", 110_000), want: "over the limit of 1 MiB"},
		"a large prompt":      {manifest: repeats, section: strings.Repeat("word ", 200_000), want: "the prompt is over the limit of 16 MiB"},
		"too much work":       {manifest: head + "params: {p: {}}\n" + toggles, section: "Hi {{.p}}", want: "limit on work: section a reads too much"},
		"a doubling template": {manifest: head, section: `{{$a := "x"}}` + strings.Repeat("{{$a = print $a $a}}", 40), want: "over the limit of 16 MiB"},
		"deep data":           {manifest: head + "rules: " + strings.Repeat("[", 500_000), want: "64 levels"},
		"a deep template":     {manifest: list, section: strings.Repeat("{{if .l}}", 90_000) + strings.Repeat("{{end}}", 90_000), want: "64 levels"},
		"an alias bomb":       {manifest: head + bomb, want: "aliases expand"},
		"recursion":           {manifest: head, section: `{{define "a"}}{{template "a"}}{{end}}{{template "a"}}`, want: "not allowed"},
		"a huge range":        {manifest: head, section: "{{range 9000000000000}}x{{end}}", want: "range takes only a list"},
		"nested ranges":       {manifest: list, section: strings.Repeat("{{range $.l}}", 30) + "{{.}}" + strings.Repeat("{{end}}", 30), want: "over the limit"},
		"a path outside":      {manifest: "version: 1\nsections: [{id: a, file: ../a.md}]", want: "outside the pack's folder"},
		"a link outside":      {manifest: head, command: "ln -sf /etc/hostname a.md && promptscope lint", want: "outside the pack's folder"},
		"a FIFO":              {command: "mkfifo pipe && promptscope lint pipe", want: "pipe: is a pipe (FIFO) that nothing writes to"},
		"a FIFO in a pack":    {manifest: head, command: "rm a.md && mkfifo a.md && promptscope lint", want: "not a regular file"},
		"a binary file":       {command: "promptscope lint /bin/sh", want: "binary file"},
		"a full stdout":       {command: "promptscope lint >/dev/full", want: "cannot write the result"},
		"a hanging builder":   {command: "promptscope lint --exec 'sleep 600' --timeout 200ms", want: "time limit"},
		"a flooding one":      {command: "promptscope lint --exec yes", want: "over the limit of 16 MiB"},
		"an escape in a name": {command: `promptscope lint "$(printf 'a\033[2J.md')"`, want: `a\x1b[2J.md: no such file`},
		// The first file is a pipe whose writer removes the second before it ends.
		"a file removed mid-run": {command: "echo x >z.md; { echo x; rm z.md; } | promptscope lint - z.md", want: "z.md: no such file"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if c.manifest != "" {
				saveByRename(t, filepath.Join(dir, "prompt.yaml"), c.manifest)
				saveByRename(t, filepath.Join(dir, "a.md"), c.section)
			}
			status, stderr := runCapped(t, dir, cmp.Or(c.command, "promptscope lint"))
			assert.Equal(t, exitCannotRun, status)
			assert.Contains(t, stderr, c.want)
			assert.Equal(t, stderr, text.Visible(stderr))
			assert.NotContains(t, stderr, "goroutine ")
		})
	}
}

// Each of these repeats made some scan quadratic, or took memory without bound.
func TestRepetitiveFilesAreCheckedUnderTheCap(t *testing.T) {
	for unit, times := range map[string]int{"sk-": 300_000, "eyJ-": 200_000, "[[a": 100_000, "#\n": 3_000_000, "あ": 300_000} {
		dir := t.TempDir()
		saveByRename(t, filepath.Join(dir, "a.md"), strings.Repeat(unit, times))
		status, stderr := runCapped(t, dir, "promptscope lint a.md")
		assert.Equal(t, exitFindings, status, "%q: %s", unit, stderr)
	}
}

func TestAClosedStdoutEndsQuietly(t *testing.T) {
	_, stderr := runCapped(t, t.TempDir(), "yes a | head -c 1000000 | promptscope --format json - | true")
	assert.Empty(t, stderr)
}

func TestAPipeWithAWriterIsRead(t *testing.T) {
	status, stderr := runCapped(t, t.TempDir(), "{ sleep 0.2; echo OpenClaw; } | promptscope lint /dev/stdin")
	assert.Equal(t, exitFindings, status, stderr)
}

func runCapped(t *testing.T, dir, command string) (status int, stderr string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	var said strings.Builder
	cmd := exec.CommandContext(ctx, "sh", "-c", "ulimit -d 1048576; "+command)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = dir, &said, time.Second
	_ = cmd.Run()
	require.NoError(t, ctx.Err())
	return cmd.ProcessState.ExitCode(), said.String()
}
