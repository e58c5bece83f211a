package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/table"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// move handles the keys that move through the sections and the text.
func (m *model) move(msg tea.KeyMsg) tea.Cmd {
	r := &m.reader
	switch rows := steps(msg, r.height-1); {
	case key.Matches(msg, keyFocus):
		r.focused = !r.focused
	case key.Matches(msg, keyLeft, keyRight):
		r.focused = key.Matches(msg, keyRight)
	case !r.focused && key.Matches(msg, keyUp, keyDown, keyTop, keyBottom):
		m.selectEntry(m.selected + rows)
	case key.Matches(msg, keyUp, keyDown):
		r.moveCursor(rows)
		m.followCursor()
	default:
		r.scroll(rows)
		m.followCursor()
	}
	return nil
}

func (m *model) selectEntry(i int) {
	m.selected = layout.Clamp(i, len(m.shown.entries))
	m.reader.cursor = m.shown.entries[m.selected].start
	m.reader.scrollTo(m.reader.cursor)
}

func (m *model) followCursor() {
	if !m.shown.entries[m.selected].holds(m.reader.cursor) || m.reader.focused {
		m.selected = m.shown.entryAt(m.reader.cursor)
	}
}

// goTo puts the cursor on an offset in the prompt.
func (m *model) goTo(offset int) {
	m.reader.focused = true
	m.reader.reveal(offset)
	m.followCursor()
}

func (m *model) viewText(width, height int) []string {
	if m.shown == nil {
		return []string{m.theme.rule("", width), m.theme.dim.Render("  building the prompt…")}[:min(2, max(0, height))]
	}
	rows := []string{m.theme.rule(m.textTitle(), width)}
	for _, row := range m.visibleRows() {
		if row.start < 0 {
			rows = append(rows, m.cacheMark(width))
		} else {
			rows = append(rows, m.margin(row)+m.paint(row))
		}
	}
	return layout.Rows(rows, height)
}

// visibleRows has a row with a negative start for the cache mark.
func (m *model) visibleRows() []extent {
	r, mark := &m.reader, extent{-1, -1}
	var rows []extent
	for at, n := r.top, 0; n < r.height; n++ {
		row := r.row(at)
		marked := r.showCache && r.row(m.shown.prefix.end) == row
		if marked && m.shown.prefix.cause != "" {
			rows = append(rows, mark, row)
		} else if rows = append(rows, row); marked {
			rows = append(rows, mark)
		}
		at = r.advance(row.start, 1)
		if at == row.start {
			break
		}
	}
	return rows
}

func (m *model) textTitle() string {
	e, t := m.shown.entries[m.selected], m.theme
	title := t.strong.Render(text.Inline(e.id))
	if e.reason != "" {
		return title + t.dim.Render(" omitted: "+text.Inline(e.reason))
	}
	if e.part != nil && e.part.Raw > 0 {
		title += t.dim.Render(fmt.Sprintf(" %s of %s raw,", text.Number(e.size.Chars), text.Number(e.part.Raw)))
	}
	if place := m.selectedPlace(); place.File != nil {
		folder := strings.TrimSuffix(m.shown.source.Pack.Files[0].Name, builder.ManifestName)
		title += t.dim.Render(fmt.Sprintf(" %s:%d", text.Inline(strings.TrimPrefix(place.File.Name, folder)), place.Line()))
	}
	return title
}

func (m *model) margin(row extent) string {
	r, t := &m.reader, m.theme
	marker, sign := " ", lint.Off
	if e := m.shown.entries[m.selected]; r.focused && r.row(r.cursor) == row {
		marker = t.key.Render("▸")
	} else if e.holds(row.start) {
		marker = t.accent.Render("▎")
	}
	if len(r.errors.within(row)) > 0 {
		sign = lint.Error
	} else if len(r.warnings.within(row)) > 0 {
		sign = lint.Warning
	}
	if !r.showCosts {
		return marker + t.sign(sign)
	}
	cost, line := "", r.lineAt(row.start)
	if r.costs != nil && r.line(line).start == row.start && r.costs[line] > 0 {
		style := t.dim
		if table.Share(r.costs[line], r.dearest) >= 0.75 {
			style = t.warn.Bold(true)
		}
		cost = style.Render(compact(r.costs[line]))
	}
	return layout.Right(cost, costWidth-1) + " " + marker + t.sign(sign)
}

// compact fits a number into four cells.
func compact(n int) string {
	switch {
	case n >= 1_000_000:
		return fmt.Sprintf("%dM", n/1_000_000)
	case n >= 10_000:
		return fmt.Sprintf("%dk", n/1000)
	}
	return fmt.Sprint(n)
}

// paint draws a row, with matches over findings over param values.
func (m *model) paint(row extent) string {
	r, t := &m.reader, m.theme
	cuts := []int{row.start, row.end}
	for _, layer := range []extents{r.matches, r.errors, r.warnings, r.params} {
		for _, e := range layer.within(row) {
			cuts = append(cuts, max(e.start, row.start), min(e.end, row.end))
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	base := t.plain
	if r.markdown.HeadingAt(row.start) != nil {
		base = t.strong
	}
	var out strings.Builder
	for i, at := range cuts[:len(cuts)-1] {
		style := base
		switch {
		case r.matches.hold(at):
			style = t.match
		case r.errors.hold(at), r.warnings.hold(at):
			style = t.fault
		case r.params.hold(at):
			style = t.param
		}
		out.WriteString(style.Render(layout.Show(r.text[at:cuts[i+1]])))
	}
	return out.String()
}

func (m *model) toggleCosts() tea.Cmd {
	m.reader.showCosts = !m.reader.showCosts
	if m.reader.showCosts && m.reader.costs == nil {
		return m.render()
	}
	return nil
}
