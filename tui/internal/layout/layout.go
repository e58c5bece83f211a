// Package layout fits text to the cells of a terminal.
package layout

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"

	"github.com/remoteclaw/promptscope/builder/text"
)

const tab = "    "

// Show is a part of a line as it is drawn: nothing in it steers the terminal.
func Show(s string) string { return strings.ReplaceAll(text.Visible(s), "\t", tab) }

// Breaks wraps one line of raw text, at spaces where it can. It returns the offset
// at which each row starts.
func Breaks(line string, width int) []int {
	starts := []int{0}
	used, afterSpace, usedAtSpace := 0, 0, 0
	for at := 0; at < len(line); {
		size, cells := next(line[at:])
		// A space may hang over the edge, where it is clipped.
		hangs := line[at] == ' ' && used == width
		if start := starts[len(starts)-1]; used+cells > width && at > start && !hangs {
			if afterSpace <= start || used-usedAtSpace+cells > width {
				afterSpace, usedAtSpace = at, used
			}
			starts, used = append(starts, afterSpace), used-usedAtSpace
		}
		// Wide scripts have no spaces, and break between any two characters.
		used += cells
		if line[at] == ' ' || cells == 2 && size == 3 {
			afterSpace, usedAtSpace = at+size, used
		}
		at += size
	}
	return starts
}

// next measures the first character of s. Terminals disagree about joined emoji
// and some Thai vowels, so it takes the widest reading: a short row beats a torn one.
func next(s string) (size, cells int) {
	if s[0] >= ' ' && s[0] < 0x7f && (len(s) == 1 || s[1] < utf8.RuneSelf) {
		return 1, 1
	}
	cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(s, -1)
	shown := Show(cluster)
	for _, r := range shown {
		cells += uniseg.StringWidth(string(r))
	}
	return len(cluster), max(cells, ansi.StringWidth(shown))
}

// Wrap returns raw text as rows that are safe to draw.
func Wrap(s string, width int) []string {
	var rows []string
	for line := range strings.SplitSeq(s, "\n") {
		starts := append(Breaks(line, width), len(line))
		for i := range len(starts) - 1 {
			rows = append(rows, strings.TrimRight(Show(line[starts[i]:starts[i+1]]), " "))
		}
	}
	return rows
}

// Clip cuts styled text to a width, and marks the cut.
func Clip(s string, width int) string { return ansi.Truncate(s, max(0, width), "…") }

// Fit clips or pads styled text to exactly a width.
func Fit(s string, width int) string {
	s = Clip(s, width)
	return s + strings.Repeat(" ", max(0, width-ansi.StringWidth(s)))
}

// Right pads styled text on the left.
func Right(s string, width int) string {
	return strings.Repeat(" ", max(0, width-ansi.StringWidth(s))) + s
}

// Spread puts two texts at the two ends of a row; the left one gives way.
func Spread(left, right string, width int) string {
	return Fit(left, width-ansi.StringWidth(right)-1) + " " + right
}

// Rows pads or cuts rows to exactly a height.
func Rows(rows []string, height int) []string {
	height = max(0, height)
	return append(rows[:min(len(rows), height):min(len(rows), height)], make([]string, max(0, height-len(rows)))...)
}

// Beside joins two columns row by row.
func Beside(left []string, width int, divider string, right []string) []string {
	height := max(len(left), len(right))
	left, right = Rows(left, height), Rows(right, height)
	rows := make([]string, height)
	for i := range rows {
		rows[i] = Fit(left[i], width) + divider + right[i]
	}
	return rows
}

// Window returns the part of a list to show so that the chosen item is in view.
func Window(count, chosen, height int) (from, to int) {
	height = max(0, min(height, count))
	from = max(0, min(chosen-height/2, count-height))
	return from, from + height
}

// Clamp keeps an index inside a list.
func Clamp(i, count int) int { return max(0, min(i, count-1)) }
