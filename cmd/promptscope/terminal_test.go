//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/term"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// patience only guards against a hang, so it leaves room for a busy machine.
const patience = 5 * time.Minute

// A terminal runs the program in a pseudo-terminal, and keeps the screen that it draws.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	master *os.File
	tty    *os.File
	before *term.State

	mu     sync.Mutex
	screen *vt.Emulator
	raw    strings.Builder
}

func startInTerminal(t *testing.T, dir string, env []string, args ...string) *terminal {
	t.Helper()
	master, tty, err := pty.Open()
	require.NoError(t, err)
	require.NoError(t, pty.Setsize(master, &pty.Winsize{Cols: 80, Rows: 24}))
	s := &terminal{t: t, cmd: exec.Command("promptscope", args...), master: master, tty: tty, screen: vt.NewEmulator(80, 24)}
	s.before, err = term.GetState(int(tty.Fd()))
	require.NoError(t, err)
	s.cmd.Dir, s.cmd.Env = dir, append([]string{"TERM=xterm-256color", "GORACE=atexit_sleep_ms=0", "PATH=" + os.Getenv("PATH")}, env...)
	s.cmd.Stdin, s.cmd.Stdout, s.cmd.Stderr = tty, tty, tty
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	require.NoError(t, s.cmd.Start())
	t.Cleanup(func() { _, _, _ = s.cmd.Process.Kill(), tty.Close(), master.Close() })
	go func() { _, _ = io.Copy(io.Discard, s.screen) }() // this terminal answers no query
	go func() { _, _ = io.Copy(s, master) }()
	return s
}

func (s *terminal) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.raw.Write(p)
	return s.screen.Write(p)
}

func (s *terminal) press(keys string) *terminal {
	_, err := s.master.WriteString(keys)
	require.NoError(s.t, err)
	return s
}

func (s *terminal) eventually(check func(assert.TestingT)) *terminal {
	s.t.Helper()
	require.EventuallyWithT(s.t, func(c *assert.CollectT) {
		s.mu.Lock()
		defer s.mu.Unlock()
		check(c)
	}, patience, 10*time.Millisecond)
	return s
}

func (s *terminal) shows(pattern string) *terminal {
	s.t.Helper()
	return s.eventually(func(c assert.TestingT) { assert.Regexp(c, pattern, s.screen.String()) })
}

// endsWith waits for an exit status, and checks that the terminal is as it was.
func (s *terminal) endsWith(status int) {
	s.t.Helper()
	timer := time.AfterFunc(patience, func() { _ = s.cmd.Process.Kill() })
	defer timer.Stop()
	_ = s.cmd.Wait()
	assert.Equal(s.t, status, s.cmd.ProcessState.ExitCode())
	if after, err := term.GetState(int(s.tty.Fd())); err == nil { // macOS revokes the terminal
		assert.Equal(s.t, s.before, after)
	}
	s.eventually(func(c assert.TestingT) {
		raw := s.raw.String()
		assert.False(c, s.screen.IsAltScreen())
		assert.LessOrEqual(c, strings.LastIndex(raw, "\x1b[?25l"), strings.LastIndex(raw, "\x1b[?25h"), "the cursor is back")
		assert.LessOrEqual(c, strings.LastIndex(raw, "\x1b[?1002h"), strings.LastIndex(raw, "\x1b[?1002l"), "the mouse is let go")
	})
}

func newPack(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, builder.Init(dir, "remoteclaw"))
	return dir
}

func saveByRename(t *testing.T, file, content string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o700))
	require.NoError(t, os.WriteFile(file+".tmp", []byte(content), 0o600))
	require.NoError(t, os.Rename(file+".tmp", file))
}

func TestCountsOnScreenEqualRenders(t *testing.T) {
	s := startInTerminal(t, t.TempDir(), nil).shows("lint ok")
	for _, step := range [][2]string{{"", ""}, {"ccs", "--channel discord --senders one"}, {"RvE", "--channel discord --senders one --reactions extensive --set values=longest --encoding cl100k_base"}} {
		var out strings.Builder
		require.Zero(t, run(append(strings.Fields(step[1]), "--pack", "remoteclaw", "--format", "json"), nil, &out, io.Discard))
		var want promptJSON
		require.NoError(t, json.Unmarshal([]byte(out.String()), &want))
		s.press(step[0]).shows(fmt.Sprintf(`total +%s +%s `, text.Number(want.Chars), text.Number(want.Tokens)))
		for _, section := range want.Sections {
			if section.Included {
				s.shows(fmt.Sprintf(`%s +%s +%d `, section.ID, text.Number(section.Chars), section.Tokens))
			}
		}
	}
	s.press("q").endsWith(0)
}

func TestSaveBreakHealResizeQuit(t *testing.T) {
	dir := newPack(t)
	identity, manifest := filepath.Join(dir, "sections", "identity.md"), filepath.Join(dir, "prompt.yaml")
	s := startInTerminal(t, dir, nil).shows("lint ok").press("c").shows(`\[telegram\]`)

	saveByRename(t, identity, "Hello {{.userName}} on {{.channelName}}")
	s.shows(`Hello "Mika" on telegram`)
	saveByRename(t, identity, "one\n{{.oops}}")
	s.shows(`identity.md:2:3: unknown param "oops"`).shows(`Hello "Mika"`)
	saveByRename(t, identity, "OpenClaw {{.userName}}")
	s.shows(`✗OpenClaw`).shows(`lint: 1 error`)

	// The manifest names a file in a folder that does not exist yet.
	content, err := os.ReadFile(manifest)
	require.NoError(t, err)
	saveByRename(t, manifest, strings.Replace(string(content), "sections:\n", "sections:\n  - {id: fresh, file: more/fresh.md}\n", 1))
	s.shows(`more/fresh.md: no such file`)
	saveByRename(t, filepath.Join(dir, "more", "fresh.md"), "Brand new")
	s.shows(`fresh +9 +2`)

	s.mu.Lock()
	s.screen.Resize(160, 50)
	s.mu.Unlock()
	require.NoError(t, pty.Setsize(s.master, &pty.Winsize{Cols: 160, Rows: 50}))
	s.shows(`worst case of each budget`).press("q").endsWith(0)
}

func TestEditOpensTheEditorAtTheLine(t *testing.T) {
	editor := `EDITOR=f() { echo "edited at $1" > "$2"; }; f`
	s := startInTerminal(t, newPack(t), []string{editor}).shows("lint ok")
	s.press("/credentials\r").shows("safety.md:4").press("e").shows(`edited at \+4`)
	s.press("\x03").endsWith(0)
}

func TestWatchRunsTheBuilderAgain(t *testing.T) {
	dir := t.TempDir()
	saveByRename(t, filepath.Join(dir, "src", "p.txt"), "first text")
	s := startInTerminal(t, dir, nil, "--exec", "cat src/p.txt", "--watch", "src/**/*.txt").shows("first text")
	saveByRename(t, filepath.Join(dir, "src", "p.txt"), "second text")
	s.shows("second text").press("q").endsWith(0)
}

func TestCtrlCLeavesNoChild(t *testing.T) {
	for command, status := range map[string]int{"lint": exitInterrupted, "budget": exitInterrupted, "init gate": exitInterrupted, "--hints=on": 0} {
		// Every descendant holds the FIFO open, so it ends only when all have gone.
		dir := t.TempDir()
		require.NoError(t, syscall.Mkfifo(filepath.Join(dir, "alive"), 0o600))
		s := startInTerminal(t, dir, nil, append(strings.Fields(command), "--allow-write", ".", "--exec", "exec 3>alive; sleep 600 & sleep 600")...)
		alive, err := os.Open(filepath.Join(dir, "alive"))
		require.NoError(t, err)
		if status == 0 {
			s.shows("building the prompt").press("c").shows(`\[telegram\]`) // slow work blocks no key
		}
		key := "\x03"
		if command == "budget" {
			key = "\x1c" // Ctrl-\, which sends SIGQUIT
		}
		s.press(key).endsWith(status)
		_ = alive.SetReadDeadline(time.Now().Add(patience))
		_, err = io.ReadAll(alive)
		require.NoError(t, errors.Join(err, alive.Close()))
		assert.NoDirExists(t, filepath.Join(dir, "gate"))
	}
}

func TestHeadlessCommandsAskTheTerminalNothing(t *testing.T) {
	s := startInTerminal(t, t.TempDir(), []string{"NO_COLOR=1"}, "lint").shows("ok: 0 errors")
	s.endsWith(0)
	s.eventually(func(c assert.TestingT) { assert.NotContains(c, s.raw.String(), "\x1b") })
}

func TestReloadCoversTheWorkspace(t *testing.T) {
	dir := t.TempDir()
	s := startInTerminal(t, dir, nil, "--pack", "assistant", "--workspace", ".").shows("lint ok").press("/soul.md\r").shows(`\[SOUL.md is missing\]`)
	saveByRename(t, filepath.Join(dir, "SOUL.md"), "Be curious.")
	s.shows(`Be curious\.`)
	saveByRename(t, filepath.Join(dir, "skills", "new", "SKILL.md"), "no front matter")
	s.shows(`lint: 1 warning`).press("q").endsWith(0)
}

func TestSavingAnImportReloadsTheBuilder(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("there is no python3")
	}
	dir := t.TempDir()
	saveByRename(t, filepath.Join(dir, "build.py"), "from lib.words import TEXT\ndef build(**_): return TEXT")
	words := filepath.Join(dir, "lib", "words.py")
	saveByRename(t, words, "\nTEXT = 'First words'")
	s := startInTerminal(t, dir, nil, "--builder", "build.py").shows("First words").shows("lib/words.py:2").shows("lint ok")
	saveByRename(t, words, "TEXT = (")
	s.shows("SyntaxError")
	saveByRename(t, words, "TEXT = 'Second words'")
	s.shows("Second words").press("q").endsWith(exitClean)
}

func TestAWorkerThatKeepsSlippingShowsNoPrompt(t *testing.T) {
	s := startInTerminal(t, t.TempDir(), nil, "--worker", `while read -r p; do echo '"Slipped"'; echo '"extra"'; done`)
	s.shows("answered too often").shows("could not run").press("q").endsWith(exitClean)
}

func TestSignalsRestoreTheTerminal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		s := startInTerminal(t, t.TempDir(), nil).shows("lint ok")
		require.NoError(t, s.cmd.Process.Signal(signal))
		s.endsWith(exitInterrupted)
	}
}

func TestSIGTERMEndsTheEditorToo(t *testing.T) {
	dir := newPack(t)
	saveByRename(t, filepath.Join(dir, "editor.sh"), "echo Editing; exec sleep 600")
	s := startInTerminal(t, dir, []string{"EDITOR=sh editor.sh"}).shows("lint ok").press("e").shows("Editing")
	require.NoError(t, s.cmd.Process.Signal(syscall.SIGTERM))
	s.endsWith(exitInterrupted)
}

func TestAFailedBuilderIsNotSaidToBeBuilding(t *testing.T) {
	startInTerminal(t, t.TempDir(), nil, "--exec", "exit 3").shows("exit status 3").shows("there is no prompt to show").press("q").endsWith(exitClean)
}

func TestQuittingEndsTheCommand(t *testing.T) {
	for _, args := range [][]string{{"--prompt", "chat"}, {"--all"}} {
		dir := t.TempDir()
		saveByRename(t, filepath.Join(dir, "promptscope.yaml"), `{version: 1, prompts: {chat: {run: ["echo $$ >pid; exec sleep 600"]}}}`)
		s, pid := startInTerminal(t, dir, nil, args...).shows(`0 requests so far|checking…`), 0
		s.eventually(func(c assert.TestingT) {
			content, _ := os.ReadFile(filepath.Join(dir, "pid"))
			_, err := fmt.Sscan(string(content), &pid)
			assert.NoError(c, err)
		})
		s.press("\x03").endsWith(0)
		assert.ErrorIs(t, syscall.Kill(pid, 0), syscall.ESRCH, args)
	}
}
