package panes

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textarea"
	"github.com/charmbracelet/bubbles/textinput"

	"github.com/remoteclaw/promptscope/builder/text"
)

// newLineInput returns a focused field in the theme's styles, with a steady cursor.
func (t Theme) newLineInput(value string) textinput.Model {
	input := textinput.New()
	input.Prompt, input.Cursor.Style, input.TextStyle = "", t.plain, t.plain
	input.Cursor.SetMode(cursor.CursorStatic)
	input.SetValue(value)
	input.Focus()
	return input
}

// newTextArea is newLineInput for several lines.
func (t Theme) newTextArea(value string) textarea.Model {
	area := textarea.New()
	area.Prompt, area.ShowLineNumbers, area.MaxHeight, area.MaxWidth = "", false, 0, 0
	area.FocusedStyle, area.Cursor.Style = textarea.Style{}, t.plain
	area.Cursor.SetMode(cursor.CursorStatic)
	area.SetValue(value)
	area.Focus()
	return area
}

// viewArea draws a text area at a size, scrolled to its cursor.
func viewArea(area *textarea.Model, width, height int) []string {
	area.SetWidth(max(4, width))
	area.SetHeight(max(1, height))
	area.View() // it scrolls only within what it has last drawn
	*area, _ = area.Update(nil)
	return strings.Split(showable(area.View()), "\n")
}

// showable hides from the terminal what the fields let through, such as bidi overrides.
func showable(view string) string {
	return strings.Map(func(r rune) rune {
		if r > 0x7f && text.Invisible(r) && !text.Joiner(r) {
			return '\ufffd'
		}
		return r
	}, view)
}
