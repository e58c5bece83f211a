package review

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
)

func TestTheRowsAddUpToTheTotal(t *testing.T) {
	counter, err := tokens.New("o200k_base")
	require.NoError(t, err)
	for _, name := range builder.Builtins() {
		pack, err := builder.Builtin(name)
		require.NoError(t, err)
		budgets, err := OfBudgets(t.Context(), builder.Source{Pack: pack}, "", 1000, lint.Options{Counter: counter})
		require.NoError(t, err)
		for _, worst := range budgets.Budgets {
			var sum row
			for _, r := range worst.rows() {
				if !r.Outside {
					sum.Chars, sum.Tokens, sum.Percent = sum.Chars+r.Chars, sum.Tokens+r.Tokens, sum.Percent+r.Percent
				}
			}
			assert.Equal(t, row{Chars: worst.Total.Chars, Tokens: worst.Total.Tokens, Percent: 100}, sum, worst.ID)
		}
	}
}
