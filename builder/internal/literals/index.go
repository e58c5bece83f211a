package literals

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
)

const (
	// Fragments are looked up by their first bytes; a shorter one says nothing.
	keyBytes = 3
	// A phrase this long is no coincidence, whatever stands around it.
	phraseBytes = 16
	// maxLines bounds the memory of lines that were traced before.
	maxLines = 1 << 16
)

// An Index holds the literal text of some files. It is not safe for concurrent use.
type Index struct {
	// fragments are the longest first.
	fragments map[string][]*fragment
	lines     map[string][]match
}

type fragment struct {
	text.Traced
	// repeated text is written in several places, so it is traced to none.
	repeated bool
}

type match struct {
	start int
	*fragment
}

func (m match) end() int { return m.start + len(m.Text) }

// NewIndex reads source files.
func NewIndex(files []*text.File) *Index {
	index := &Index{fragments: map[string][]*fragment{}, lines: map[string][]match{}}
	seen := map[string]*fragment{}
	for _, file := range files {
		for _, written := range fragmentsOf(file) {
			if earlier := seen[written.Text]; earlier != nil {
				earlier.repeated = true
			} else if len(written.Text) >= keyBytes {
				seen[written.Text] = &fragment{Traced: written}
				index.fragments[written.Text[:keyBytes]] = append(index.fragments[written.Text[:keyBytes]], seen[written.Text])
			}
		}
	}
	for _, list := range index.fragments {
		slices.SortStableFunc(list, func(a, b *fragment) int { return len(b.Text) - len(a.Text) })
	}
	return index
}

// Trace returns spans, in order, for the parts of an output that are written once
// in the files. Values are the ranges, in order, that params supplied. A wrong
// place is worse than none, so a short literal counts only if literals and values
// account for its whole line.
func (x *Index) Trace(output string, values []text.Span) []text.Span {
	if len(x.fragments) == 0 {
		return nil
	}
	var spans []text.Span
	offset := 0
	for line := range strings.Lines(output) {
		for len(values) > 0 && values[0].End <= offset {
			values = values[1:]
		}
		matches := x.matchesIn(line)
		complete := accountedFor(line, offset, matches, values)
		for _, m := range matches {
			start, end := offset+m.start, offset+m.end()
			inValue := slices.ContainsFunc(values, func(v text.Span) bool { return v.Start <= start && end <= v.End })
			if m.repeated || inValue || !complete && (len(m.Text) < phraseBytes || !strings.ContainsFunc(m.Text, isBreak)) {
				continue
			}
			for _, span := range m.Spans {
				span.Start, span.End = span.Start+start, span.End+start
				spans = append(spans, span)
			}
		}
		offset += len(line)
	}
	return spans
}

// isBreak tells a phrase from a single word, in scripts with and without spaces.
func isBreak(r rune) bool { return r == ' ' || r > unicode.MaxLatin1 }

// matchesIn takes the longest fragment at each place in a line, from the left.
func (x *Index) matchesIn(line string) []match {
	matches, known := x.lines[line]
	if known {
		return matches
	}
	for at := 0; at+keyBytes <= len(line); at++ {
		for _, f := range x.fragments[line[at:at+keyBytes]] {
			if strings.HasPrefix(line[at:], f.Text) {
				matches = append(matches, match{at, f})
				at += len(f.Text) - 1
				break
			}
		}
	}
	if len(x.lines) == maxLines {
		clear(x.lines)
	}
	x.lines[line] = matches
	return matches
}

// accountedFor reports whether every letter of a line is in a match or a value.
func accountedFor(line string, offset int, matches []match, values []text.Span) bool {
	for at := 0; at < len(line); {
		for len(matches) > 0 && matches[0].end() <= at {
			matches = matches[1:]
		}
		for len(values) > 0 && values[0].End <= offset+at {
			values = values[1:]
		}
		r, size := utf8.DecodeRuneInString(line[at:])
		switch {
		case len(matches) > 0 && matches[0].start <= at:
			at = matches[0].end()
		case len(values) > 0 && values[0].Start <= offset+at:
			at = values[0].End - offset
		case unicode.IsLetter(r):
			return false
		default:
			at += size
		}
	}
	return true
}
