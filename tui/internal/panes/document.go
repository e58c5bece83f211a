package panes

import (
	"sort"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// An Extent is a byte range of a prompt.
type Extent struct{ Start, End int }

func (e Extent) holds(offset int) bool { return e.Start <= offset && offset < e.End }

// Extents are in order, and do not overlap.
type Extents []Extent

// within returns those that touch a range.
func (es Extents) within(e Extent) Extents {
	from := sort.Search(len(es), func(i int) bool { return es[i].End > e.Start })
	to := from + sort.Search(len(es)-from, func(i int) bool { return es[from+i].Start >= e.End })
	return es[from:to]
}

func (es Extents) hold(offset int) bool { return len(es.within(Extent{offset, offset + 1})) > 0 }

// A document is a prompt's text, indexed so that drawing a screen of it costs the
// same however long it is.
type document struct {
	text string
	// folded is the text in lower case, at the same offsets, for searching.
	folded     string
	lineStarts []int
	params     Extents
	markdown   *text.Markdown
	Scale      costScale
	// Costs has each line's cost, if that was asked for.
	Costs     []int
	costliest int
}

func newDocument(prompt *builder.Prompt) *document {
	d := &document{text: prompt.Text, folded: strings.Map(foldInPlace, prompt.Text), markdown: text.ReadMarkdown(prompt.Text)}
	offset := 0
	for line := range strings.SplitSeq(prompt.Text, "\n") {
		d.lineStarts, offset = append(d.lineStarts, offset), offset+len(line)+1
	}
	for _, section := range prompt.Sections {
		for _, span := range section.Spans {
			if span.Param != "" && span.End > span.Start {
				d.params = append(d.params, Extent{section.Offset + span.Start, section.Offset + span.End})
			}
		}
	}
	return d
}

func (d *document) countLines(scale costScale) {
	d.Scale = scale
	d.Costs = make([]int, len(d.lineStarts))
	for i := range d.Costs {
		if line := d.line(i); line.End > line.Start {
			d.Costs[i] = scale.cost(d.text[line.Start:min(line.End+1, len(d.text))])
			d.costliest = max(d.costliest, d.Costs[i])
		}
	}
}

func (d *document) lineAt(offset int) int { return sort.SearchInts(d.lineStarts, offset+1) - 1 }

// line returns a line without its newline. The index is clamped.
func (d *document) line(i int) Extent {
	i = max(0, i)
	if i+1 < len(d.lineStarts) {
		return Extent{d.lineStarts[i], d.lineStarts[i+1] - 1}
	}
	return Extent{d.lineStarts[len(d.lineStarts)-1], len(d.text)}
}
