package text

import (
	"iter"
	"strings"
)

// A Line is one line of Markdown, without its newline.
type Line struct {
	Start int
	Text  string
	// Fenced is true in a fenced code block, the fences included.
	Fenced bool
}

// End is the offset just behind the line's text.
func (l Line) End() int { return l.Start + len(l.Text) }

// Blank reports whether the line holds only white space.
func (l Line) Blank() bool { return strings.TrimSpace(l.Text) == "" }

// Lines yields the lines of s and tracks code fences, in which a "#" is no
// heading and a "${x}" is no fault.
func Lines(s string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		offset, open := 0, ""
		for raw := range strings.Lines(s) {
			line := Line{Start: offset, Text: strings.TrimSuffix(raw, "\n"), Fenced: open != ""}
			fence, info := cutFence(line.Text)
			switch {
			case open == "" && fence != "":
				open, line.Fenced = fence, true
			case open != "" && info == "" && strings.HasPrefix(fence, open):
				open = ""
			}
			if !yield(line) {
				return
			}
			offset += len(raw)
		}
	}
}

// Paragraphs yields the byte range of each run of lines that are not blank. A
// blank line in a code block ends no paragraph.
func Paragraphs(s string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start, end := -1, 0
		for line := range Lines(s) {
			switch {
			case !line.Blank():
				if start < 0 {
					start = line.Start
				}
				end = line.End()
			case start >= 0 && !line.Fenced:
				if !yield(start, end) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(start, end)
		}
	}
}

func cutFence(line string) (fence, info string) {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	info = strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return "", "" // a code span, such as ```x```
	}
	return line[:len(line)-len(info)], info
}
