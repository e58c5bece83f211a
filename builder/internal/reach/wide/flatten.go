package wide

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
)

// flatten writes code so that the value of each of its strings stands in it, without parsing it:
// escapes are decoded, and literals that follow each other are joined.
// Unless all are wanted, an escape gives nothing if it is for a control char other than a blank, or in a regular expression.
func flatten(written string, allEscapes bool) string {
	var out strings.Builder
	out.Grow(len(written))
	for whole := written; ; {
		i := strings.IndexAny(written, "\\\"'`")
		if i < 0 {
			out.WriteString(written)
			return out.String()
		}
		out.WriteString(written[:i])
		written = written[i:]
		value, size := written[:1], 1
		if written[0] == '\\' {
			value, size = unescape(written)
			if !allEscapes && (isControl(value) || len(value) > 1 && endsInPattern(whole[:len(whole)-len(written)])) {
				value = ""
			}
		} else if seam := seamAt(written); seam > 0 {
			value, size = "", seam
		}
		out.WriteString(value)
		written = written[size:]
	}
}

func isControl(value string) bool {
	r, _ := utf8.DecodeRuneInString(value)
	return unicode.IsControl(r) && r != '\n' && r != '\t'
}

// endsInPattern reports whether code stops inside a literal such as /[…]/ or /^…/. Those often strip hidden
// chars, and a large file would be parsed only to learn that they are in no string.
func endsInPattern(before string) bool {
	const farthest = 200
	before = before[max(0, len(before)-farthest):]
	word := before[strings.LastIndexAny(before, " \t\n"+quotes)+1:]
	return strings.Contains(word, "/[") || strings.Contains(word, "/^")
}

const quotes = "\"'`"

// seamAt measures what stands from a closing quote to the text of the next literal, if the two are joined.
func seamAt(s string) int {
	rest := strings.TrimLeft(s, quotes)
	for before := len(s); len(rest) < before; {
		before, rest = len(rest), strings.TrimLeft(rest, " \t\r\n+()")
		switch {
		case strings.HasPrefix(rest, "\\\n"):
			rest = rest[1:]
		case strings.HasPrefix(rest, "# "), strings.HasPrefix(rest, "//"):
			_, rest, _ = strings.Cut(rest, "\n")
		case strings.HasPrefix(rest, "/* "):
			_, rest, _ = strings.Cut(rest, "*/")
		}
	}
	opening := strings.TrimLeft(rest, "fFrRuU")
	inside := strings.TrimLeft(opening, quotes)
	if len(inside) == len(opening) {
		return 0
	}
	return len(s) - len(inside)
}

var longEscape = text.LazyRegexp(`^\\(?:u([dD][89abAB]\w\w)\\u(\w{4})|u\{(\w+)\}|([0-7]{1,3}))`)

// unescape returns the value of the escape that s starts with, and its size.
func unescape(s string) (value string, size int) {
	number := func(digits string, base int) rune {
		n, _ := strconv.ParseInt(digits, base, 32) // what is no number is in no string
		return rune(n)
	}
	if r, isWide, rest, err := strconv.UnquoteChar(s, 0); err == nil && (isWide || r < utf8.RuneSelf) {
		return string(r), len(s) - len(rest)
	} else if err == nil {
		return highBytes(s)
	}
	switch m := longEscape().FindStringSubmatch(s[:min(len(s), 100)]); {
	case m == nil && strings.HasPrefix(s, "\\\n"):
		return "", 2
	case m == nil:
		return s[1:min(2, len(s))], min(2, len(s))
	case m[1] != "":
		return string(utf16.DecodeRune(number(m[1], 16), number(m[2], 16))), len(m[0])
	case m[3] != "":
		return string(number(m[3], 16)), len(m[0])
	default:
		return string(number(m[4], 8)), len(m[0])
	}
}

// highBytes reads escapes such as \xe9, which are chars in Python and JavaScript, and bytes of UTF-8 in Go.
func highBytes(s string) (value string, size int) {
	const width = len(`\xe9`)
	var bytes []byte
	for rest := s; len(bytes) < utf8.UTFMax && strings.HasPrefix(rest, `\`); {
		r, _, after, err := strconv.UnquoteChar(rest, 0)
		if err != nil || len(rest)-len(after) != width {
			break
		}
		bytes, rest = append(bytes, byte(r)), after
	}
	if r, count := utf8.DecodeRune(bytes); r != utf8.RuneError {
		return string(r), count * width
	}
	return string(rune(bytes[0])), width
}
