package pack

import (
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/text"
)

// The marks that an author may put around a value, and in the same order those that close them.
const openers, closers = "'`‘“«‹「『", "'`’”»›」』"

// harmlessMark looks like an apostrophe, and is a letter.
const harmlessMark = 'ʼ'

// enclosed keeps a stranger's text from closing the quotes or the code span that the
// template has opened around it. No text gets more chars by that.
func (p *Pack) enclosed(t text.Traced) text.Traced {
	var out text.Writer
	copied := 0
	for i := 0; i < len(t.Spans); i++ {
		first, end := t.Spans[i], t.Spans[i].End
		if param := p.Param(first.Param); param == nil || !param.Untrusted || param.verbatim || first.PrintedAt.File == nil {
			continue
		}
		for ; i+1 < len(t.Spans) && t.Spans[i+1].Param == first.Param && t.Spans[i+1].PrintedAt == first.PrintedAt && t.Spans[i+1].Start == end; i++ {
			end = t.Spans[i+1].End
		}
		if safe := enclose(t.Text[first.Start:end], first.PrintedAt); safe != t.Text[first.Start:end] {
			out.Add(t.Slice(copied, first.Start))
			first.Start, first.End, first.Copied, copied = 0, len(safe), false, end
			out.Add(text.Traced{Text: safe, Spans: []text.Span{first}})
		}
	}
	if copied == 0 {
		return t
	}
	out.Add(t.Slice(copied, len(t.Text)))
	return out.Traced()
}

var (
	action      = text.LazyRegexp(`(?s)\{\{.*?\}\}`)
	quotedValue = text.LazyRegexp(`"(?:[^"\\]|\\.)*"`)
)

// enclose goes by the template's source, not by what was printed, so that a part of a
// section comes out the same by itself.
func enclose(printed string, at text.Place) string {
	source := at.File.Text
	start := max(0, strings.LastIndex(source[:min(len(source), at.Offset+2)], "{{"))
	own, after, _ := strings.Cut(source[start:], "}}")
	if strings.ContainsAny(printed, closers) {
		const reach = 2000
		before := source[max(0, start-reach):start]
		open := openMarks(action().ReplaceAllString(before[max(0, strings.LastIndex(before, "\n\n")):], "\x00"))
		printed = quotedValue().ReplaceAllStringFunc(printed, func(value string) string {
			return strings.Map(func(r rune) rune {
				if strings.ContainsRune(closers, r) && (open[r] || strings.ContainsRune(own, r)) {
					return harmlessMark
				}
				return r
			}, value)
		})
	}
	if len(printed) > 2 && printed[0] == '"' && strings.HasSuffix(printed, `"`) && strings.HasSuffix(source[:start], `"`) && strings.HasPrefix(after, `"`) {
		return printed[1 : len(printed)-1] // our quotes would close the author's
	}
	return printed
}

// openMarks has the closer of each mark that a text leaves open. An apostrophe in a word opens nothing.
func openMarks(s string) map[rune]bool {
	open, previous, opening, closing := map[rune]bool{}, ' ', []rune(openers), []rune(closers)
	for _, r := range s {
		afterLetter := unicode.In(previous, unicode.Latin, unicode.Digit)
		for i := range opening {
			switch {
			case r == opening[i] && opening[i] == '`':
				open[r] = previous == r && open[r] || previous != r && !open[r]
			case r == opening[i] && (r != '\'' || !afterLetter && previous != 0):
				open[closing[i]] = true
			case r == closing[i] && !afterLetter:
				open[r] = false
			}
		}
		previous = r
	}
	return open
}
