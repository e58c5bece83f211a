package value

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Retrace returns s, which is a rewriting of old, with each word that has survived
// traced to where it is written. The rest is traced to the word before it.
func Retrace(s string, old text.Traced, at text.Place) text.Traced {
	// Indentation and escapes are all that lies between one word and the next.
	const reach = 200
	var spans []text.Span
	cursor := 0
	for start := 0; start < len(s) && at.File != nil; {
		size, isWord := nextWord(s[start:])
		span, ahead := text.Span{Start: start, End: start + size, From: at}, old.Text[cursor:min(len(old.Text), cursor+reach+size)]
		if i := strings.Index(ahead, s[start:span.End]); i == 0 || i > 0 && isWord {
			source := old.SpanAt(cursor + i)
			cursor += i + size
			at = cmp.Or(source.From, at)
			span.From, span.Copied = at, source.Copied && cursor <= source.End
		}
		if n := len(spans) - 1; n >= 0 && continues(spans[n], span) {
			spans[n].End = span.End
		} else {
			spans = append(spans, span)
		}
		start = span.End
	}
	if spans == nil {
		spans = []text.Span{{End: len(s), From: at}}
	}
	return text.Traced{Text: s, Spans: spans}
}

// nextWord measures the word, or else the one char, that s starts with.
func nextWord(s string) (size int, isWord bool) {
	size = len(s) - len(strings.TrimLeftFunc(s, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }))
	if size > 0 {
		return size, true
	}
	_, size = utf8.DecodeRuneInString(s)
	return size, false
}

func continues(a, b text.Span) bool {
	if a.Copied {
		return b.Copied && b.From == text.Place{File: a.From.File, Offset: a.From.Offset + b.Start - a.Start}
	}
	return !b.Copied
}

// written returns text that stands, folded or escaped perhaps, from an offset of a file on.
func written(s string, at text.Place, offset int) Value {
	v := NewString(s, at)
	if !v.Spans[0].Copied {
		v.Traced = Retrace(s, at.File.Excerpt(offset, len(at.File.Text)), at)
	}
	return v
}
