package maximize_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/lint/internal/maximize"
)

func sizes(all ...int) (scores []maximize.Score) {
	for _, size := range all {
		scores = append(scores, maximize.Score{Size: size})
	}
	return scores
}

func TestTheBestSumIsNotTheSumOfTheBests(t *testing.T) {
	p := &maximize.Problem{MaxRows: 100, Work: new(maximize.Work(1000))}
	a, b := p.Variable(2), p.Variable(2)
	require.NoError(t, p.Add([]int{a}, []int{0, 1}, sizes(5, 0)))
	require.NoError(t, p.Add([]int{a, b}, []int{0, 0, 0, 1, 1, 0, 1, 1}, sizes(1, 2, 9, 0)))
	values, score, err := p.Solve()
	require.NoError(t, err)
	assert.Equal(t, []int{1, 0}, values)
	assert.Equal(t, 9, score.Size)
}

func TestTablesThatDisagreeHaveNoSolution(t *testing.T) {
	p := &maximize.Problem{MaxRows: 100, Work: new(maximize.Work(1000))}
	a := p.Variable(2)
	require.NoError(t, p.Add([]int{a}, []int{0}, sizes(1)))
	require.NoError(t, p.Add([]int{a}, []int{1}, sizes(1)))
	_, _, err := p.Solve()
	assert.ErrorIs(t, err, maximize.ErrImpossible)
}
