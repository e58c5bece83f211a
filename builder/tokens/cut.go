package tokens

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// isCut reports whether no token of either encoding can span the gap between
// two characters, whatever surrounds them. Counts add up across such a gap.
func isCut(before, after rune) bool {
	switch {
	case before == '\n':
		// o200k_base lets punctuation swallow the newlines and slashes behind it.
		return after != '/' && !unicode.IsSpace(after)
	case after == ' ':
		return !unicode.IsSpace(before)
	case after == '\n':
		return unicode.IsLetter(before) || unicode.IsNumber(before)
	}
	return false
}

// firstCut returns the offset of the first cut inside s, or len(s).
func firstCut(s string) int {
	before := ' '
	for i, r := range s {
		if isCut(before, r) {
			return i
		}
		before = r
	}
	return len(s)
}

// Ends finds the two ends of a paragraph whose tokens depend on its neighbours,
// given that it follows a newline or starts the text. Whatever is around it,
//
//	Count(before + s + after) == Count(before + s[:head]) + Count(s[head:tail]) + Count(s[tail:] + after)
//
// If all of s depends on its neighbours, ok is false.
func Ends(s string) (head, tail int, ok bool) {
	if first, _ := utf8.DecodeRuneInString(s); !isCut('\n', first) {
		head = firstCut(s)
	}
	if head == len(s) {
		return 0, 0, false
	}
	after, size := utf8.DecodeLastRuneInString(s)
	for tail = len(s) - size; tail > head; tail -= size {
		var before rune
		before, size = utf8.DecodeLastRuneInString(s[:tail])
		if isCut(before, after) {
			break
		}
		after = before
	}
	return head, tail, true
}

// words yields the parts of s between its cuts.
func words(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for s != "" {
			cut := firstCut(s)
			if !yield(s[:cut]) {
				return
			}
			s = s[cut:]
		}
	}
}
