package panes

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/remoteclaw/promptscope/builder"
)

// reading shows a text in so many columns and rows of its own.
func reading(text string, columns, rows int) *reader {
	r := &reader{}
	r.Load(newDocument(&builder.Prompt{Text: text}), 0, 0)
	r.Resize(columns+marginWidth, rows+1)
	return r
}

const tenLines = "0\n1\n2\n3\n4\n5\n6\n7\n8\n9"

// topAndCursor returns the chars at those two places.
func topAndCursor(r *reader) string { return r.text[r.Top:r.Top+1] + r.text[r.Cursor:r.Cursor+1] }

func TestScrollingStopsWithAFullScreen(t *testing.T) {
	r := reading(tenLines, 10, 4)
	r.Scroll(2)
	assert.Equal(t, "22", topAndCursor(r))
	r.Scroll(100)
	assert.Equal(t, "69", topAndCursor(r))
	r.Scroll(-100)
	assert.Equal(t, "00", topAndCursor(r))
}

func TestTheTextMovesOnlyOnceTheCursorLeavesTheScreen(t *testing.T) {
	r := reading(tenLines, 10, 4)
	r.moveCursor(3)
	assert.Equal(t, "03", topAndCursor(r))
	r.moveCursor(1)
	assert.Equal(t, "14", topAndCursor(r))
	r.Reveal(strings.Index(tenLines, "4"))
	assert.Equal(t, "14", topAndCursor(r))
	r.Reveal(strings.Index(tenLines, "6"))
	assert.Equal(t, "56", topAndCursor(r))
}

func TestALongLineIsWrappedAnewForEachWidth(t *testing.T) {
	r := reading("aaaa bbbb cccc\nd", 6, 2)
	assert.Equal(t, len("aaaa "), r.advance(0, 1))
	r.Resize(40, 3)
	assert.Equal(t, len("aaaa bbbb cccc\n"), r.advance(0, 1))
}

func TestASearchIgnoresCaseAndKeepsOffsets(t *testing.T) {
	r := reading("İ Été, été", 40, 4) // the first letter is shorter in lower case
	r.Search("ÉTÉ")
	assert.Equal(t, Extents{{3, 8}, {10, 15}}, r.Matches)
	assert.True(t, r.Matches.hold(7))
	assert.False(t, r.Matches.hold(8))
	r.Search("")
	assert.Empty(t, r.Matches)
}

func TestASearchMarksTheFirstTenThousandMatches(t *testing.T) {
	r := reading(strings.Repeat("a\n", 10_001), 40, 4)
	r.Search("a")
	assert.Len(t, r.Matches, 10_000)
}
