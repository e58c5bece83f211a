package match

import (
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// spans places the claims. A wrong place is worse than none, so a lone word counts only
// if texts and values account for its whole line.
func (m *matching) spans() []text.Span {
	spans, end := make([]text.Span, 0, len(m.claims)), 0
	for i, o := range m.claims {
		own := o.of.Parts[o.part]
		written := o.written()
		isLoneWord := o.of.letters < Telling && !strings.ContainsFunc(written, IsBreak)
		isChance := o.of.Role == Dormant && (!m.runtime.PlacesDormant || o.of.letters < Telling)
		if isChance || m.valueAt(o.from).End >= o.to || isLoneWord && !m.lineIsExplained(o.from) {
			continue
		}
		if written != m.Text[o.from:o.to] {
			retraced, _ := value.Retrace(m.Text[o.from:o.to], o.traced(), o.traced().SpanAt(0).From)
			spans, end = appendAt(spans, retraced, o.from), o.to
			continue
		}
		limit := len(m.Text)
		if i+1 < len(m.claims) {
			limit = m.claims[i+1].from
		}
		// The marks around the letters are the text's too, as far as they are the same.
		first, last := o.start, o.end
		for o.from > end && first > 0 && m.Text[o.from-1] == own.Text[first-1] {
			o.from, first = o.from-1, first-1
		}
		for o.to < limit && last < len(own.Text) && m.Text[o.to] == own.Text[last] {
			o.to, last = o.to+1, last+1
		}
		spans, end = appendAt(spans, own.Slice(first, last), o.from), o.to
	}
	return spans
}

func appendAt(spans []text.Span, t text.Traced, offset int) []text.Span {
	for _, span := range t.Spans {
		span.Start, span.End = span.Start+offset, span.End+offset
		spans = append(spans, span)
	}
	return spans
}

// IsBreak tells a phrase from a single word, in scripts with and without spaces.
func IsBreak(r rune) bool { return r == ' ' || r > unicode.MaxLatin1 }

func (m *matching) lineIsExplained(offset int) bool {
	const reach = 400 // a longer line is taken in part
	from := max(0, offset-reach)
	from += strings.LastIndexByte(m.Text[from:offset], '\n') + 1
	line, _, _ := strings.Cut(m.Text[from:min(len(m.Text), offset+reach)], "\n")
	for i, r := range line {
		if unicode.IsLetter(r) && !m.taken[from+i] && m.valueAt(from+i).End == 0 {
			return false
		}
	}
	return true
}
