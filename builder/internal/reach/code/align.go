package code

import (
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

var openingQuote = text.LazyRegexp("^(?:[a-zA-Z]{0,2}(?:\"\"\"|'''|[\"'`])|\\})")

// align traces the value of a string to its literal, which starts at a place. A parser
// gives only the value: escapes are decoded in it, and literals that follow each other
// are joined. It also returns where the literal's text ends.
func align(decoded string, at text.Place) (text.Traced, text.Place) {
	start := at.Offset + len(openingQuote().FindString(at.File.Text[at.Offset:]))
	if decoded == "" {
		return text.Traced{}, at.File.At(start)
	}
	traced, used := value.Retrace(decoded, at.File.Excerpt(start, len(at.File.Text)), at)
	return traced, at.File.At(start + used)
}

// literal makes a Text of the values between its holes.
func literal(at text.Place, values []string, holes ...*Node) *Node {
	n := node(Text, "", holes...)
	for _, decoded := range values {
		var part text.Traced
		part, at = align(decoded, at)
		n.Parts = append(n.Parts, part)
	}
	return n
}
