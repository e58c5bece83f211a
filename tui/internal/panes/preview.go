package panes

import (
	"context"
	"slices"
	"sort"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
)

// A Preview is one variant, built and counted. It never changes.
type Preview struct {
	// Measured has the tools' descriptions as sections after the system text.
	lint.Measured
	system string
	// Source has the edits applied.
	Source   builder.Source
	Variant  builder.Variant
	Encoding string
	gauges   []lint.Gauge
	Entries  []entry
	// largest is the size in chars of the largest entry.
	largest  int
	Document *document
	Prefix   stablePrefix
}

// An entry is a row of the section list.
type entry struct {
	ID string
	// Section is the entry's index in the prompt's sections.
	Section int
	Extent
	size builder.Size
	// Reason says why the entry has no text.
	Reason string
	// Part is set for a workspace file or a skill, listed under its section.
	Part *builder.Part
	tool *builder.Tool
}

// SameAs reports whether an entry of another preview stands for the same thing.
func (e entry) SameAs(other entry) bool {
	return e.ID == other.ID && (e.Part == nil) == (other.Part == nil) && (e.Part == nil || e.Part.At.File.Name == other.Part.At.File.Name)
}

type stablePrefix struct {
	End, tokens int
	cause       string
}

// BuildPreview builds and counts one variant.
func BuildPreview(ctx context.Context, source builder.Source, v builder.Variant, counter *tokens.Counter, withCosts bool) (*Preview, error) {
	prompt, err := source.Prompt(ctx, v)
	if err != nil {
		return nil, err
	}
	p := &Preview{Measured: lint.Measure(prompt, counter), Source: source, Variant: v, Encoding: counter.Encoding()}
	p.system, p.gauges = prompt.Text, p.Gauges(source.Pack, v)
	p.Prefix.tokens = p.Total.Tokens
	p.Prefix.End, p.Prefix.cause = lint.StablePrefix(source, prompt)
	if p.Prefix.cause != "" {
		p.Prefix.tokens = counter.Count(prompt.Text[:p.Prefix.End])
	}
	p.Prefix.tokens += p.Of(builder.OfTools).Tokens // they come ahead of the system text
	for i, section := range prompt.Sections {
		whole := Extent{section.Offset, section.Offset + len(section.Text)}
		p.Entries = append(p.Entries, entry{ID: section.ID, Section: i, Extent: whole, size: p.Sizes[i], Reason: section.Reason})
		p.largest = max(p.largest, p.Sizes[i].Chars)
		p.addParts(i, counter)
	}
	p.addTools()
	p.Document = newDocument(p.Prompt)
	if withCosts {
		p.Document.countLines(p.costScale(counter))
	}
	return p, nil
}

// addTools lets the tools be read, searched and compared as the sections are.
func (p *Preview) addTools() {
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
		p.Entries = append(p.Entries, entry{ID: section.ID, Section: len(shown.Sections), Extent: Extent{section.Offset, all.Len()}, size: p.ToolSizes[i], tool: &p.Tools[i]})
		shown.Sections, p.largest = append(shown.Sections, section), max(p.largest, p.ToolSizes[i].Chars)
	}
	shown.Text = all.String()
	p.Prompt = &shown
}

// tokens writes a count in the preview's encoding.
func (p *Preview) tokens(n int) string { return tokens.Figure(n, tokens.Estimated(p.Encoding)) }

// TotalIsEstimate is true with tools too, since each provider counts them in its own way.
func (p *Preview) TotalIsEstimate() bool { return len(p.Tools) > 0 || tokens.Estimated(p.Encoding) }

// manyParts is the number of skills from which only those left out are listed.
const manyParts = 24

func (p *Preview) addParts(i int, counter *tokens.Counter) {
	section := p.Sections[i]
	parts := p.Source.Parts(section)
	if len(parts) > manyParts {
		parts = slices.DeleteFunc(parts, func(part builder.Part) bool { return part.Reason == "" && !part.Truncated })
	}
	for _, part := range parts {
		p.Entries = append(p.Entries, entry{
			ID: part.Name, Section: i, Extent: Extent{section.Offset + part.Start, section.Offset + part.End},
			size: lint.SizeOf(section.Text[part.Start:part.End], counter), Reason: part.Reason, Part: &part,
		})
	}
}

// WithEdits applies typed values. One that the pack no longer takes is left out.
func WithEdits(source builder.Source, edits map[string][]string) builder.Source {
	for name, lines := range edits {
		if pack, err := source.Pack.WithValue(name, lines...); err == nil {
			source.Pack = pack
		}
	}
	return source
}

// entryAt returns the part that holds an offset, or else the last section with
// text that starts at or before it.
func (p *Preview) entryAt(offset int) int {
	section := sort.Search(len(p.Sections), func(i int) bool { return p.Sections[i].Offset > offset }) - 1
	for section > 0 && !p.Sections[section].Included() {
		section--
	}
	first := sort.Search(len(p.Entries), func(i int) bool { return p.Entries[i].Section >= section })
	for i := first + 1; i < len(p.Entries) && p.Entries[i].Part != nil; i++ {
		if p.Entries[i].holds(offset) {
			return i
		}
	}
	return first
}

// Carry finds the same line of the same section in this preview.
func (p *Preview) Carry(from *Preview, offset int) int {
	old := from.Entries[from.entryAt(offset)]
	i := slices.IndexFunc(p.Entries, old.SameAs)
	if i < 0 {
		return min(offset, len(p.Text))
	}
	oldLine := from.Document.lineAt(offset)
	line := p.Document.line(p.Document.lineAt(p.Entries[i].Start) + oldLine - from.Document.lineAt(old.Start))
	return min(line.Start+offset-from.Document.line(oldLine).Start, line.End, p.Entries[i].End)
}
