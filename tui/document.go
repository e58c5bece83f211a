package tui

import (
	"sort"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// An extent is a byte range of a prompt.
type extent struct{ start, end int }

func (e extent) holds(offset int) bool { return e.start <= offset && offset < e.end }

// extents are in order, and do not overlap.
type extents []extent

// within returns those that touch a range.
func (es extents) within(e extent) extents {
	from := sort.Search(len(es), func(i int) bool { return es[i].end > e.start })
	to := from + sort.Search(len(es)-from, func(i int) bool { return es[from+i].start >= e.end })
	return es[from:to]
}

func (es extents) hold(offset int) bool { return len(es.within(extent{offset, offset + 1})) > 0 }

// A document is a prompt's text, indexed so that drawing a screen of it costs the
// same however long it is.
type document struct {
	text string
	// folded is the text in lower case, at the same offsets, for searching.
	folded     string
	lineStarts []int
	params     extents
	markdown   *text.Markdown
	scale      costScale
	// costs has each line's cost, if that was asked for.
	costs     []int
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
				d.params = append(d.params, extent{section.Offset + span.Start, section.Offset + span.End})
			}
		}
	}
	return d
}

func (d *document) countLines(scale costScale) {
	d.scale = scale
	d.costs = make([]int, len(d.lineStarts))
	for i := range d.costs {
		if line := d.line(i); line.end > line.start {
			d.costs[i] = scale.cost(d.text[line.start:min(line.end+1, len(d.text))])
			d.costliest = max(d.costliest, d.costs[i])
		}
	}
}

func (d *document) lineAt(offset int) int { return sort.SearchInts(d.lineStarts, offset+1) - 1 }

// line returns a line without its newline. The index is clamped.
func (d *document) line(i int) extent {
	i = max(0, i)
	if i+1 < len(d.lineStarts) {
		return extent{d.lineStarts[i], d.lineStarts[i+1] - 1}
	}
	return extent{d.lineStarts[len(d.lineStarts)-1], len(d.text)}
}
