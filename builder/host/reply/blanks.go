package reply

import (
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/text"
)

// blank is the class of what the host's language takes for white space.
const blank = `[\s\v\p{Z}\x{feff}]`

func isBlank(r rune) bool { return unicode.IsSpace(r) && r != 0x85 || r == 0xfeff }

func trim(s string) string { return strings.TrimFunc(s, isBlank) }

func oneLine(s string) string { return strings.Join(strings.FieldsFunc(s, isBlank), " ") }

var (
	spaceRun      = text.LazyRegexp(`[ \t]+`)
	spacesAtEnd   = text.LazyRegexp(`[ \t]+\n`)
	severalSpaces = text.LazyRegexp(`[ \t]{2,}`)
	blankLines    = text.LazyRegexp(`\n{2,}`)
	indentedLine  = text.LazyRegexp(`\n(?:  |\t)[ \t]*\S`)
	finalTag      = text.LazyRegexp(`(?i)<` + blank + `*/?` + blank + `*final` + blank + `*>`)
)

// squeezed leaves single spaces, and none at either end of a line.
func squeezed(s string) string {
	lines := strings.Split(spaceRun().ReplaceAllString(s, " "), "\n")
	for i, line := range lines {
		lines[i] = strings.Trim(line, " ")
	}
	return trim(strings.Join(lines, "\n"))
}

// tidy removes <final> tags, and each paragraph that repeats the one before it.
func (v *Verdict) tidy(rest string) string {
	if finalTag().MatchString(rest) {
		v.warn("<final> tags are removed")
		rest = finalTag().ReplaceAllString(rest, "")
	}
	paragraphs := blankLines().Split(trim(rest), -1)
	var kept []string
	previous := ""
	for _, paragraph := range paragraphs {
		if words := oneLine(paragraph); words != previous || words == "" {
			kept, previous = append(kept, trim(paragraph)), words
		}
	}
	if len(kept) == len(paragraphs) {
		return rest
	}
	v.warn("a paragraph that repeats the one before it is removed")
	return strings.Join(kept, "\n\n")
}
