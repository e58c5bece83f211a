package tui

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

// edit opens the line of a fault if there is one, and else what is selected.
func (m *model) edit() tea.Cmd {
	place := panes.PlaceOf(cmp.Or(m.loadErr, m.renderErr))
	if place.File == nil && m.Shown != nil {
		place = m.SelectedPlace()
	}
	return m.editAt(place)
}

func (m *model) editAt(place text.Place) tea.Cmd {
	switch {
	case place.File != nil && text.OnDisk(place.File.Name):
	case m.awaitsRequests():
		return m.say("there is no prompt to show yet")
	case place.InOutput():
		return m.say("this text came from %s, and was not found in its sources; --watch names more of them", m.Source.Name())
	case m.Source.File != nil:
		return m.say("this text came from stdin, so there is no file to edit")
	case m.Source.Pack.Dir == "":
		return m.open(panes.NewInit(m.Theme))
	default:
		return m.say("this text is in no file")
	}
	session := m.jobs.ctx
	return m.jobs.start(&m.jobs.side, func(context.Context) outcome {
		editor := editorCommand(session, cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")), place.File.Name, place.Line())
		// Asked to end, an editor restores the terminal and keeps its recovery file.
		editor.Cancel, editor.WaitDelay = func() error { return editor.Process.Signal(syscall.SIGTERM) }, 2*time.Second
		return func(m *model) tea.Cmd {
			m.editing.Store(true)
			return tea.ExecProcess(editor, afterEditor)
		}
	})
}

func afterEditor(err error) tea.Msg {
	return outcome(func(m *model) tea.Cmd {
		m.editing.Store(false)
		if err != nil {
			m.say("the editor failed (%v); set $VISUAL or $EDITOR", err)
		}
		return tea.Batch(tea.EnableMouseCellMotion, m.reload(m.Source.Pack.Dir))
	})
}

// editorCommand lets the shell read the user's setting, but not the file's name.
func editorCommand(ctx context.Context, editor, file string, line int) *exec.Cmd {
	file, _ = filepath.Abs(file) // so that it cannot pass for a flag
	if strings.TrimSpace(editor) == "" {
		editor = "vi"
		if runtime.GOOS == "windows" {
			editor = "notepad"
		}
	}
	words, args := strings.Fields(editor), []string{"+" + strconv.Itoa(line), file}
	switch strings.TrimSuffix(filepath.Base(words[0]), filepath.Ext(words[0])) {
	case "code", "code-insiders", "codium", "cursor":
		args = []string{"--goto", fmt.Sprintf("%s:%d", file, line)}
	case "subl", "zed", "hx":
		args = []string{fmt.Sprintf("%s:%d", file, line)}
	case "notepad":
		args = []string{file}
	}
	if runtime.GOOS == "windows" {
		return exec.CommandContext(ctx, words[0], append(words[1:], args...)...)
	}
	if !strings.ContainsAny(editor, ";&|") && !strings.Contains(words[0], "=") {
		editor = "exec " + editor // so that a signal reaches it
	}
	return exec.CommandContext(ctx, "/bin/sh", append([]string{"-c", editor + ` "$@"`, "sh"}, args...)...)
}

// initPack copies the built-in pack, and shows the copy.
func (m *model) initPack(dir string) tea.Cmd {
	name := m.Source.Pack.Name
	return m.jobs.start(&m.jobs.side, func(context.Context) outcome {
		if err := builder.Init(dir, name); err != nil {
			return saying("%v", err)
		}
		return func(m *model) tea.Cmd {
			m.say("now showing your copy in %s; %s edits it", dir, panes.KeyEdit.Help().Key)
			return tea.Batch(m.open(nil), m.reload(dir))
		}
	})
}
