package lanes_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/remoteclaw/promptscope/builder/lanes"
)

func TestEachDoesEveryJobOnce(t *testing.T) {
	done := make([]int, 5)
	lanes.Each(len(done), func(i int) { done[i] += i + 1 })
	assert.Equal(t, []int{1, 2, 3, 4, 5}, done)
}

func TestTryReturnsTheErrorOfTheEarliestJobThoughItFailsLast(t *testing.T) {
	earliest, secondFailed := errors.New("first"), make(chan struct{})
	err := lanes.Try(t.Context(), 2, func(_ context.Context, i int) error {
		if i == 0 {
			<-secondFailed
			return earliest
		}
		defer close(secondFailed)
		return errors.New("second")
	})
	assert.ErrorIs(t, err, earliest)
}
