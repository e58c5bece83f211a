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

// Marked gives a text the marks that were found for it. The rest keeps the place that it has.
func Marked(own, marks text.Traced) text.Traced {
	spans, end := make([]text.Span, 0, 2*len(marks.Spans)+1), 0
	keep := func(start, end int, param string) {
		for _, span := range own.Slice(start, end).Spans {
			span.Start, span.End, span.Param = span.Start+start, span.End+start, param
			spans = append(spans, span)
		}
	}
	for _, mark := range marks.Spans {
		keep(end, mark.Start, "")
		if mark.From.File == nil {
			keep(mark.Start, mark.End, mark.Param)
		} else {
			spans = append(spans, mark)
		}
		end = mark.End
	}
	keep(end, len(own.Text), "")
	return text.Traced{Text: own.Text, Spans: spans}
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
