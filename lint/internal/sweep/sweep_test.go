package sweep

import (
	"fmt"
	"math/rand/v2"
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
	toggles, files := 1+rng.IntN(4), fstest.MapFS{}
	params, choices, sections := "params:\n", "toggles:\n", "sections:\n  - {id: always, file: always.md}\n"
	files["always.md"] = &fstest.MapFile{Data: []byte(text() + "/")}
	for i := range toggles {
		params += fmt.Sprintf("  p%d: {verbatim: %t, maxChars: %d}\n", i, rng.IntN(2) == 0, 1+rng.IntN(20))
		choices += fmt.Sprintf("  t%d: {a: {}, b: {p%[1]d: %q}, c: {p%d: %q}}\n", i, text(), rng.IntN(toggles), text())
	}
	for i := range 1 + rng.IntN(6) {
		name, when := fmt.Sprintf("s%d", i), ""
		if rng.IntN(3) == 0 {
			when = fmt.Sprintf(", when: {t%d: [b, c]}", rng.IntN(toggles))
		}
		sections += fmt.Sprintf("  - {id: %s, file: %[1]s.md%s}\n", name, when)
		files[name+".md"] = &fstest.MapFile{Data: fmt.Appendf(nil, "%s{{if .p%d}}%s{{end}}{{.p%d}}%s", text(), rng.IntN(toggles), text(), rng.IntN(toggles), text())}
	}
	files["prompt.yaml"] = &fstest.MapFile{Data: []byte("version: 1\n" + params + choices + sections +
		"budgets:\n  - {id: all, under: {chars: 9, utf16: 9, tokens: 9}}\n  - {id: some, under: {tokens: 9}, when: {t0: [b, c]}}\n" +
		"  - {id: one, under: {tokens: 9}, section: s0}\n")}
	pack, err := builder.LoadFS(files, ".")
	require.NoError(t, err)
	return pack
}

func TestSweepEqualsBruteForce(t *testing.T) {
	defer func(usual int) { cacheBytes = usual }(cacheBytes)
	rng := rand.New(rand.NewPCG(5, 6))
	for round := range 300 {
		cacheBytes = []int{64 << 20, 2000, 0}[round%3]
		counter, err := tokens.New(tokens.Encodings()[round%2])
		require.NoError(t, err)
		source := builder.Source{Pack: randomPack(t, rng)}
		s := New(source, counter)
		type worst struct {
			size    int
			variant builder.Variant
		}
		want, visited := map[*Peak]worst{}, 0
		for _, budget := range source.Pack.Budgets {
			want[s.Track(budget)] = worst{size: -1}
		}
		s.OnVariant = func() {
			visited++
			prompt, err := source.Prompt(t.Context(), s.Variant())
			require.NoError(t, err)
			require.Equal(t, Measure(prompt.Text, counter), s.Total, "%q", prompt.Text)
			for peak, soFar := range want {
				text := prompt.Text
				if peak.Section != "" {
					text = prompt.Sections[1].Text
				}
				if size := Measure(text, counter).In(peak.Unit); peak.When.Holds(s.Variant()) && size > soFar.size {
					want[peak] = worst{size, s.Variant()}
				}
			}
		}
		require.NoError(t, s.Run(t.Context()))
		require.Equal(t, s.Variants(), visited)
		for peak, expected := range want {
			require.Equal(t, expected, worst{peak.Worst, peak.Variant()})
		}
	}
}

func TestEachTextAndPairIsToldOnce(t *testing.T) {
	pack, err := builder.Builtin("remoteclaw")
	require.NoError(t, err)
	counter, err := tokens.New("o200k_base")
	require.NoError(t, err)
	s := New(builder.Source{Pack: pack}, counter)
	texts, pairs := map[string]int{}, map[[2]*Piece]int{}
	s.OnText = func(p *Piece) { texts[p.ID]++ }
	s.OnPair = func(a, b *Piece) { pairs[[2]*Piece{a, b}]++ }
	require.NoError(t, s.Run(t.Context()))
	assert.Equal(t, 756, s.Variants())
	assert.Equal(t, 1, texts["safety"])
	assert.Equal(t, 5+1, texts["hints"], "five channels have hints, and the section may be absent")
	require.NotEmpty(t, pairs)
	for _, times := range pairs {
		require.Equal(t, 1, times)
	}
}
