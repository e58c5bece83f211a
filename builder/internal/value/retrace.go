package value

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Retrace returns s, which is a decoding or a rewriting of how old starts, with all that has survived traced to
// where it is written. The rest is traced to what it replaces, or else to at. End is how much of old it has used.
func Retrace(s string, old text.Traced, at text.Place) (traced text.Traced, end int) {
	var spans []text.Span
	for done := 0; done < len(s); {
		size, used, isCopy := nextPiece(s[done:], old.Text[end:])
		source := old.SpanAt(end)
		if isCopy && source.End > end {
			size = min(size, source.End-end)
			used = size
		}
		at = cmp.Or(source.From, at)
		if span := (text.Span{Start: done, End: done + size, From: at, Copied: isCopy && source.Copied}); size > 0 {
			spans = appendSpan(spans, span)
		}
		done, end = done+size, end+used
	}
	if spans == nil {
		spans = []text.Span{{From: at}}
	}
	return text.Traced{Text: s, Spans: spans}, end
}

func appendSpan(spans []text.Span, span text.Span) []text.Span {
	const joined = 32 // text that is all escapes would take a span a char
	last := len(spans) - 1
	if last < 0 || span.Copied || spans[last].Copied || span.End-spans[last].Start >= joined {
		return append(spans, span)
	}
	spans[last].End = span.End
	return spans
}

var escape = text.LazyRegexp(
	`^\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|u\{\w+\}|N\{[^}]+\}|u\w{4}|U\w{8}|x\w\w|[0-7]{1,3}|(?s:.))`)

// nextPiece measures the first piece of s, and what stands for it in its source. One of them may be empty.
func nextPiece(s, source string) (size, used int, isCopy bool) {
	first, size := utf8.DecodeRuneInString(s)
	written, width := utf8.DecodeRuneInString(source)
	same := sharedStart(s, source)
	switch escaped := escapeAt(s, source); {
	case escaped == "\\\n" && same == 0:
		return 0, len(escaped), false
	case escaped != "":
		return size, len(escaped), false
	case same > 0:
		return same, same, true
	case unicode.IsSpace(written) && unicode.IsSpace(first), strings.EqualFold(s[:size], source[:width]):
		return size, width, false
	case unicode.IsSpace(written):
		return 0, width, false
	}
	if skipped := findAgain(s, source); skipped > 0 {
		return 0, skipped, false
	}
	return max(size, len(s)-len(strings.TrimLeftFunc(s, isLetter))), 0, false
}

// escapeAt returns the escape that the source starts with, unless s has it undecoded, as a raw string does.
func escapeAt(s, source string) string {
	const longest = 100
	if !strings.HasPrefix(source, `\`) {
		return ""
	}
	s, source = head(s, longest), head(source, longest)
	backslashes := func(s string) int { return len(s) - len(strings.TrimLeft(s, `\`)) }
	escaped := escape().FindString(source)
	if strings.HasPrefix(s, escaped) && backslashes(s) >= backslashes(source) {
		return ""
	}
	return escaped
}

func head(s string, size int) string { return s[:min(len(s), size)] }

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// sharedStart counts the bytes of whole chars that both start with, up to an escape.
func sharedStart(s, source string) int {
	n := 0
	for n < min(len(s), len(source)) && s[n] == source[n] && (n == 0 || source[n] != '\\') {
		n++
	}
	for n > 0 && n < len(s) && !utf8.RuneStart(s[n]) {
		n--
	}
	return n
}

// findAgain looks a little ahead for how s goes on: past a quote, a hole, a comment or what was removed.
// It takes a whole word at least, since less is found anywhere.
func findAgain(s, source string) int {
	key := head(s, 24)
	if end := strings.IndexAny(key, "\n\t\\\"'`{}"); end >= 0 {
		key = key[:end]
	}
	fromWord := strings.TrimLeftFunc(key, func(r rune) bool { return !isLetter(r) })
	isInWord := func(r rune) bool { return isLetter(r) && !unicode.Is(unicode.Han, r) }
	least := len(key) - len(strings.TrimLeftFunc(fromWord, isInWord))
	for size := len(key); size > 0; size = max(size/2, least) {
		if i := strings.Index(head(source, 1000), key[:size]); i > 0 && sharedStart(s, source[i:]) > 0 {
			return i
		}
		if size == least {
			break
		}
	}
	return 0
}

// written returns text that stands, folded or escaped perhaps, from an offset of a file on.
func written(s string, at text.Place, offset int) Value {
	v := NewString(s, at)
	if !v.Spans[0].Copied {
		v.Traced, _ = Retrace(s, at.File.Excerpt(offset, len(at.File.Text)), at)
	}
	return v
}
