package tui

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
	"github.com/remoteclaw/promptscope/tui/internal/watch"
)

// The model holds the scene, and does what the panes ask for. It does no I/O in
// Update or View; jobs do it.
type model struct {
	panes.Browser
	// pane covers the browser, or is nil.
	pane panes.Pane

	project  *project.Project
	terminal io.Writer
	watcher  *watch.Watcher
	jobs     jobs
	command  command
	counter  *tokens.Counter
	// pinnedAtStart is what the flags have set.
	pinnedAtStart builder.Variant

	// imports are globs for all that the builder has imported.
	imports                  []string
	importsWatched, restarts int

	// editing is true while the editor has the terminal, and Ctrl-C is meant for it.
	editing atomic.Bool

	// loadErr is about the files, and renderErr about the variant.
	loadErr, renderErr error
	// change is what the last change did; notice lasts until the next key.
	change, notice string
	// lint has what a repository's entry adds to the pack.
	lint lint.Options
	// afterRender is a move that has to wait for the preview on its way.
	afterRender func()
}

func newModel(ctx context.Context, config Config, theme panes.Theme, terminal io.Writer) (*model, error) {
	counter, err := tokens.New(config.Encoding)
	m := &model{
		Browser: panes.Browser{Scene: panes.Scene{
			Theme: theme, Width: 80, Height: 24, Checks: panes.Checks{Progress: make(chan panes.ProgressMsg, 1)},
			Source: config.Source, Variant: config.Source.Start(), Edits: map[string][]string{}, Encoding: strings.ToLower(config.Encoding),
		}},
		project: config.Project, terminal: terminal, jobs: jobs{ctx: ctx}, counter: counter, pinnedAtStart: config.Source.Set,
		notice: config.Notice, lint: config.Lint,
	}
	m.Source.Set = nil // the flags only say where to start
	return m, err
}

func (m *model) Init() tea.Cmd {
	return tea.Batch(m.begin(), m.awaitChange(), m.awaitProgress(), m.awaitProtocolError())
}

// begin starts the work for the first preview.
func (m *model) begin() tea.Cmd {
	if m.awaitsRequests() {
		return m.runCommand()
	}
	return tea.Batch(m.render(), m.check())
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := m.handle(msg)
	m.Reader.Resize(m.regions().text.size())
	return m, cmd
}

func (m *model) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if msg.Width > 0 && msg.Height > 0 { // a pseudo-terminal may have no size
			m.Width, m.Height = msg.Width, msg.Height
		}
	case tea.KeyMsg:
		if msg.Type != tea.KeyRunes || msg.Paste || len(msg.Runes) == 1 {
			return m.press(msg)
		}
		var cmds []tea.Cmd // fast typing arrives as one message
		for _, r := range msg.Runes {
			cmds = append(cmds, m.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}))
		}
		return tea.Batch(cmds...)
	case tea.MouseMsg:
		return m.mouse(tea.MouseEvent(msg))
	case tea.ResumeMsg:
		return tea.EnableMouseCellMotion
	case jobDone:
		return msg.apply(m)
	case outcome:
		return msg(m)
	case panes.ProgressMsg:
		m.Checks.Runs = msg
		return m.awaitProgress()
	}
	return nil
}

func (m *model) press(msg tea.KeyMsg) tea.Cmd {
	if m.notice = ""; m.pane == nil {
		m.change = "" // it was the last key's doing
	}
	switch {
	case key.Matches(msg, panes.KeyAbort):
		return m.quit()
	case key.Matches(msg, panes.KeySuspend):
		return tea.Suspend
	case key.Matches(msg, panes.KeyBack):
		return m.back()
	case m.pane != nil:
		return m.answer(m.pane.Update(m.Scene, msg))
	}
	for _, group := range keyGroups() {
		for _, action := range group.actions {
			if action.do == nil || !key.Matches(msg, action.Binding) {
				continue
			}
			if m.Shown == nil && !key.Matches(msg, keysWithoutPrompt...) {
				return m.say("there is no prompt to show yet")
			}
			return action.do(m, msg)
		}
	}
	return nil
}

func (m *model) back() tea.Cmd {
	if _, searching := m.pane.(*panes.SearchPane); searching || m.pane == nil {
		m.Reader.Search("")
	}
	return m.open(nil)
}

func (m *model) quit() tea.Cmd { return tea.Quit }

func (m *model) say(format string, args ...any) tea.Cmd {
	m.notice = fmt.Sprintf(format, args...)
	return nil
}
