package tui

import (
	"context"
	"slices"
	"sort"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/program"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
)

// A preview is one variant, built and counted. It never changes.
type preview struct {
	// Measured has the tools' descriptions as sections after the system text.
	lint.Measured
	system string
	// source has the edits applied.
	source   builder.Source
	variant  builder.Variant
	encoding string
	gauges   []lint.Gauge
	entries  []entry
	// largest is the size in chars of the largest entry.
	largest  int
	document *document
	prefix   stablePrefix
}

// An entry is a row of the section list.
type entry struct {
	id string
	// section is the entry's index in the prompt's sections.
	section int
	extent
	size builder.Size
	// reason says why the entry has no text.
	reason string
	// part is set for a workspace file or a skill, listed under its section.
	part *builder.Part
	tool *builder.Tool
}

// sameAs reports whether an entry of another preview stands for the same thing.
func (e entry) sameAs(other entry) bool {
	return e.id == other.id && (e.part == nil) == (other.part == nil) && (e.part == nil || e.part.At.File.Name == other.part.At.File.Name)
}

type stablePrefix struct {
	end, tokens int
	cause       string
}

func buildPreview(ctx context.Context, source builder.Source, v builder.Variant, counter *tokens.Counter, withCosts bool) (*preview, error) {
	prompt, err := source.Prompt(ctx, v)
	if err != nil {
		return nil, err
	}
	p := &preview{Measured: lint.Measure(prompt, counter), source: source, variant: v, encoding: counter.Encoding()}
	p.system, p.gauges = prompt.Text, p.Gauges(source.Pack, v)
	p.prefix.tokens = p.Total.Tokens
	p.prefix.end, p.prefix.cause = lint.StablePrefix(source, prompt)
	if p.prefix.cause != "" {
		p.prefix.tokens = counter.Count(prompt.Text[:p.prefix.end])
	}
	for i, section := range prompt.Sections {
		whole := extent{section.Offset, section.Offset + len(section.Text)}
		p.entries = append(p.entries, entry{id: section.ID, section: i, extent: whole, size: p.Sizes[i], reason: section.Reason})
		p.largest = max(p.largest, p.Sizes[i].Chars)
		p.addParts(i, counter)
	}
	p.addTools()
	p.document = newDocument(p.Prompt)
	if withCosts {
		p.document.countLines(p.costScale(counter))
	}
	return p, nil
}

// addTools lets the tools be read, searched and compared as the sections are.
func (p *preview) addTools() {
	if len(p.Tools) == 0 {
		return
	}
	shown := *p.Prompt
	shown.Sections = slices.Clone(shown.Sections)
	var all strings.Builder
	all.WriteString(shown.Text)
	for i, tool := range p.Tools {
		if all.Len() > 0 {
			all.WriteString(builder.Separator)
		}
		var w text.Writer
		w.Add(tool.Description)
		if w.Len() > 0 {
			w.AddFrom("\n", tool.At)
		}
		w.AddFrom(tool.Definition, tool.At)
		section := builder.Section{ID: tool.ID(), Traced: w.Traced(), Offset: all.Len()}
		all.WriteString(section.Text)
		p.entries = append(p.entries, entry{id: section.ID, section: len(shown.Sections), extent: extent{section.Offset, all.Len()}, size: p.ToolSizes[i], tool: &p.Tools[i]})
		shown.Sections, p.largest = append(shown.Sections, section), max(p.largest, p.ToolSizes[i].Chars)
	}
	shown.Text = all.String()
	p.Prompt = &shown
}

// tokens writes a count in the preview's encoding.
func (p *preview) tokens(n int) string { return tokens.Figure(n, tokens.Estimated(p.encoding)) }

// manyParts is the number of skills from which only those left out are listed.
const manyParts = 24

func (p *preview) addParts(i int, counter *tokens.Counter) {
	section := p.Sections[i]
	parts := p.source.Parts(section)
	if len(parts) > manyParts {
		parts = slices.DeleteFunc(parts, func(part builder.Part) bool { return part.Reason == "" && !part.Truncated })
	}
	for _, part := range parts {
		p.entries = append(p.entries, entry{
			id: part.Name, section: i, extent: extent{section.Offset + part.Start, section.Offset + part.End},
			size: lint.SizeOf(section.Text[part.Start:part.End], counter), reason: part.Reason, part: &part,
		})
	}
}

// withEdits applies typed values. One that the pack no longer takes is left out.
func withEdits(source builder.Source, edits map[string][]string) builder.Source {
	for name, lines := range edits {
		if pack, err := source.Pack.WithValue(name, lines...); err == nil {
			source.Pack = pack
		}
	}
	return source
}

// render builds the preview that the user has asked for.
func (m *model) render() tea.Cmd {
	source, variant, counter, withCosts := withEdits(m.source, m.edits), m.variant, m.counter, m.reader.showCosts
	return m.jobs.start(&m.jobs.preview, func(ctx context.Context) outcome {
		next, err := buildPreview(program.Urgent(ctx), source, variant, counter, withCosts)
		return func(m *model) tea.Cmd {
			m.renderErr, m.failed = err, err != nil
			if err != nil {
				m.afterRender = nil
				return m.followImports()
			}
			return tea.Batch(m.show(next), m.followImports())
		}
	})
}

// show swaps the preview, and keeps the selection and the scroll position.
func (m *model) show(next *preview) tea.Cmd {
	previous := m.shown
	m.shown, m.preview = next, next
	if previous == nil {
		m.reader.load(next.document, 0, 0)
	} else {
		m.describeChange(previous, next)
		if i := slices.IndexFunc(next.entries, previous.entries[m.selected].sameAs); i >= 0 {
			m.selected = i
		}
		m.selected = min(m.selected, len(next.entries)-1)
		m.reader.load(next.document, next.carry(previous, m.reader.top), next.carry(previous, m.reader.cursor))
	}
	m.reader.resize(m.regions().text)
	if m.afterRender != nil {
		m.afterRender()
		m.afterRender = nil
	}
	return tea.Batch(m.markFindings(), m.refreshPane())
}

// entryAt returns the part that holds an offset, or else the last section with
// text that starts at or before it.
func (p *preview) entryAt(offset int) int {
	section := sort.Search(len(p.Sections), func(i int) bool { return p.Sections[i].Offset > offset }) - 1
	for section > 0 && !p.Sections[section].Included() {
		section--
	}
	first := sort.Search(len(p.entries), func(i int) bool { return p.entries[i].section >= section })
	for i := first + 1; i < len(p.entries) && p.entries[i].part != nil; i++ {
		if p.entries[i].holds(offset) {
			return i
		}
	}
	return first
}

// carry finds the same line of the same section in this preview.
func (p *preview) carry(from *preview, offset int) int {
	old := from.entries[from.entryAt(offset)]
	i := slices.IndexFunc(p.entries, old.sameAs)
	if i < 0 {
		return min(offset, len(p.Text))
	}
	oldLine := from.document.lineAt(offset)
	line := p.document.line(p.document.lineAt(p.entries[i].start) + oldLine - from.document.lineAt(old.start))
	return min(line.start+offset-from.document.line(oldLine).start, line.end, p.entries[i].end)
}
