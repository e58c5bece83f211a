package text

import (
	"strings"
)

// A Tag opens or closes an XML-style block, such as <rules>.
type Tag struct {
	Start, End int
	Name       string
	Closes     bool
	// StartsLine and EndsLine mean that only blanks stand before it, or after it, on its line.
	StartsLine, EndsLine bool
}

var tagPattern = LazyRegexp(`^<(/?)(\pL[\pL\pN_.:-]{0,63})(?:=[\w.-]+)?(?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[\w.-]+))*\s*>`)

// Tags returns the tags that are in no fence or code span, in order. Those in an
// indented block count, because people indent nested blocks.
func (m *Markdown) Tags() (tags []Tag) {
	const longest = 500
	s, code := m.source, m.code
	for start := range Occurrences(s, "<") {
		for len(code) > 0 && code[0].end <= start {
			code = code[1:]
		}
		if len(code) > 0 && code[0].start <= start && !code[0].indented {
			continue
		}
		window := s[start:min(len(s), start+longest)]
		if end := strings.IndexAny(window[1:], "<>"); end < 0 || window[end+1] == '<' {
			continue
		}
		match := tagPattern().FindStringSubmatch(window)
		if match == nil {
			continue
		}
		end := start + len(match[0])
		before, after := strings.TrimRight(s[:start], " \t"), strings.TrimLeft(s[end:], " \t")
		tags = append(tags, Tag{
			Start: start, End: end, Name: match[2], Closes: match[1] != "",
			StartsLine: before == "" || strings.HasSuffix(before, "\n"), EndsLine: after == "" || after[0] == '\n',
		})
	}
	return tags
}
