package table

import (
	"fmt"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// CommentSize is the most that GitHub takes in a pull request comment. It is taken as
// bytes, which is safe however the chars are counted.
const CommentSize = 65_536

// Fit cuts Markdown that this package has formed to the size of a comment, and says what is missing.
func Fit(markdown string) string {
	const forTheNote = 4000
	if len(markdown) <= CommentSize {
		return markdown
	}
	kept, fence := 0, ""
	for line := range strings.Lines(markdown) {
		next := fenceAfter(line, fence)
		if kept+len(line)+len(next) > CommentSize-forTheNote {
			break
		}
		kept, fence = kept+len(line), next
	}
	rest := markdown[kept:]
	note := fmt.Sprintf("**Left out to fit a comment:** the last %s", text.Plural(strings.Count(rest, "\n"), "line"))
	if titles := headings(rest, fence); len(titles) > 0 {
		note += ", with " + text.Head(text.List(titles), forTheNote/5, text.Chars)
	}
	return markdown[:kept] + fence + "\n\n" + note + ". `--format text` and `--format json` have all of it.\n"
}

// fenceAfter returns the fence that is open after a line, given the one that was before it.
func fenceAfter(line, open string) string {
	ticks := line[:len(line)-len(strings.TrimLeft(line, "`"))]
	switch {
	case open == "" && len(ticks) >= 3:
		return ticks
	case ticks == open:
		return ""
	}
	return open
}

func headings(markdown, fence string) (titles []string) {
	for line := range strings.Lines(markdown) {
		if title, ok := strings.CutPrefix(line, "### "); ok && fence == "" {
			titles = append(titles, strings.TrimSpace(title))
		}
		fence = fenceAfter(line, fence)
	}
	return titles
}
