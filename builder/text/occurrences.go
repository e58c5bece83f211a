package text

import (
	"iter"
	"strings"
)

// Occurrences yields the byte range of each place where s holds word, without
// overlaps. An empty word occurs nowhere.
func Occurrences(s, word string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for end := 0; word != ""; {
			i := strings.Index(s[end:], word)
			if i < 0 {
				return
			}
			end += i + len(word)
			if !yield(end-len(word), end) {
				return
			}
		}
	}
}
