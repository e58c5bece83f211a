package panes

import (
	"context"
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/table"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// A matrixPane draws a matrix as a heat map.
type matrixPane struct {
	matrix      *matrix
	row, column int
	// Where the cells in view are, for clicks.
	firstRow, firstColumn, cellWidth int
}

const (
	matrixLabelWidth = 15
	matrixTopRows    = 3
)

// OpenMatrix asks for the matrix.
func (s Scene) OpenMatrix() tea.Msg {
	if len(s.Toggles()) == 0 {
		return s.SayNoToggles()
	}
	return OpenMsg{&matrixPane{}}
}

func (p *matrixPane) Refresh(s Scene) paneWork {
	return func(ctx context.Context) func() tea.Msg {
		built, err := buildMatrix(ctx, s.Shown)
		return func() tea.Msg {
			if err != nil {
				return Several{notice("no matrix: %s", s.Explain(err)), closePane}
			}
			if p.matrix == nil {
				p.row, p.column = built.worst[0], built.worst[1]
			}
			p.matrix = built
			p.moveTo(p.row, p.column)
			return nil
		}
	}
}

func (p *matrixPane) moveTo(row, column int) {
	p.row, p.column = layout.Clamp(row, len(p.matrix.cells)), layout.Clamp(column, len(p.matrix.columns))
}

func (p *matrixPane) Update(s Scene, msg tea.KeyMsg) tea.Msg {
	switch {
	case p.matrix == nil:
	case key.Matches(msg, KeyAccept):
		return Several{closePane, VariantMsg(Fitted(p.matrix.cells[p.row][p.column].variant, s.Source))}
	case key.Matches(msg, KeyWorst):
		p.moveTo(p.matrix.worst[0], p.matrix.worst[1])
	case key.Matches(msg, KeyLeft, KeyVimLeft):
		p.moveTo(p.row, p.column-1)
	case key.Matches(msg, KeyRight):
		p.moveTo(p.row, p.column+1)
	default:
		p.moveTo(p.row+steps(msg, s.bodyHeight()-matrixTopRows-1), p.column)
	}
	return closeOn(msg, KeyMatrix)
}

func (p *matrixPane) Click(s Scene, x, y int) tea.Msg {
	if p.matrix == nil || p.cellWidth == 0 || x < matrixLabelWidth || y < matrixTopRows {
		return nil
	}
	row, column := p.firstRow+y-matrixTopRows, p.firstColumn+(x-matrixLabelWidth)/p.cellWidth
	if row == p.row && column == p.column {
		return p.Update(s, tea.KeyMsg{Type: tea.KeyEnter}) // a second click opens it
	}
	p.moveTo(row, column)
	return nil
}

func (p *matrixPane) View(s Scene, width, height int) []string {
	t, matrix := s.Theme, p.matrix
	if matrix == nil {
		return []string{t.rule(t.Strong.Render("Budget used"), width), t.Dim.Render(" working…")}
	}
	title := t.Strong.Render("Budget used")
	if matrix.relative {
		title = t.Strong.Render("Share of the largest prompt")
	}
	p.cellWidth = max(7, min(11, (width-matrixLabelWidth)/len(matrix.columns)))
	from, to := layout.Window(len(matrix.columns), p.column, max(1, (width-matrixLabelWidth)/p.cellWidth))
	firstRow, lastRow := layout.Window(len(matrix.cells), p.row, height-matrixTopRows-1)
	p.firstRow, p.firstColumn = firstRow, from
	title += t.Dim.Render(fmt.Sprintf("  ▲ is the worst; row %d/%d, column %d/%d", p.row+1, len(matrix.cells), p.column+1, len(matrix.columns)))

	names, options := strings.Repeat(" ", matrixLabelWidth), layout.Fit(" "+matrix.toggle.Name, matrixLabelWidth)
	for i := from; i < to; i++ {
		c, span := matrix.columns[i], 1
		for i+span < to && matrix.columns[i+span].toggle == c.toggle {
			span++
		}
		if i == from || matrix.columns[i-1].toggle != c.toggle {
			names += layout.Fit(" "+c.toggle, span*p.cellWidth)
		}
		options += layout.Fit(" "+c.option, p.cellWidth)
	}
	rows := []string{t.rule(title, width), t.Strong.Render(names), t.Dim.Render(options)}
	for row := firstRow; row < lastRow; row++ {
		line := layout.Fit(" "+matrix.toggle.Options[row], matrixLabelWidth)
		for i := from; i < to; i++ {
			line += p.viewCell(t, row, i)
		}
		rows = append(rows, line)
	}
	return append(rows, layout.Clip(" "+p.describe(s), width))
}

func (p *matrixPane) viewCell(t Theme, row, column int) string {
	c := p.matrix.cells[row][column]
	style, _ := t.heat(c.share)
	if p.matrix.relative {
		style = t.plain
	}
	shade := []string{" ", " ", " ", " ", " ", "░", "░", "▒", "▒", "▓", "█"}[min(10, int(c.share*10))]
	figure := layout.Right(table.Percent(c.share), 4)
	if len(c.gauges) == 0 && !p.matrix.relative {
		figure = "   -"
	}
	if p.matrix.worst == [2]int{row, column} {
		shade, style = "▲", style.Bold(true)
	}
	lead := " "
	if row == p.row && column == p.column {
		lead, style = t.accent.Render("▸"), style.Reverse(true)
	}
	cell := lead + style.Render(shade+figure)
	return cell + strings.Repeat(" ", max(0, p.cellWidth-lipgloss.Width(cell)))
}

func (p *matrixPane) describe(s Scene) string {
	c := p.matrix.cells[p.row][p.column]
	line := fmt.Sprintf("%s chars, %s tokens", text.Number(c.total.Chars), tokens.Figure(c.total.Tokens, c.estimate))
	if len(c.gauges) > 0 {
		line += fmt.Sprintf(", %s in %s", c.gauges[0].Margin(), c.gauges[0].ID)
	}
	return line + s.Theme.Dim.Render("  "+s.Source.Pack.Describe(c.variant))
}

func (p *matrixPane) Footer(Scene) []key.Binding {
	return []key.Binding{bind("←↑↓→", "cell"), As(KeyAccept, "open this variant"), As(KeyWorst, "worst")}
}
