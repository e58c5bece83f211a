package split

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Marks returns the spans of an output, in order and apart: where its text is written, and
// the values in the rest. A value that happens to be a word of a passage is not the value.
func Marks(written, values []text.Span) []text.Span { return apart(slices.Concat(written, values)) }

// Trace gives a section of an output the marks that fall in it. The rest keeps its place in the output.
func Trace(section *text.Traced, output text.Traced, offset int) {
	marks := output.Slice(offset, offset+len(section.Text)).Spans
	whole := section.Spans[0].From
	section.Spans = make([]text.Span, 0, 2*len(marks)+1)
	end := 0
	for _, mark := range append(marks, text.Span{Start: len(section.Text), End: len(section.Text)}) {
		for _, span := range []text.Span{{Start: end, End: mark.Start}, mark} {
			if span.From.File == nil {
				span.From, span.Copied = whole.File.At(whole.Offset+span.Start), true
			}
			if span.End > span.Start {
				section.Spans = append(section.Spans, span)
			}
		}
		end = mark.End
	}
}

// FindValues has a span for each place at which a value shows, which names its param.
// Values can only be looked for, so one that the program rewrote goes unmarked.
func FindValues(s string, values []text.Traced) []text.Span {
	var marks []text.Span
	folded := lowerASCII(s) // a builder may change a value's case
	for _, v := range values {
		for start, end := range text.Occurrences(folded, lowerASCII(v.Text)) {
			before, _ := utf8.DecodeLastRuneInString(s[:start])
			after, _ := utf8.DecodeRuneInString(s[end:])
			if !unicode.In(before, unicode.Latin, unicode.Digit) && !unicode.In(after, unicode.Latin, unicode.Digit) {
				marks = append(marks, text.Span{Start: start, End: end, Param: v.Spans[0].Param})
			}
		}
	}
	return apart(marks)
}

// apart sorts spans, and drops each that overlaps an earlier or a longer one.
func apart(spans []text.Span) []text.Span {
	slices.SortStableFunc(spans, func(a, b text.Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	end := 0
	return slices.DeleteFunc(spans, func(span text.Span) bool {
		overlaps := span.Start < end
		if !overlaps {
			end = span.End
		}
		return overlaps
	})
}

// lowerASCII keeps every offset as it is.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}
