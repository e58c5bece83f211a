package review

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

type markedSection struct {
	id      string
	text    text.Traced
	filler  [][]int
	secrets []string
}

// A markedText is a section, cut into stretches that each have one class.
type markedText struct {
	ID    string
	Parts []marked
}

type marked struct{ Class, Text string }

// newLines has the lines that a change has added or edited, masked and trimmed.
func (d *Diff) newLines() map[string]bool {
	lines := map[string]bool{}
	if d != nil {
		for line := range strings.Lines(diffLines(d.Sections, "+")) {
			lines[strings.TrimSpace(line[1:])] = true
		}
	}
	return lines
}

func (s markedSection) mark(newLines map[string]bool) (parts []marked) {
	masked := lint.Mask(s.text.Text, s.secrets...) // every byte keeps its place
	classes := make([]string, len(masked))
	paint := func(start, end int, class string) {
		for i := start; i < end; i++ {
			classes[i] = class
		}
	}
	for _, span := range s.text.Spans {
		if span.Param != "" && (span.End-span.Start < len(classes) || !span.Copied) && !isAuthors(span) {
			paint(span.Start, span.End, "value")
		}
	}
	for line := range text.Lines(masked) {
		if words := strings.TrimSpace(line.Text); words != "" && newLines[words] {
			paint(line.Start, line.End(), "new")
		}
	}
	for _, at := range s.filler {
		paint(at[0], at[1], "filler")
	}
	for start, end := 0, 1; start < len(classes); end++ {
		if end == len(classes) || classes[end] != classes[start] {
			parts, start = append(parts, marked{classes[start], masked[start:end]}), end
		}
	}
	return parts
}

// isAuthors is true of a value that comes from a text file of the pack, as hints do.
func isAuthors(span text.Span) bool {
	return span.From.File != nil && strings.HasSuffix(span.From.File.Name, ".md")
}
