package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
)

// switchboard has a section for each on/off toggle, which reads three of them.
// With 20, its prompts have about 5 KB.
func switchboard(t testing.TB, toggles int) builder.Source {
	t.Helper()
	var params, choices, sections, files strings.Builder
	for i := range toggles {
		fmt.Fprintf(&params, "  p%d: {type: bool}\n", i)
		fmt.Fprintf(&choices, "  t%d: {\"off\": {}, \"on\": {p%[1]d: true}}\n", i)
		fmt.Fprintf(&sections, "  - {id: s%d, file: s%[1]d.md}\n", i)
		fmt.Fprintf(&files, "-- s%d.md --\n## Topic %[1]d\nWhen someone asks about topic %[1]d, check the order first, then answer in their own language.\n", i)
		for _, read := range []int{i, (i + 1) % toggles, (i + 7) % toggles} {
			fmt.Fprintf(&files, "{{if .p%d}}- Feature %[1]d is on, so offer it once, and do not bring it up again if they decline.\n{{end}}", read)
		}
		files.WriteString("\n")
	}
	return builder.Source{Pack: packOf(t, fmt.Sprintf("-- prompt.yaml --\nparams:\n%stoggles:\n%ssections:\n%s"+
		"budgets: [{id: all, under: {chars: 9000, tokens: 3000}}]\nforbidden: [OpenClaw, internal use]\n%s", &params, &choices, &sections, &files))}
}

func TestManyTogglesFindTheLastVariant(t *testing.T) {
	result := check(t, switchboard(t, 14))
	assert.Equal(t, 1<<14, result.Variants)
	assert.Empty(t, places(result))
	assert.NotContains(t, fmt.Sprint(result.Budgets[0].Variant), "off")
}

// Brute force here only builds and counts each variant, with this project's own
// counter and no rules, so the ratio between the two is a lower bound.
func BenchmarkTwentyToggles(b *testing.B) {
	source := switchboard(b, 20)
	b.Run("lint", func(b *testing.B) {
		for b.Loop() {
			require.Equal(b, 1<<20, check(b, source).Variants)
		}
	})
	b.Run("bruteForce1000", func(b *testing.B) {
		counter, err := tokens.New("o200k_base")
		require.NoError(b, err)
		for b.Loop() {
			for n := range 1000 {
				variant := builder.Variant{}
				for i, toggle := range source.Pack.Toggles {
					variant[toggle.Name] = toggle.Options[n*1049>>i&1]
				}
				prompt, err := source.Prompt(b.Context(), variant)
				require.NoError(b, err)
				lint.SizeOf(prompt.Text, counter)
			}
		}
	})
}

func TestAChainOfSixtyTogglesIsExact(t *testing.T) {
	var params, toggles, sections, files strings.Builder
	for i := range 60 {
		fmt.Fprintf(&params, "  p%d: {type: bool}\n", i)
		fmt.Fprintf(&toggles, "  t%d: {a: {}, b: {p%[1]d: true}}\n", i)
		fmt.Fprintf(&sections, "  - {id: s%d, file: s%[1]d}\n", i)
		fmt.Fprintf(&files, "-- s%d --\n{{if ne .p%[1]d .p%d}}They differ.{{else if .p%[1]d}}Same{{end}}\n", i, min(i+1, 59))
	}
	result := check(t, builder.Source{Pack: packOf(t, fmt.Sprintf("-- prompt.yaml --\nparams:\n%stoggles:\n%ssections:\n%sbudgets: [{id: b, under: {chars: 999, tokens: 999}}]\n%s", &params, &toggles, &sections, &files))})
	counter, err := tokens.New("o200k_base")
	require.NoError(t, err)
	want := lint.SizeOf(strings.Repeat("They differ.\n\n", 59)+"Same", counter)
	assert.Equal(t, []int{1 << 60, want.Chars, want.Tokens}, []int{result.Variants, result.Budgets[0].Worst, result.Budgets[1].Worst})
}
