package tui

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/project"
)

const (
	weather = "You answer questions about the weather in the mountains, and you do so briefly."
	trains  = "You look up trains for a traveller."
)

// TestMain lets the test binary be an app, which sends each line of a file as a system prompt.
func TestMain(m *testing.M) {
	file := os.Getenv("SEND_PROMPTS")
	if file == "" {
		os.Exit(m.Run())
	}
	content, _ := os.ReadFile(file) // with none it sends nothing
	for line := range strings.Lines(string(content)) {
		response, err := http.Post(os.Getenv("OPENAI_BASE_URL")+"/chat/completions", "application/json", strings.NewReader(requestOf(line)))
		if err != nil {
			panic(err)
		}
		_, _ = io.Copy(io.Discard, response.Body)
		_ = response.Body.Close()
	}
}

func requestOf(system string) string {
	return fmt.Sprintf(`{"model": "m", "messages": [{"role": "system", "content": %q}], `, strings.TrimSpace(system)) +
		`"tools": [{"type": "function", "function": {"name": "look", "description": "Looks."}}]}`
}

// app is a project whose command counts its runs in a watched file, sends two prompts, and then does more.
func app(t *testing.T, more string) *project.Project {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the command needs sh")
	}
	self, err := os.Executable()
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	t.Setenv("APP", self)
	write(t, "prompts.txt", trains+"\n"+weather+"\n"+trains+"\n")
	write(t, "prompt.yaml", "{version: 1, budgets: [{id: all, of: request, under: {chars: 900}}]}")
	return &project.Project{Run: []string{`echo >>runs.txt; SEND_PROMPTS=prompts.txt "$APP"` + more}, Watch: []string{"*.txt"}}
}

// write sets the time itself, since the file system's clock may lag behind.
func write(t *testing.T, file, content string) {
	t.Helper()
	require.NoError(t, os.WriteFile(file, []byte(content), 0o600))
	require.NoError(t, os.Chtimes(file, time.Now(), time.Now()))
}

func assertRuns(t *testing.T, want int) {
	t.Helper()
	runs, err := os.ReadFile("runs.txt")
	require.NoError(t, err)
	assert.Len(t, runs, want)
}

func TestStepThroughACommandsRequests(t *testing.T) {
	d := drive(t, app(t, "")).sees(`request +1 of 2`, `about the weather`, `tool:look`, `\[ \] request`, `3 sent, 2 distinct`)
	d.keys("]").sees(`request +2 of 2`, `look up trains`, `prompts.txt:\d`).keys("[").sees(`1 of 2`)
	d.keys("[", "w").sees(`1 of 2`).keys("p", "d", "]").sees(`\+ You look up trains`).keys("esc")
	d.keys("i").sees(`a request is finished text`).keys("o").sees(`no command has failed`)
	d.keys("m").sees(`row 1/2, column 1/1`).keys("down", "enter").sees(`2 of 2`)
}

func TestSetSaysWhichRequestComesFirst(t *testing.T) {
	p := app(t, "")
	p.Sets = []string{"request=2"}
	drive(t, p).sees(`2 of 2`).keys("]", "u").sees(`1 of 2`)
}

func TestOnlyAKeyRunsTheCommandAgain(t *testing.T) {
	d := drive(t, app(t, "")).saved().seesNo(`out of date`)
	write(t, "prompt.yaml", "{version: 1, forbidden: [trains]}")
	d.saved().sees(`1 of 2`, `lint: \d error`).seesNo(`out of date`)
	write(t, "prompts.txt", "You sell tickets.\n")
	d.saved().sees(`out of date; u runs the command again. Changed: prompts.txt`, `about the weather`)
	assertRuns(t, 1)

	d.send(keyMsg("u"))
	d.sees(`running echo .*, 0 requests so far`, `about the weather`)
	d.settle().saved().sees(`1 of 1`, `You sell tickets`).seesNo(`out of date|running`)
	assertRuns(t, 2)
}

func TestAFailedCommandShowsWhatArrivedAndWhy(t *testing.T) {
	d := drive(t, app(t, `; seq 991 999; exit 3`)).sees(`the run failed`, `this is what had arrived`, `about the weather`).seesNo(`lint ok`)
	d.keys("o", "G").sees(`999`, `add \|\| true`).keys("esc")
	write(t, "prompts.txt", "")
	d.keys("u").sees(`an earlier run's requests`, `about the weather`)
}

func TestACommandThatSendsNothingSaysWhy(t *testing.T) {
	p := app(t, "")
	write(t, "prompts.txt", "")
	d := drive(t, p).saved().sees(`no request arrived`, `mock the client`, `u run again`)
	d.keys("w").sees(`no request has arrived yet`).keys("e", "t", "]", "m", "1")
	write(t, "prompts.txt", trains)
	d.keys("u").sees(`look up trains`).seesNo(`no request`)
}

func TestARequestIsComparedWithTheLikestAtHead(t *testing.T) {
	p := app(t, "")
	d := drive(t, p).keys("D").sees(`Why the run failed`, `cannot compare: .*no git repository`)
	for _, args := range []string{"init -q", "add .", "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm t"} {
		require.NoError(t, exec.Command("git", strings.Fields(args)...).Run())
	}
	write(t, "prompts.txt", weather+"\n"+trains+strings.Repeat(" Be kind.", 9)+"\n")
	d.keys("esc", "u", "D").sees(`- request=2`, `\+ request=1`, `- You look up trains`).keys("]").sees(`The text is the same`)
}

func TestALongLog(t *testing.T) {
	var log strings.Builder
	for i := range 2000 {
		fmt.Fprintln(&log, requestOf(fmt.Sprint("Serve customer ", i)))
	}
	d := drive(t, promptFile(log.String())).keys("[").sees(`\] request +2000 of 2,000`)
	d.keys("t", "enter", "up").sees(`● 1999`).keys("esc", "m").sees(`request +as is`, `/2000, column 1/1`)
	d.keys("esc", "u").sees(`there is no command to run`)
	drive(t, builtin("remoteclaw")).keys("]").sees(`only a command, a batch or a log`)
}
