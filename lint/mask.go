package lint

import "github.com/remoteclaw/promptscope/builder/text"

// Mask replaces every secret that it finds in s, and each of the known ones, with
// asterisks. Byte offsets and lines stay as they are.
func Mask(s string, known ...string) string {
	masked := []byte(s)
	hide := func(start, end int) {
		for i := start; i < end; i++ {
			if masked[i] != '\n' {
				masked[i] = '*'
			}
		}
	}
	for _, found := range findSecrets(s) {
		hide(found.start, found.end)
	}
	for _, word := range known {
		for start, end := range text.Occurrences(s, word) {
			hide(start, end)
		}
	}
	return string(masked)
}
