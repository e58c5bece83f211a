package table_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/remoteclaw/promptscope/lint/table"
)

func TestFitClosesTheFenceAndNamesWhatIsLeftOut(t *testing.T) {
	assert.Equal(t, "small\n", table.Fit("small\n"))
	for _, diff := range []string{strings.Repeat("+日本語 ```\n### no heading\n", 9000), strings.Repeat("x", 70_000) + "```"} {
		fitted := table.Fit("### One\n\n" + table.Fence("diff", diff) + "\n### Two\n\nText.\n")
		assert.LessOrEqual(t, len(fitted), table.CommentSize)
		assert.Regexp(t, "\n````\n\n\\*\\*Left out to fit a comment:\\*\\* the last [\\d,]+ lines, with Two\\.", fitted)
	}
}
