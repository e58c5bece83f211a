package text

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Chars counts Unicode code points, as wc -m does.
func Chars(s string) int { return utf8.RuneCountInString(s) }

// UTF16 counts UTF-16 code units, as JavaScript's length does.
func UTF16(s string) int {
	units := 0
	for _, r := range s {
		units += utf16.RuneLen(r)
	}
	return units
}

// Head returns the longest start of s whose size is at most limit, and that
// does not end inside a character as a reader sees it (a grapheme cluster).
func Head(s string, limit int, size func(string) int) string {
	rest, state := s, -1
	for rest != "" {
		cluster, after, _, next := uniseg.FirstGraphemeClusterInString(rest, state)
		limit -= size(cluster)
		if limit < 0 {
			break
		}
		rest, state = after, next
	}
	return s[:len(s)-len(rest)]
}
