package rules

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFoldingWritesTextAsItIsRead(t *testing.T) {
	for _, c := range []struct{ written, strict, loose string }{
		{"Old \n Name", "Old \n Name", "old name"},
		{"Ｏｌｄ\u200bName", "OldName", "oldname"},
		{"Old—Name", "Old—Name", "old-name"},
		{"Cafe\u0301 \t ﬁ", "Café \t fi", "café fi"},
	} {
		assert.Equal(t, c.strict, folding{}.fold(c.written))
		assert.Equal(t, c.loose, folding{loose: true}.fold(c.written))
	}
}

func TestUnfoldFindsWhatWasWritten(t *testing.T) {
	const written = "é  Ｏｌ\u200bｄ and OLD."
	f := folding{loose: true}
	folded := f.fold(written)
	first, last := strings.Index(folded, "old"), strings.LastIndex(folded, "old")
	ranges := [][]int{{first, first + 3}, {last, last + 3}}
	f.unfold(written, ranges)
	assert.Equal(t, "Ｏｌ\u200bｄ", written[ranges[0][0]:ranges[0][1]])
	assert.Equal(t, "OLD", written[ranges[1][0]:ranges[1][1]])
}
