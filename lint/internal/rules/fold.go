package rules

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A folding writes text the way that a reader takes it in: without invisible
// characters, and with full-width and other compatibility forms made plain.
type folding struct {
	// loose also drops letter case, and makes all dashes and all white space alike.
	loose bool
}

// each calls emit with every rune of the folded text and the range that it came from.
func (f folding) each(s string, emit func(r rune, start, end int)) {
	blank := false
	put := func(r rune, start, end int) {
		wasBlank := blank
		blank = f.loose && unicode.IsSpace(r)
		switch {
		case blank && wasBlank:
			return
		case blank:
			r = ' '
		case f.loose && r >= utf8.RuneSelf && unicode.Is(unicode.Dash, r):
			r = '-'
		case f.loose:
			r = unicode.ToLower(unicode.ToUpper(r))
		}
		emit(r, start, end)
	}
	for start := 0; start < len(s); {
		r, size := utf8.DecodeRuneInString(s[start:])
		switch plain := start+1 == len(s) || s[start+1] < utf8.RuneSelf; {
		case text.Invisible(r):
		case size == 1 && plain:
			put(r, start, start+1)
		default:
			size = max(size, norm.NFKC.NextBoundaryInString(s[start:], true))
			for _, folded := range norm.NFKC.String(s[start : start+size]) {
				if !text.Invisible(folded) {
					put(folded, start, start+size)
				}
			}
		}
		start += size
	}
}

func (f folding) fold(s string) string {
	if plain, ok := f.foldASCII(s); ok {
		return plain
	}
	var out strings.Builder
	out.Grow(len(s))
	f.each(s, func(r rune, _, _ int) { out.WriteRune(r) })
	return out.String()
}

// unfold turns ranges of the folded text, in order and apart, into ranges of s.
func (f folding) unfold(s string, ranges [][]int) {
	offset, next, from := 0, 0, 0
	f.each(s, func(r rune, start, end int) {
		if next < len(ranges) && offset == ranges[next][0] {
			from = start
		}
		offset += utf8.RuneLen(r)
		if next < len(ranges) && offset == ranges[next][1] {
			ranges[next] = []int{from, end}
			next++
		}
	})
}

// foldASCII is fold for the usual text, which needs no look at Unicode's tables.
func (f folding) foldASCII(s string) (string, bool) {
	for i := range len(s) {
		if c := s[i]; c >= 0x7f || c < ' ' && c != '\n' && c != '\t' {
			return "", false
		}
	}
	if !f.loose {
		return s, true
	}
	var out strings.Builder
	out.Grow(len(s))
	for i := range len(s) {
		switch c := s[i]; {
		case 'A' <= c && c <= 'Z':
			out.WriteByte(c + 'a' - 'A')
		case c > ' ':
			out.WriteByte(c)
		case i == 0 || s[i-1] > ' ':
			out.WriteByte(' ')
		}
	}
	return out.String(), true
}
