package panes

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/table"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

const (
	sideBySideFrom = 120
	// maxDiffLines keeps laying out a huge diff from holding up a key.
	maxDiffLines = 4000
)

// A comparison is what differs between two previews.
type comparison struct {
	sizes *table.Table
	hunks []*udiff.Hunk
}

func compare(before, after *Preview) (comparison, error) {
	c := comparison{sizes: table.New("lrrrr", "section", "chars", "change", "tokens", "change")}
	add := func(id string, was, is builder.Size) {
		c.sizes.Add(id, text.Number(is.Chars), text.Signed(is.Chars-was.Chars), after.tokens(is.Tokens), text.Signed(is.Tokens-was.Tokens))
	}
	old := map[string]entry{}
	for _, e := range before.sectionEntries() {
		old[e.ID] = e
	}
	for _, e := range after.sectionEntries() {
		if was := old[e.ID]; before.Text[was.Start:was.End] != after.Text[e.Start:e.End] {
			add(e.ID, was.size, e.size)
		}
		delete(old, e.ID)
	}
	for _, e := range before.sectionEntries() {
		if _, gone := old[e.ID]; gone && e.End > e.Start {
			add(e.ID, e.size, builder.Size{})
		}
	}
	add("total", before.Of(builder.OfRequest), after.Of(builder.OfRequest))
	diff, err := udiff.ToUnifiedDiff("", "", before.Text+"\n", udiff.Lines(before.Text+"\n", after.Text+"\n"), 2)
	c.hunks = diff.Hunks
	return c, err
}

func (p *Preview) sectionEntries() []entry {
	return slices.DeleteFunc(slices.Clone(p.Entries), func(e entry) bool { return e.Part != nil })
}

func (c comparison) rows(t Theme, width int) []string {
	rows := strings.Split(strings.TrimSuffix(c.sizes.Text(" "), "\n"), "\n")
	rows[0] = t.Dim.Render(rows[0])
	if len(c.hunks) == 0 {
		return append(rows, "", " The text is the same.")
	}
	budget := maxDiffLines
	for _, hunk := range c.hunks {
		lines := hunk.Lines[:min(budget, len(hunk.Lines))]
		rows = append(rows, t.rule(t.Dim.Render("line "+text.Number(hunk.ToLine)), width))
		if width >= sideBySideFrom {
			rows = append(rows, sideBySide(t, lines, (width-1)/2)...)
		} else {
			for _, line := range lines {
				rows = append(rows, diffRows(t, line, width)...)
			}
		}
		budget -= len(lines)
		if budget == 0 {
			return append(rows, t.Warn.Render(" Only the first "+text.Number(maxDiffLines)+" lines of the diff are shown."))
		}
	}
	return rows
}

func diffRows(t Theme, line udiff.Line, width int) []string {
	sign, style := "  ", t.Dim
	switch line.Kind {
	case udiff.Delete:
		sign, style = "- ", t.Bad.Bold(false)
	case udiff.Insert:
		sign, style = "+ ", t.good
	case udiff.Equal:
	}
	rows := layout.Wrap(strings.TrimSuffix(line.Content, "\n"), width-4)
	for i, row := range rows {
		rows[i] = " " + style.Render(sign+row)
	}
	return rows
}

// sideBySide sets each run of removed lines beside the lines that replace it.
func sideBySide(t Theme, lines []udiff.Line, side int) []string {
	var rows, left, right []string
	flush := func() {
		rows, left, right = append(rows, layout.Beside(left, side, t.Dim.Render("│"), right)...), nil, nil
	}
	for _, line := range lines {
		switch drawn := diffRows(t, line, side); line.Kind {
		case udiff.Delete:
			left = append(left, drawn...)
		case udiff.Insert:
			right = append(right, drawn...)
		case udiff.Equal:
			flush()
			left, right = drawn, drawn
			flush()
		}
	}
	flush()
	return rows
}
