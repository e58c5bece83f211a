// Package table lays out the tables and bars of reports, for a terminal or as
// Markdown. Whatever a cell holds stays text.
package table

import (
	"math"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A Table is a header and rows of cells.
type Table struct {
	align string
	rows  [][]string
}

// New starts a table. Align has a letter for each column: l or r.
func New(align string, header ...string) *Table { return &Table{align, [][]string{header}} }

// Add appends a row, which may be shorter than the header.
func (t *Table) Add(cells ...string) { t.rows = append(t.rows, cells) }

// Text returns the table in columns, each line after an indent.
func (t *Table) Text(indent string) string {
	widths := make([]int, len(t.align))
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(text.Inline(cell)))
		}
	}
	var out strings.Builder
	for _, row := range t.rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cell = text.Inline(cell)
			if padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)); t.align[i] == 'r' {
				cells[i] = padding + cell
			} else {
				cells[i] = cell + padding
			}
		}
		out.WriteString(strings.TrimRight(indent+strings.Join(cells, "  "), " ") + "\n")
	}
	return out.String()
}

// Markdown returns the table as GitHub renders one.
func (t *Table) Markdown() string {
	var out strings.Builder
	for n, row := range t.rows {
		cells := make([]string, len(t.align))
		for i, cell := range row {
			cells[i] = Escape(cell)
		}
		out.WriteString("| " + strings.Join(cells, " | ") + " |\n")
		if n == 0 {
			out.WriteString("|" + strings.NewReplacer("l", " --- |", "r", " ---: |").Replace(t.align) + "\n")
		}
	}
	return out.String()
}

// Escape makes text one line of Markdown that forms no markup, link or mention.
func Escape(s string) string {
	var out strings.Builder
	s = text.Inline(s)
	for i, r := range s {
		switch {
		case r == '<':
			out.WriteString("&lt;")
		case r == '>':
			out.WriteString("&gt;")
		case r == '&':
			out.WriteString("&amp;")
		case r == '@':
			out.WriteString("@&#8203;")
		case strings.ContainsRune("\\`*_[]|~#$", r), strings.HasPrefix(s[i:], "://"), r == '.' && strings.HasSuffix(s[:i], "www"):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Fence puts text in a Markdown code block that it cannot close.
func Fence(language, s string) string {
	longest, run := 2, 0
	for i := range len(s) {
		run++
		if s[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + strings.TrimSuffix(text.Visible(s), "\n") + "\n" + fence + "\n"
}

// Bar draws a share from 0 to 1 in at most width cells. Any share above 0 shows.
func Bar(share float64, width int) string {
	if share <= 0 || math.IsNaN(share) || width < 1 {
		return ""
	}
	eighths := max(1, int(math.Round(min(share, 1)*float64(width*8))))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

// Share is part over whole, or 0 if there is no whole.
func Share(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

// Percent writes a share. It rounds down, so that 100% always means all or more.
func Percent(share float64) string {
	if share > 0 && share < 0.01 {
		return "<1%"
	}
	return text.Number(int(share*100+1e-9)) + "%"
}

// Encoding names an encoding, and says if it is an estimate.
func Encoding(name string, estimate bool) string {
	if estimate {
		return name + ", ≈ estimated"
	}
	return name
}
