package secrets

import (
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Mask replaces every secret that it finds in s, any telling part of one of the environment's, and each
// of the known ones in any of its escaped forms, with asterisks. Byte offsets and lines stay as they are.
func Mask(s string, known ...string) string {
	masked := []byte(s)
	for i, isSecret := range hidden(s, known) {
		if isSecret && masked[i] != '\n' {
			masked[i] = '*'
		}
	}
	return string(masked)
}

// Split returns what stands before, between and after the secrets that Mask would hide.
// It is for promptscope's own packages.
func Split(s string, known ...string) (parts []string) {
	start := 0
	for i, isSecret := range hidden(s, known) {
		if isSecret && (i > start || i == 0) {
			parts = append(parts, s[start:i])
		}
		if isSecret {
			start = i + 1
		}
	}
	return append(parts, s[start:])
}

// Quotable returns the longest part of s that has no secret, by which a stored file can name s.
// It is for promptscope's own packages.
func Quotable(s string, known ...string) string {
	return strings.TrimSpace(slices.MaxFunc(Split(s, known...), func(a, b string) int { return len(a) - len(b) }))
}

// Around returns the secrets on the line where a text is written, since the label that
// gives one away may stand outside the text. It is for promptscope's own packages.
func Around(t text.Traced) (known []string) {
	const before, after = 100, 400
	at := t.SpanAt(0).From
	if at.File == nil {
		return nil
	}
	start, end := at.LineBounds()
	line := at.File.Text[max(start, at.Offset-before):min(end, at.Offset+len(t.Text)+after)]
	for _, found := range Find(line) {
		known = append(known, line[found.Start:found.End])
	}
	return known
}

// hidden tells for each byte of s whether it is part of a secret.
func hidden(s string, known []string) []bool {
	isSecret := make([]bool, len(s))
	hide := func(start, end int) {
		for start > 0 && !utf8.RuneStart(s[start]) {
			start--
		}
		for i := start; i < end || i < len(s) && !utf8.RuneStart(s[i]); i++ {
			isSecret[i] = true
		}
	}
	for _, found := range Find(s) {
		hide(found.Start, found.End)
	}
	currentEnvironment().pieces(s, hide)
	for _, secret := range known {
		for _, form := range escapedForms(secret) {
			for start, end := range text.Occurrences(s, form) {
				hide(start, end)
			}
		}
	}
	return isSecret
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
