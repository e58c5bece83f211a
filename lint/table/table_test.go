package table_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/remoteclaw/promptscope/lint/table"
)

func TestColumnsLineUpByDisplayWidth(t *testing.T) {
	tb := table.New("lr", "name", "n")
	tb.Add("日本語", "1")
	tb.Add("a|b\n", "200")
	assert.Equal(t, "name      n\n日本語    1\na|b\\n   200\n", tb.Text(""))
	assert.Equal(t, "| name | n |\n| --- | ---: |\n| 日本語 | 1 |\n| a\\|b\\\\n | 200 |\n", tb.Markdown())
}

func TestTextCannotCloseItsFence(t *testing.T) {
	assert.Equal(t, "`````diff\n````\n`````\n", table.Fence("diff", "````"))
}

func TestSharesNeverFlatter(t *testing.T) {
	assert.Equal(t, "99%", table.Percent(table.Share(5999, 6000)))
	assert.Equal(t, "<1%", table.Percent(0.001))
	assert.Equal(t, "▏", table.Bar(0.001, 10))
	assert.Equal(t, "██▌", table.Bar(0.5, 5))
}
