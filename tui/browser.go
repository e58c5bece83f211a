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

// A browser is the main screen's state: the chosen section, and the place in the text.
type browser struct {
	look     theme
	preview  *preview
	selected int
	reader   reader
	// here are the findings in the preview, typed values included.
	here []lint.Finding
	// failed means that the last try at a preview gave none.
	failed bool
}

// move handles the keys that move through the sections and the text.
func (b *browser) move(msg tea.KeyMsg) {
	r := &b.reader
	switch rows := steps(msg, r.height-1); {
	case key.Matches(msg, keyFocus):
		r.focused = !r.focused
	case key.Matches(msg, keyLeft, keyRight):
		r.focused = key.Matches(msg, keyRight)
	case !r.focused && key.Matches(msg, keyUp, keyDown, keyTop, keyBottom):
		b.selectEntry(b.selected + rows)
	case key.Matches(msg, keyUp, keyDown):
		r.moveCursor(rows)
		b.followCursor()
	default:
		r.scroll(rows)
		b.followCursor()
	}
}

func (b *browser) selectEntry(i int) {
	b.selected = layout.Clamp(i, len(b.preview.entries))
	b.reader.cursor = b.preview.entries[b.selected].start
	b.reader.scrollTo(b.reader.cursor)
}

func (b *browser) followCursor() {
	if !b.preview.entries[b.selected].holds(b.reader.cursor) || b.reader.focused {
		b.selected = b.preview.entryAt(b.reader.cursor)
	}
}

// goTo puts the cursor on an offset in the prompt.
func (b *browser) goTo(offset int) {
	b.reader.focused = true
	b.reader.reveal(offset)
	b.followCursor()
}

func (b *browser) viewText(width, height int) []string {
	if b.preview == nil {
		status := "  building the prompt…"
		if b.failed {
			status = "  there is no prompt to show; the cause is above"
		}
		return []string{b.look.rule("", width), b.look.dim.Render(status)}[:min(2, max(0, height))]
	}
	rows := []string{b.look.rule(b.textTitle(), width)}
	for _, row := range b.visibleRows() {
		if row.start < 0 {
			rows = append(rows, b.cacheMark(width))
		} else {
			rows = append(rows, b.margin(row)+b.paint(row))
		}
	}
	return layout.Rows(rows, height)
}

// visibleRows has a row with a negative start for the cache mark.
func (b *browser) visibleRows() []extent {
	r, mark := &b.reader, extent{-1, -1}
	var rows []extent
	for at, n := r.top, 0; n < r.height; n++ {
		row := r.row(at)
		marked := r.showCache && r.row(b.preview.prefix.end) == row
		switch {
		case marked && b.preview.prefix.cause != "":
			rows = append(rows, mark, row)
		case marked:
			rows = append(rows, row, mark)
		default:
			rows = append(rows, row)
		}
		at = r.advance(row.start, 1)
		if at == row.start {
			break
		}
	}
	return rows
}

func (b *browser) textTitle() string {
	e, t := b.preview.entries[b.selected], b.look
	title := t.strong.Render(text.Inline(e.id))
	if e.reason != "" {
		return title + t.dim.Render(" omitted: "+text.Inline(e.reason))
	}
	if e.part != nil && e.part.Raw > 0 {
		title += t.dim.Render(fmt.Sprintf(" %s of %s raw,", text.Number(e.size.Chars), text.Number(e.part.Raw)))
	}
	if place := b.selectedPlace(); place.File != nil {
		folder := strings.TrimSuffix(b.preview.source.Pack.Files[0].Name, builder.ManifestName)
		title += t.dim.Render(fmt.Sprintf(" %s:%d", text.Inline(strings.TrimPrefix(place.File.Name, folder)), place.Line()))
	}
	return title
}

func (b *browser) margin(row extent) string {
	r, t := &b.reader, b.look
	marker, sign := " ", lint.Off
	if e := b.preview.entries[b.selected]; r.focused && r.row(r.cursor) == row {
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
		if table.Share(r.costs[line], r.costliest) >= 0.75 {
			style = t.warn.Bold(true)
		}
		cost = compact(r.costs[line])
		if r.scale.estimate {
			cost = "≈" + cost
		}
		cost = style.Render(cost)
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
func (b *browser) paint(row extent) string {
	r, t := &b.reader, b.look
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
