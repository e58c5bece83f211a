package sweep

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// A randomBuilder has branches that each need one to three options, and add or remove text.
type randomBuilder struct {
	options  []int
	branches []randomBranch
}

type randomBranch struct {
	needs map[int]int
	size  int
}

func newRandomBuilder(rng *rand.Rand) (b randomBuilder) {
	for range 9 + rng.IntN(6) {
		b.options = append(b.options, 2+rng.IntN(8)/7)
	}
	for range 2 * len(b.options) {
		branch := randomBranch{map[int]int{}, rng.IntN(60) - 15}
		for range 1 + rng.IntN(3) {
			toggle := rng.IntN(len(b.options))
			branch.needs[toggle] = rng.IntN(b.options[toggle])
		}
		b.branches = append(b.branches, branch)
	}
	return b
}

func (b randomBuilder) size(at func(toggle int) int) int {
	size := 500
	for _, branch := range b.branches {
		taken := true
		for toggle, option := range branch.needs {
			taken = taken && at(toggle) == option
		}
		if taken {
			size += branch.size
		}
	}
	return size
}

func (b randomBuilder) Run(_ context.Context, encoded []byte) (*text.File, error) {
	var params map[string]int
	err := json.Unmarshal(encoded, &params)
	return &text.File{Name: "<random>", Text: strings.Repeat("x", b.size(func(toggle int) int { return params[fmt.Sprint("p", toggle)] }))}, err
}

func (b randomBuilder) source(t *testing.T, runs int) builder.Source {
	manifest := fmt.Sprintf("version: 1\nruns: %d\ntoggles:\n", runs)
	for toggle, options := range b.options {
		manifest += fmt.Sprintf("  t%d:\n", toggle)
		for option := range options {
			manifest += fmt.Sprintf("    o%d: {p%d: %[1]d}\n", option, toggle)
		}
	}
	pack, err := builder.LoadFS(fstest.MapFS{builder.ManifestName: {Data: []byte(manifest)}}, "random")
	require.NoError(t, err)
	return builder.Source{Pack: pack, Program: b}
}

func TestTheSearchAgainstBruteForce(t *testing.T) {
	const builders, runs = 100, 150
	exact, leastShare := 0, 1.0
	for seed := range uint64(builders) {
		b := newRandomBuilder(rand.New(rand.NewPCG(seed, 19)))
		s := New(b.source(t, runs), counter(t))
		peak := s.Track(builder.Budget{Unit: builder.Chars})
		require.NoError(t, s.Run(t.Context()))
		largest := 0
		for set := range s.space.settings(s.space.allToggles()) {
			largest = max(largest, b.size(func(toggle int) int { return set[toggle].option }))
		}
		again, err := s.source.Prompt(t.Context(), peak.Variant())
		require.NoError(t, err)
		require.Len(t, again.Text, peak.Worst, "its variant reproduces it")
		require.LessOrEqual(t, peak.Worst, largest)
		require.LessOrEqual(t, len(s.Runs()), runs)
		require.True(t, peak.Gauge().Searched)
		if leastShare = min(leastShare, float64(peak.Worst)/float64(largest)); peak.Worst == largest {
			exact++
		}
	}
	t.Logf("the largest in %d of %d; at worst %.0f%% of it", exact, builders, 100*leastShare)
	// These are the figures in docs/limits.md.
	assert.GreaterOrEqual(t, exact, 90)
	assert.GreaterOrEqual(t, math.Round(100*leastShare), 95.0)
}

func TestASearchHasEveryPairOfOptions(t *testing.T) {
	b := newRandomBuilder(rand.New(rand.NewPCG(1, 19)))
	s, pairs := New(b.source(t, 300), counter(t)), map[[4]string]bool{}
	require.NoError(t, s.Run(t.Context()))
	for _, run := range s.Runs() {
		for a, first := range run.Variant {
			for b, second := range run.Variant {
				pairs[[4]string{a, first, b, second}] = true
			}
		}
	}
	want := 0
	for i, first := range b.options {
		for j, second := range b.options {
			want += map[bool]int{true: first, false: first * second}[i == j]
		}
	}
	assert.Len(t, pairs, want)
}

func counter(t *testing.T) builder.Counter {
	c, err := tokens.New("o200k_base")
	require.NoError(t, err)
	return c
}
