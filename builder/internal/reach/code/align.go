package code

import (
	"strings"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
)

var (
	openingQuote = text.LazyRegexp("^(?:[a-zA-Z]{0,2}(?:\"\"\"|'''|[\"'`])|\\})")
	escape       = text.LazyRegexp(`^\\(?:u[dD][89abAB]..\\u....|u\{\w+\}|N\{[^}]+\}|u\w{4}|U\w{8}|x\w\w|[0-7]{1,3}|(?s:.))`)
)

// align traces the value of a string to its literal, which starts at a place. A parser
// gives only the value: escapes are decoded in it, and literals that follow each other
// are joined. It also returns where the literal's text ends.
func align(value string, at text.Place) (text.Traced, text.Place) {
	source := at.File.Text
	cursor := at.Offset + len(openingQuote().FindString(source[at.Offset:]))
	var w text.Writer
	for rest := value; rest != ""; {
		_, size := utf8.DecodeRuneInString(rest)
		written := escape().FindString(source[cursor:min(len(source), cursor+100)])
		switch same := sharedStart(rest, source[cursor:]); {
		case written == "\\\n" && same == 0:
			cursor, size = cursor+len(written), 0
		case written != "" && !strings.HasPrefix(rest, written):
			w.AddFrom(rest[:size], at.File.At(cursor))
			cursor += len(written)
		case same > 0:
			w.Add(at.File.Excerpt(cursor, cursor+same))
			cursor, size = cursor+same, same
		default:
			if skipped := findAgain(rest, source[cursor:]); skipped > 0 {
				cursor, size = cursor+skipped, 0
			} else {
				w.AddFrom(rest[:size], at.File.At(cursor))
			}
		}
		rest = rest[size:]
	}
	return w.Traced(), at.File.At(cursor)
}

// sharedStart counts the bytes of whole chars that both start with, up to an escape.
func sharedStart(value, source string) int {
	n := 0
	for n < min(len(value), len(source)) && value[n] == source[n] && (n == 0 || source[n] != '\\') {
		n++
	}
	for n > 0 && n < len(value) && !utf8.RuneStart(value[n]) {
		n--
	}
	return n
}

// findAgain looks a little ahead for how the value goes on: past a quote, a hole or a comment.
func findAgain(value, source string) int {
	ahead := source[:min(len(source), 1000)]
	key := value[:min(len(value), 24)]
	if end := strings.IndexAny(key, "\n\t\\\"'`{}"); end >= 0 {
		key = key[:end]
	}
	for ; key != ""; key = key[:len(key)/2] {
		if i := strings.Index(ahead, key); i > 0 && sharedStart(value, source[i:]) > 0 {
			return i
		}
	}
	return 0
}

// literal makes a Text of the values between its holes.
func literal(at text.Place, values []string, holes ...*Node) *Node {
	n := node(Text, "", holes...)
	for _, value := range values {
		var part text.Traced
		part, at = align(value, at)
		n.Parts = append(n.Parts, part)
	}
	return n
}
