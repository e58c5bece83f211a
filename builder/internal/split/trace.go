package split

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/internal/pack"
	"github.com/remoteclaw/promptscope/builder/text"
)

// TraceValues marks where free-text values stand in a program's output. It can
// only look for them, so a value that the program rewrote goes unmarked.
func TraceValues(section *pack.Section, values []text.Traced) {
	var marks []text.Span
	for _, v := range values {
		marks = append(marks, wholeWords(section.Text, v.Text, v.Spans[0].Param)...)
	}
	slices.SortStableFunc(marks, func(a, b text.Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	from := section.Spans[0].From
	section.Spans = nil
	end := 0
	add := func(to int, param string) {
		if to > end {
			section.Spans = append(section.Spans, text.Span{Start: end, End: to, From: from.File.At(from.Offset + end), Copied: true, Param: param})
			end = to
		}
	}
	for _, mark := range marks {
		add(mark.Start, "")
		add(mark.End, mark.Param)
	}
	add(len(section.Text), "")
}

func wholeWords(s, word, param string) []text.Span {
	var spans []text.Span
	for start, end := range text.Occurrences(s, word) {
		before, _ := utf8.DecodeLastRuneInString(s[:start])
		after, _ := utf8.DecodeRuneInString(s[end:])
		if !unicode.In(before, unicode.Latin, unicode.Digit) && !unicode.In(after, unicode.Latin, unicode.Digit) {
			spans = append(spans, text.Span{Start: start, End: end, Param: param})
		}
	}
	return spans
}
