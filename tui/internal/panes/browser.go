package panes

import (
	"cmp"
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

// A Browser is the main screen: a scene, the chosen section, and the place in the text.
type Browser struct {
	Scene
	Selected int
	Reader   reader
	// Here are the findings in the preview, typed values included.
	Here []lint.Finding
	// Failed means that the last try at a preview gave none.
	Failed bool
}

// Move handles the keys that move through the sections and the text.
func (b *Browser) Move(msg tea.KeyMsg) {
	r := &b.Reader
	switch rows := steps(msg, r.height-1); {
	case key.Matches(msg, KeyFocus):
		r.Focused = !r.Focused
	case key.Matches(msg, KeyLeft, KeyRight):
		r.Focused = key.Matches(msg, KeyRight)
	case !r.Focused && key.Matches(msg, KeyUp, KeyDown, KeyTop, KeyBottom):
		b.SelectEntry(b.Selected + rows)
	case key.Matches(msg, KeyUp, KeyDown):
		r.moveCursor(rows)
		b.FollowCursor()
	default:
		r.Scroll(rows)
		b.FollowCursor()
	}
}

// SelectEntry chooses a row of the section list, and scrolls to its text.
func (b *Browser) SelectEntry(i int) {
	b.Selected = layout.Clamp(i, len(b.Shown.Entries))
	b.Reader.Cursor = b.Shown.Entries[b.Selected].Start
	b.Reader.scrollTo(b.Reader.Cursor)
}

// FollowCursor selects the section that the cursor is in.
func (b *Browser) FollowCursor() {
	if !b.Shown.Entries[b.Selected].holds(b.Reader.Cursor) || b.Reader.Focused {
		b.Selected = b.Shown.entryAt(b.Reader.Cursor)
	}
}

// Agree makes the selection and the cursor name one section again, after the text has changed under them.
func (b *Browser) Agree() {
	if e := b.Shown.Entries[b.Selected]; b.Reader.Focused {
		b.FollowCursor()
	} else if !e.holds(b.Reader.Cursor) {
		b.Reader.Cursor = e.Start
		b.Reader.Reveal(e.Start)
	}
}

// GoTo puts the cursor on an offset in the prompt.
func (b *Browser) GoTo(offset int) {
	b.Reader.Focused = true
	b.Reader.Reveal(offset)
	b.FollowCursor()
}

// ViewText draws the prompt, below a title.
func (b *Browser) ViewText(width, height int) []string {
	if b.Shown == nil {
		status := "  building the prompt…"
		if b.Failed {
			status = "  there is no prompt to show; the cause is above"
		}
		return []string{b.Theme.rule("", width), b.Theme.Dim.Render(status)}[:min(2, max(0, height))]
	}
	rows := []string{b.Theme.rule(b.textTitle(), width)}
	for _, row := range b.VisibleRows() {
		if row.Start < 0 {
			rows = append(rows, b.cacheMark(width))
		} else {
			rows = append(rows, b.margin(row)+b.paint(row))
		}
	}
	return layout.Rows(rows, height)
}

// VisibleRows has a row with a negative start for the cache mark.
func (b *Browser) VisibleRows() []Extent {
	r, mark := &b.Reader, Extent{-1, -1}
	var rows []Extent
	for at, n := r.Top, 0; n < r.height; n++ {
		row := r.row(at)
		marked := r.ShowCache && r.row(b.Shown.Prefix.End) == row
		switch {
		case marked && b.Shown.Prefix.cause != "":
			rows = append(rows, mark, row)
		case marked:
			rows = append(rows, row, mark)
		default:
			rows = append(rows, row)
		}
		at = r.advance(row.Start, 1)
		if at == row.Start {
			break
		}
	}
	return rows
}

func (b *Browser) textTitle() string {
	e, t := b.Shown.Entries[b.Selected], b.Theme
	title := t.Strong.Render(text.Inline(e.ID))
	if e.Reason != "" {
		return title + t.Dim.Render(" omitted: "+text.Inline(e.Reason))
	}
	if e.Part != nil && e.Part.Raw > 0 {
		title += t.Dim.Render(fmt.Sprintf(" %s of %s raw,", text.Number(e.size.Chars), text.Number(e.Part.Raw)))
	}
	if place := b.SelectedPlace(); place.File != nil {
		folder := strings.TrimSuffix(b.Shown.Source.Pack.Files[0].Name, builder.ManifestName)
		title += t.Dim.Render(fmt.Sprintf(" %s:%d", text.Inline(strings.TrimPrefix(place.File.Name, folder)), place.Line()))
	}
	return title
}

func (b *Browser) margin(row Extent) string {
	r, t := &b.Reader, b.Theme
	marker, sign := " ", lint.Off
	if e := b.Shown.Entries[b.Selected]; r.Focused && r.row(r.Cursor) == row {
		marker = t.Key.Render("▸")
	} else if e.holds(row.Start) {
		marker = t.accent.Render("▎")
	}
	if len(r.Errors.within(row)) > 0 {
		sign = lint.Error
	} else if len(r.Warnings.within(row)) > 0 {
		sign = lint.Warning
	}
	if !r.ShowCosts {
		return marker + t.Sign(sign)
	}
	cost, line := "", r.lineAt(row.Start)
	if r.Costs != nil && r.line(line).Start == row.Start && r.Costs[line] > 0 {
		style := t.Dim
		if table.Share(r.Costs[line], r.costliest) >= 0.75 {
			style = t.Warn.Bold(true)
		}
		cost = compact(r.Costs[line])
		if r.Scale.estimate {
			cost = "≈" + cost
		}
		cost = style.Render(cost)
	}
	return layout.Right(cost, costWidth-1) + " " + marker + t.Sign(sign)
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
func (b *Browser) paint(row Extent) string {
	r, t := &b.Reader, b.Theme
	cuts := []int{row.Start, row.End}
	for _, layer := range []Extents{r.Matches, r.Errors, r.Warnings, r.params} {
		for _, e := range layer.within(row) {
			cuts = append(cuts, max(e.Start, row.Start), min(e.End, row.End))
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	base := t.plain
	if r.markdown.HeadingAt(row.Start) != nil {
		base = t.Strong
	}
	var out strings.Builder
	for i, at := range cuts[:len(cuts)-1] {
		style := base
		switch {
		case r.Matches.hold(at):
			style = t.match
		case r.Errors.hold(at), r.Warnings.hold(at):
			style = t.Fault
		case r.params.hold(at):
			style = t.Param
		}
		out.WriteString(style.Render(layout.Show(r.text[at:cuts[i+1]])))
	}
	return out.String()
}

// SelectedPlace is where the cursor's line was written. With the sections in
// focus, it is the start of the file that most of the section came from.
func (b *Browser) SelectedPlace() text.Place {
	e := b.Shown.Entries[b.Selected]
	section := b.Shown.Sections[e.Section]
	switch {
	case e.Part != nil && (e.Reason != "" || !b.Reader.Focused):
		return e.Part.At
	case e.Reason != "" && len(section.Spec.Literals) > 0:
		return section.Spec.Literals[0].SpanAt(0).From
	case e.Reason != "":
		return section.Spec.At
	case b.Reader.Focused:
		span := section.SpanAt(b.Reader.Cursor - section.Offset)
		return cmp.Or(span.From, span.PrintedAt)
	}
	var best text.Place
	sizes, firsts := map[*text.File]int{}, map[*text.File]text.Place{}
	for _, span := range section.Spans {
		// Neither a sample in the manifest nor a workspace file is where the section is written.
		loaded := b.Shown.Source.Pack.Param(span.Param)
		if file := span.From.File; file != nil && file != b.Shown.Source.Pack.Files[0] && !file.IsOutput && (loaded == nil || !loaded.Loaded) {
			firsts[file] = cmp.Or(firsts[file], span.From)
			sizes[file] += span.End - span.Start
			if sizes[file] > sizes[best.File] {
				best = firsts[file]
			}
		}
	}
	return cmp.Or(best, section.SpanAt(0).PrintedAt, section.SpanAt(0).From)
}

// RevealParam scrolls to where a param is first printed.
func (b *Browser) RevealParam(name string) {
	for _, section := range b.Shown.Sections {
		if i := slices.IndexFunc(section.Spans, func(s text.Span) bool { return s.Param == name }); i >= 0 {
			b.Selected = b.Shown.entryAt(section.Offset)
			b.Reader.Cursor = section.Offset + section.Spans[i].Start
			b.Reader.Top = b.Reader.advance(b.Reader.Cursor, -2)
			return
		}
	}
}
