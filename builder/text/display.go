package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Invisible reports whether r draws nothing or steers the display: a control,
// bidi, tag or zero-width character. Tab and newline are ordinary white space.
func Invisible(r rune) bool {
	if r < 0xa0 {
		return unicode.IsControl(r) && r != '\n' && r != '\t'
	}
	return unicode.In(r, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// Joiner reports whether r is one of the invisible characters that scripts and
// emoji need to take their shape.
func Joiner(r rune) bool {
	return r == '\u200c' || r == '\u200d' || r == '\u180e' || r == '\u034f' || unicode.Is(unicode.Variation_Selector, r)
}

// Visible spells out every character that a terminal would obey or hide, and
// keeps lines and tabs.
func Visible(s string) string {
	var out strings.Builder
	out.Grow(len(s))
	for _, r := range s {
		switch {
		case !Invisible(r) || Joiner(r):
			out.WriteRune(r)
		case r < 0x80:
			fmt.Fprintf(&out, `\x%02x`, r)
		default:
			fmt.Fprintf(&out, "<U+%04X>", r)
		}
	}
	return out.String()
}

// Inline is Visible for text that has to stay on one line.
func Inline(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(Visible(s), "\n", `\n`), "\t", " ")
}

// Number writes n with thousands separators.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Signed is Number with a plus sign for growth.
func Signed(n int) string {
	if n > 0 {
		return "+" + Number(n)
	}
	return Number(n)
}

// Plural writes a count and its noun: "1 file", "1,200 files".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// List joins names with commas, and counts those past the first few.
func List(names []string) string {
	const most = 8
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s, and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
