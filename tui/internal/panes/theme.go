package panes

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// Colours are the terminal's own, so they suit its background, light or dark,
// without a query. No meaning rests on colour alone.
const (
	red     = "1"
	green   = "2"
	yellow  = "3"
	magenta = "5"
	cyan    = "6"
	grey    = "8"
)

// Theme has the styles of the screen.
type Theme struct {
	// colors is Ascii under NO_COLOR, which still leaves bold, faint and reverse.
	colors termenv.Profile

	plain, Strong, Dim, accent, Key, chosen lipgloss.Style
	Param, match, Fault                     lipgloss.Style
	good, Warn, Bad                         lipgloss.Style
}

// NewTheme follows NO_COLOR and TERM.
func NewTheme(out io.Writer, getenv func(string) string) Theme {
	t, renderer := Theme{colors: termenv.ANSI}, lipgloss.NewRenderer(out)
	renderer.SetHasDarkBackground(true) // unused, but it would be asked for
	renderer.SetColorProfile(termenv.ANSI)
	if getenv("TERM") == "dumb" {
		renderer.SetColorProfile(termenv.Ascii)
	}
	if getenv("NO_COLOR") != "" || getenv("TERM") == "dumb" {
		t.colors = termenv.Ascii
	}
	t.plain = renderer.NewStyle()
	in := func(color string) lipgloss.Style {
		if t.colors == termenv.Ascii {
			return t.plain
		}
		return t.plain.Foreground(lipgloss.Color(color))
	}
	t.Strong, t.Dim, t.chosen = t.plain.Bold(true), t.plain.Faint(true), t.plain.Reverse(true)
	t.accent, t.Key = in(cyan), in(cyan).Bold(true)
	t.Param, t.match, t.Fault = in(magenta).Italic(t.colors == termenv.Ascii), in(yellow).Reverse(true), in(red).Reverse(true).Bold(true)
	t.good, t.Warn, t.Bad = in(green), in(yellow), in(red).Bold(true)
	return t
}

// tight is the share of a budget from which it is shown as a warning.
const tight = 0.9

// heat returns the style and the colour for a share of a budget.
func (t Theme) heat(share float64) (lipgloss.Style, string) {
	switch {
	case share >= 1:
		return t.Bad, red
	case share >= tight:
		return t.Warn, yellow
	}
	return t.good, green
}

// Sign is the mark of a severity.
func (t Theme) Sign(severity lint.Severity) string {
	switch severity {
	case lint.Error:
		return t.Bad.Render("✗")
	case lint.Warning:
		return t.Warn.Render("!")
	default:
		return " "
	}
}

// rule draws a line across, with a label that is already styled.
func (t Theme) rule(label string, width int) string {
	if label != "" {
		label = t.Dim.Render("─") + layout.Clip(" "+label+" ", width-1)
	}
	return label + t.Dim.Render(strings.Repeat("─", max(0, width-lipgloss.Width(label))))
}

// item draws a row of a list. The chosen one has a marker, for want of colour.
func (t Theme) item(s string, chosen bool, width int) string {
	if chosen {
		return t.accent.Render("▸") + t.chosen.Render(layout.Fit(s, width-1))
	}
	return " " + layout.Fit(s, width-1)
}
