package secrets

import (
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Mask replaces every secret that it finds in s, and each of the known ones in any
// of its escaped forms, with asterisks. Byte offsets and lines stay as they are.
func Mask(s string, known ...string) string {
	masked := []byte(s)
	hide := func(start, end int) {
		for i := start; i < end; i++ {
			if masked[i] != '\n' {
				masked[i] = '*'
			}
		}
	}
	for _, found := range Find(s) {
		hide(found.Start, found.End)
	}
	for _, secret := range known {
		for _, form := range escapedForms(secret) {
			for start, end := range text.Occurrences(s, form) {
				hide(start, end)
			}
		}
	}
	return string(masked)
}

// escapedForms returns a text as JSON, a URL, HTML or a shell may write it, the longest first.
func escapedForms(s string) []string {
	if !strings.ContainsFunc(s, func(r rune) bool {
		return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
	}) {
		return []string{s}
	}
	inner := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	htmlSafe, _ := json.Marshal(s) // a string always encodes
	plain := strings.NewReplacer(`\u003c`, "<", `\u003e`, ">", `\u0026`, "&").Replace(inner(string(htmlSafe)))
	var ascii strings.Builder
	for _, unit := range utf16.Encode([]rune(plain)) {
		if unit < utf8.RuneSelf {
			ascii.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&ascii, `\u%04x`, unit)
		}
	}
	return []string{
		inner(strconv.Quote(plain)), inner(string(htmlSafe)), ascii.String(), plain, inner(strconv.Quote(s)), url.QueryEscape(s), url.PathEscape(s),
		html.EscapeString(s), strings.ReplaceAll(s, "'", `'\''`), strings.ReplaceAll(s, "'", "''"), strings.ReplaceAll(s, `\`, `\\`), text.Inline(s), s,
	}
}
