// Package panes draws the previewer: the scene that all views read, the main screen, and
// each pane that can cover it. Nothing here can see the model or start any work.
package panes

import (
	"context"
	"errors"
	"fmt"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

// A Pane is a view that takes over the keys and the body of the screen. It owns
// its state, reads a scene, and asks for all else with a message.
type Pane interface {
	Update(Scene, tea.KeyMsg) tea.Msg
	// View includes the pane's title as its first row.
	View(s Scene, width, height int) []string
	Footer(Scene) []key.Binding
}

// A LivePane has content to work out again whenever the preview changes.
type LivePane interface {
	Refresh(Scene) paneWork
}

// paneWork runs off the UI's goroutine. What it returns runs on it, to update the pane.
type paneWork func(context.Context) func() tea.Msg

// A ClosingPane holds something that has to be let go of.
type ClosingPane interface{ Close() }

// A ClickablePane takes clicks, at a cell of its view.
type ClickablePane interface {
	Click(s Scene, x, y int) tea.Msg
}

// A Scene is what there is to show. Panes get a copy, and never change it.
type Scene struct {
	Theme         Theme
	Width, Height int

	// What the user has asked to see.
	Source   builder.Source
	Variant  builder.Variant
	Edits    map[string][]string
	Encoding string

	// Shown is the last good preview; it is nil until the first is ready.
	Shown, Pinned *Preview
	Checks        Checks
}

type (
	// Several are applied in order.
	Several []tea.Msg
	// OpenMsg replaces the pane; with none, it returns to the main screen.
	OpenMsg struct{ Pane Pane }
	// NoticeMsg is shown until the next key.
	NoticeMsg string
	// VariantMsg shows another variant.
	VariantMsg builder.Variant
	// ValueMsg fixes a param's value; with no lines, it lets go of it.
	ValueMsg struct {
		Param string
		Lines []string
	}
	// SelectMsg selects a section by its place in the list.
	SelectMsg int
	// GoToMsg puts the cursor on an offset in the text.
	GoToMsg int
	// FindingMsg goes to a finding's variant and text.
	FindingMsg lint.Finding
	// EditMsg opens the editor at a place.
	EditMsg text.Place
	// CopyMsg puts text on the clipboard.
	CopyMsg struct{ What, Text string }
	// SearchMsg marks a query's matches, and goes to the first after an offset.
	SearchMsg struct {
		Query string
		From  int
	}
	// InitMsg copies the built-in pack to a folder.
	InitMsg string
)

var closePane = OpenMsg{}

func notice(format string, args ...any) tea.Msg { return NoticeMsg(fmt.Sprintf(format, args...)) }

// closeOn closes the pane on q, or on the key that opened it.
func closeOn(msg tea.KeyMsg, openers ...key.Binding) tea.Msg {
	if key.Matches(msg, append(openers, KeyQuit)...) {
		return closePane
	}
	return nil
}

// PlaceOf returns the place of an error, if it has one.
func PlaceOf(err error) text.Place {
	if fault, ok := errors.AsType[*text.Error](err); ok {
		return fault.At
	}
	return text.Place{}
}

// bodyHeight is the rows that a pane has, unless a banner takes some.
func (s Scene) bodyHeight() int { return s.Height - 1 - BottomRows }

// Explain words an error, with the line at fault if it has one.
func (s Scene) Explain(err error) string {
	message := err.Error()
	if at := PlaceOf(err); at.File != nil {
		start, end := at.LineBounds()
		message += fmt.Sprintf("\n%d | %s", at.Line(), text.Head(at.File.Text[start:end], 200, text.Chars))
	}
	return s.Mask(message)
}

// Mask hides the secrets in a message.
func (s Scene) Mask(message string) string { return lint.Mask(message, s.Source.Secrets()...) }

// CopyPrompt asks for the system text to be copied.
func (s Scene) CopyPrompt() tea.Msg { return CopyMsg{"the prompt", s.Shown.system} }

// BottomRows are those below a pane: a rule, the gauge, the status and the keys.
const BottomRows = 4
