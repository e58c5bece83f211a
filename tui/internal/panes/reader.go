package panes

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
	Top, Cursor int
	// Focused means that the arrows move the cursor, not the section.
	Focused              bool
	ShowCosts, ShowCache bool

	query   string
	Matches Extents
	// Errors and warnings are the findings in the text.
	Errors, Warnings Extents

	width, height int
	breaks        map[int][]int
}

const (
	marginWidth = 2
	costWidth   = 6
	maxMatches  = 10_000
)

func (r *reader) Load(d *document, top, cursor int) {
	r.document, r.breaks, r.Errors, r.Warnings = d, map[int][]int{}, nil, nil
	r.Top, r.Cursor = top, cursor
	r.Search(r.query)
}

func (r *reader) Resize(width, height int) {
	width, height = width-marginWidth, height-1 // less the title
	if r.ShowCosts {
		width -= costWidth
	}
	if r.ShowCache {
		height--
	}
	width = max(1, width)
	if width != r.width {
		r.breaks = map[int][]int{}
	}
	r.width, r.height = width, max(1, height)
}

// row returns the row that holds an offset.
func (r *reader) row(offset int) Extent {
	i := r.lineAt(offset)
	line := r.line(i)
	if r.breaks[i] == nil {
		r.breaks[i] = layout.Breaks(r.text[line.Start:line.End], r.width)
	}
	starts := r.breaks[i]
	n := sort.SearchInts(starts, offset-line.Start+1)
	if n == len(starts) {
		return Extent{line.Start + starts[n-1], line.End}
	}
	return Extent{line.Start + starts[n-1], line.Start + starts[n]}
}

// advance returns the start of the row some rows away, or of the first or last.
func (r *reader) advance(offset, rows int) int {
	switch {
	case rows > len(r.text):
		return r.row(len(r.text)).Start
	case rows < -len(r.text):
		return 0
	}
	row := r.row(offset)
	for ; rows < 0 && row.Start > 0; rows++ {
		row = r.row(row.Start - 1)
	}
	for ; rows > 0 && row.End < len(r.text); rows-- {
		if r.text[row.End] == '\n' {
			row.End++
		}
		row = r.row(row.End)
	}
	return row.Start
}

// scrollTo puts a row at the top, as far as there is text to fill the screen.
func (r *reader) scrollTo(offset int) {
	r.Top = r.advance(r.advance(offset, r.height-1), 1-r.height)
}

// Scroll moves the text, and the cursor with it.
func (r *reader) Scroll(rows int) {
	r.Cursor = r.advance(r.Cursor, rows)
	r.scrollTo(r.advance(r.Top, rows))
	r.Cursor = max(r.Top, min(r.Cursor, r.advance(r.Top, r.height-1)))
}

func (r *reader) moveCursor(rows int) {
	r.Cursor = r.advance(r.Cursor, rows)
	r.Top = max(min(r.Top, r.Cursor), r.advance(r.Cursor, 1-r.height))
}

// Reveal puts the cursor on an offset, and scrolls only if it is out of view.
func (r *reader) Reveal(offset int) {
	r.Cursor = min(offset, len(r.text))
	if start := r.row(r.Cursor).Start; start < r.Top || start > r.advance(r.Top, r.height-1) {
		r.scrollTo(r.advance(start, -r.height/3))
	}
}

// Search finds text in any letter case.
func (r *reader) Search(query string) {
	r.query, r.Matches = query, nil
	if query == "" {
		return // there may be no document yet
	}
	for start, end := range text.Occurrences(r.folded, strings.Map(foldInPlace, query)) {
		if len(r.Matches) == maxMatches {
			break
		}
		r.Matches = append(r.Matches, Extent{start, end})
	}
}

// foldInPlace lowers a letter unless that would change its size in bytes.
func foldInPlace(r rune) rune {
	if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
		return lower
	}
	return r
}
