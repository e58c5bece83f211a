package tui

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// A reader is a position in a document. It wraps only the lines that it visits,
// and knows rows by the byte offset at which they start.
type reader struct {
	*document
	top, cursor int
	// focused means that the arrows move the cursor, not the section.
	focused              bool
	showCosts, showCache bool

	query   string
	matches extents
	// errors and warnings are the findings in the text.
	errors, warnings extents

	width, height int
	breaks        map[int][]int
}

const (
	marginWidth = 2
	costWidth   = 6
	maxMatches  = 10_000
)

func (r *reader) load(d *document, top, cursor int) {
	r.document, r.breaks, r.errors, r.warnings = d, map[int][]int{}, nil, nil
	r.top, r.cursor = top, cursor
	r.search(r.query)
}

func (r *reader) resize(area region) {
	width, height := area.width-marginWidth, area.height-1 // less the title
	if r.showCosts {
		width -= costWidth
	}
	if r.showCache {
		height--
	}
	width = max(1, width)
	if width != r.width {
		r.breaks = map[int][]int{}
	}
	r.width, r.height = width, max(1, height)
}

// row returns the row that holds an offset.
func (r *reader) row(offset int) extent {
	i := r.lineAt(offset)
	line := r.line(i)
	if r.breaks[i] == nil {
		r.breaks[i] = layout.Breaks(r.text[line.start:line.end], r.width)
	}
	starts := r.breaks[i]
	n := sort.SearchInts(starts, offset-line.start+1)
	if n == len(starts) {
		return extent{line.start + starts[n-1], line.end}
	}
	return extent{line.start + starts[n-1], line.start + starts[n]}
}

// advance returns the start of the row some rows away, or of the first or last.
func (r *reader) advance(offset, rows int) int {
	switch {
	case rows > len(r.text):
		return r.row(len(r.text)).start
	case rows < -len(r.text):
		return 0
	}
	row := r.row(offset)
	for ; rows < 0 && row.start > 0; rows++ {
		row = r.row(row.start - 1)
	}
	for ; rows > 0 && row.end < len(r.text); rows-- {
		if r.text[row.end] == '\n' {
			row.end++
		}
		row = r.row(row.end)
	}
	return row.start
}

// scrollTo puts a row at the top, as far as there is text to fill the screen.
func (r *reader) scrollTo(offset int) {
	r.top = r.advance(r.advance(offset, r.height-1), 1-r.height)
}

// scroll moves the text, and the cursor with it.
func (r *reader) scroll(rows int) {
	r.cursor = r.advance(r.cursor, rows)
	r.scrollTo(r.advance(r.top, rows))
	r.cursor = max(r.top, min(r.cursor, r.advance(r.top, r.height-1)))
}

func (r *reader) moveCursor(rows int) {
	r.cursor = r.advance(r.cursor, rows)
	r.top = max(min(r.top, r.cursor), r.advance(r.cursor, 1-r.height))
}

// reveal puts the cursor on an offset, and scrolls only if it is out of view.
func (r *reader) reveal(offset int) {
	r.cursor = min(offset, len(r.text))
	if start := r.row(r.cursor).start; start < r.top || start > r.advance(r.top, r.height-1) {
		r.scrollTo(r.advance(start, -r.height/3))
	}
}

// search finds text in any letter case.
func (r *reader) search(query string) {
	r.query, r.matches = query, nil
	if query == "" {
		return // there may be no document yet
	}
	for start, end := range text.Occurrences(r.folded, strings.Map(foldInPlace, query)) {
		if len(r.matches) == maxMatches {
			break
		}
		r.matches = append(r.matches, extent{start, end})
	}
}

// foldInPlace lowers a letter unless that would change its size in bytes.
func foldInPlace(r rune) rune {
	if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
		return lower
	}
	return r
}
