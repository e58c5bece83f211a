package text

import (
	"iter"
	"strings"
)

// A Line is one line of Markdown, without its newline.
type Line struct {
	Start int
	Text  string
	// Fenced is true in a fenced code block, the fences included.
	Fenced bool
}

// End is the offset just behind the line's text.
func (l Line) End() int { return l.Start + len(l.Text) }

// Blank reports whether the line holds only white space.
func (l Line) Blank() bool { return strings.TrimSpace(l.Text) == "" }

// Lines yields the lines of s and tracks code fences, in which a "#" is no
// heading and a "${x}" is no fault.
func Lines(s string) iter.Seq[Line] {
	if !strings.Contains(s, "```") && !strings.Contains(s, "~~~") {
		return (&Markdown{source: s}).Lines()
	}
	return ReadMarkdown(s).Lines()
}

// Lines is the function Lines, for text that has been read already.
func (m *Markdown) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		offset, fences := 0, m.Fences
		for raw := range strings.Lines(m.source) {
			for len(fences) > 0 && fences[0].End < offset {
				fences = fences[1:]
			}
			if !yield(Line{Start: offset, Text: strings.TrimSuffix(raw, "\n"), Fenced: len(fences) > 0 && fences[0].Start <= offset}) {
				return
			}
			offset += len(raw)
		}
	}
}

// Paragraphs yields the byte range of each run of lines that are not blank. A
// blank line in a code block ends no paragraph.
func (m *Markdown) Paragraphs() iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start, end := -1, 0
		for line := range m.Lines() {
			switch {
			case !line.Blank():
				if start < 0 {
					start = line.Start
				}
				end = line.End()
			case start >= 0 && !line.Fenced:
				if !yield(start, end) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(start, end)
		}
	}
}

// ProseLines yields the lines of Prose.
func (m *Markdown) ProseLines() iter.Seq[Line] { return (&Markdown{source: m.Prose()}).Lines() }
