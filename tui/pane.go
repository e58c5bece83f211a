package tui

import (
	"context"
	"fmt"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

// A pane is a view that takes over the keys and the body of the screen. It owns
// its state, reads a scene, and asks for all else with a message.
type pane interface {
	update(scene, tea.KeyMsg) tea.Msg
	// view includes the pane's title as its first row.
	view(s scene, width, height int) []string
	footer(scene) []key.Binding
}

// A livePane has content to work out again whenever the preview changes.
type livePane interface {
	refresh(scene) paneWork
}

// paneWork runs off the UI's goroutine. What it returns runs on it, to update the pane.
type paneWork func(context.Context) func() tea.Msg

// A closingPane holds something that has to be let go of.
type closingPane interface{ close() }

// A clickablePane takes clicks, at a cell of its view.
type clickablePane interface {
	click(s scene, x, y int) tea.Msg
}

// A scene is what there is to show. Panes get a copy, and never change it.
type scene struct {
	theme         theme
	width, height int

	// What the user has asked to see.
	source   builder.Source
	variant  builder.Variant
	edits    map[string][]string
	encoding string

	// shown is the last good preview; it is nil until the first is ready.
	shown, pinned *preview
	checks        checks
}

// The messages with which a pane answers.
type (
	// several are applied in order.
	several []tea.Msg
	// openMsg replaces the pane; with none, it returns to the main screen.
	openMsg    struct{ pane pane }
	noticeMsg  string
	variantMsg builder.Variant
	// valueMsg fixes a param's value; with no lines, it lets go of it.
	valueMsg struct {
		param string
		lines []string
	}
	selectMsg int
	// goToMsg puts the cursor on an offset in the text.
	goToMsg    int
	findingMsg lint.Finding
	editMsg    text.Place
	copyMsg    struct{ what, text string }
	searchMsg  struct {
		query string
		from  int
	}
	// initMsg copies the built-in pack to a folder.
	initMsg string
)

var closePane = openMsg{}

func notice(format string, args ...any) tea.Msg { return noticeMsg(fmt.Sprintf(format, args...)) }

// closeOn closes the pane on q, or on the key that opened it.
func closeOn(msg tea.KeyMsg, openers ...key.Binding) tea.Msg {
	if key.Matches(msg, append(openers, keyQuit)...) {
		return closePane
	}
	return nil
}

// answer does what a pane has asked for.
func (m *model) answer(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case several:
		var cmds []tea.Cmd
		for _, one := range msg {
			cmds = append(cmds, m.answer(one))
		}
		return tea.Batch(cmds...)
	case openMsg:
		return m.open(msg.pane)
	case noticeMsg:
		m.notice = string(msg)
	case variantMsg:
		return m.setVariant(builder.Variant(msg))
	case valueMsg:
		return m.setValue(msg)
	case selectMsg:
		m.reader.focused = false
		m.selectEntry(int(msg))
	case goToMsg:
		m.goTo(int(msg))
	case findingMsg:
		return m.goToFinding(lint.Finding(msg))
	case editMsg:
		return m.editAt(text.Place(msg))
	case copyMsg:
		return m.copy(msg.what, msg.text)
	case searchMsg:
		m.reader.search(msg.query)
		return m.answer(m.goToMatch(msg.from))
	case initMsg:
		return m.initPack(string(msg))
	}
	return nil
}

func (m *model) open(p pane) tea.Cmd {
	m.jobs.pane.stop()
	closing, ok := m.pane.(closingPane)
	m.pane = p
	if ok {
		return tea.Batch(inBackground(closing.close), m.refreshPane())
	}
	return m.refreshPane()
}

func (m *model) refreshPane() tea.Cmd {
	live, ok := m.pane.(livePane)
	if !ok || m.shown == nil {
		return nil
	}
	work := live.refresh(m.scene)
	return m.jobs.start(&m.jobs.pane, func(ctx context.Context) outcome {
		finish := work(ctx)
		return func(m *model) tea.Cmd { return m.answer(finish()) }
	})
}
