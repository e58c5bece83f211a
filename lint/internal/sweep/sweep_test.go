package sweep

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

var fragments = []string{
	"/", "//", "/help", "/\n/", ".", "!?", "'s", "'", " ", "\n", "\n\n", "\t", "\u00a0", "word", "Two words", "123", "4",
	"日本語。", "🙂", "- item\n", "a/", "\u0301", "end.\n", "<|endoftext|>",
}

func randomPack(t *testing.T, rng *rand.Rand) *builder.Pack {
	t.Helper()
	text := func() string {
		var s strings.Builder
		for range rng.IntN(4) {
			s.WriteString(fragments[rng.IntN(len(fragments))])
		}
		return s.String()
	}
	toggles, files := 1+rng.IntN(3), fstest.MapFS{}
	params, choices, sections := "params:\n  on: {type: bool}\n  opt: {maxChars: 3}\n", "toggles:\n", "sections:\n  - {id: always, file: always.md, when: {t0: [a, c]}}\n"
	files["always.md"] = &fstest.MapFile{Data: []byte(text() + "/")}
	for i := range toggles {
		params += fmt.Sprintf("  p%d: {verbatim: %t, maxChars: %d}\n", i, rng.IntN(2) == 0, 1+rng.IntN(20))
		choices += fmt.Sprintf("  t%d: {a: {}, b: {p%[1]d: %q}, c: {p%d: %q}}\n", i, text(), rng.IntN(toggles), text())
	}
	for i := range 1 + rng.IntN(4) {
		name, when := fmt.Sprintf("s%d", i), ""
		if rng.IntN(3) == 0 {
			when = fmt.Sprintf(", when: {t%d: [b, c]}", rng.IntN(toggles))
		}
		sections += fmt.Sprintf("  - {id: %s, file: %[1]s.md%s}\n", name, when)
		files[name+".md"] = &fstest.MapFile{Data: fmt.Appendf(nil, "%s{{if .p%d}}%s{{end}}{{if .on}}%s{{.p%d}}%s{{.opt}}{{$a := .p%d}}{{$a}}{{else}}%s{{end}}{{.p%d}}%s",
			text(), rng.IntN(toggles), text(), text(), rng.IntN(toggles), text(), rng.IntN(toggles), text(), rng.IntN(toggles), text())}
	}
	files["prompt.yaml"] = &fstest.MapFile{Data: []byte("version: 1\n" + params + choices + sections +
		"budgets:\n  - {id: all, under: {chars: 9, " + []string{"utf16", "bytes"}[rng.IntN(2)] + ": 9, tokens: 9}}\n  - {id: some, under: {tokens: 9}, when: {t0: [b, c]}}\n" +
		"  - {id: one, under: {tokens: 9}, section: s0}\n")}
	pack, err := builder.LoadFS(files, ".")
	require.NoError(t, err)
	return pack
}

// bruteForce renders every variant, and returns the worst of each budget.
func bruteForce(t *testing.T, source builder.Source, counter builder.Counter, peaks []*Peak) map[*Peak]int {
	t.Helper()
	space, worst := newSpace(source), map[*Peak]int{}
	dimensions := make([]int, len(space.options))
	for d := range dimensions {
		dimensions[d] = d
	}
	for set := range space.settings(dimensions) {
		v := space.variant(set)
		for _, peak := range peaks {
			if peak.When.Holds(v) && (peak.Unit.Needs(v["values.filler"]) || v["values.filler"] == "") {
				worst[peak] = max(worst[peak], sizeOf(t, source, counter, peak, v))
			}
		}
	}
	return worst
}

func sizeOf(t *testing.T, source builder.Source, counter builder.Counter, peak *Peak, v builder.Variant) int {
	prompt, err := source.Prompt(t.Context(), v)
	require.NoError(t, err)
	if peak.Section != "" {
		prompt.Text = prompt.Sections[slices.IndexFunc(prompt.Sections, func(s builder.Section) bool { return s.ID == peak.Section })].Text
	}
	return Measure(prompt.Text, heldTo(peak.Budget, counter)).In(peak.Unit)
}

func TestSweepEqualsBruteForce(t *testing.T) {
	defer func(whole, rows int) { wholeUpTo, maxRows = whole, rows }(wholeUpTo, maxRows)
	rng := rand.New(rand.NewPCG(5, 6))
	for round := range 300 {
		// Small limits make small packs take the ways that large ones do.
		wholeUpTo, maxRows = []int{256, 0, 0}[round%3], []int{1 << 18, 1 << 18, 0}[round%3]
		counter, err := tokens.New(tokens.Encodings()[round%len(tokens.Encodings())])
		require.NoError(t, err)
		source := builder.Source{Pack: randomPack(t, rng)}
		s := New(source, counter)
		var peaks []*Peak
		for _, budget := range source.Pack.Budgets {
			peaks = append(peaks, s.Track(budget))
		}
		require.NoError(t, s.Run(t.Context()))
		for peak, worst := range bruteForce(t, source, counter, peaks) {
			require.Equal(t, worst, peak.Gauge().Held(), "round %d: %s in %s", round, peak.ID, peak.Unit)
			require.Equal(t, worst, sizeOf(t, source, counter, peak, peak.Variant()))
			require.True(t, peak.When.Holds(peak.Variant()))
		}
	}
}

func TestEachTextIsAPieceOnce(t *testing.T) {
	pack, err := builder.Builtin("remoteclaw")
	require.NoError(t, err)
	counter, err := tokens.New("o200k_base")
	require.NoError(t, err)
	s := New(builder.Source{Pack: pack}, counter)
	require.NoError(t, s.Run(t.Context()))
	texts := map[string]int{}
	for _, piece := range s.Pieces {
		texts[piece.ID]++
	}
	assert.Equal(t, 756, s.Variants())
	assert.Equal(t, 1, texts["safety"])
	assert.Equal(t, 5+1, texts["hints"], "five channels have hints, and the section may be absent")
}
