package lint_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

func TestNoScriptCostsMoreThanTheWorstCase(t *testing.T) {
	pack, err := builder.LoadFS(fstest.MapFS{
		"prompt.yaml": {Data: []byte("version: 1\nsections: [{id: a, file: a.md}]\nparams: {name: {sample: Al, maxChars: 8, untrusted: true}}")},
		"a.md":        {Data: []byte("Greet {{.name}}.")},
	}, ".")
	require.NoError(t, err)
	for _, encoding := range tokens.Encodings() {
		counter, err := tokens.New(encoding)
		require.NoError(t, err)
		s := sweep.New(builder.Source{Pack: pack}, counter)
		peak := s.Track(builder.Budget{Unit: builder.Tokens})
		require.NoError(t, s.Run(t.Context()))
		for r := rune('!'); r < 0x32000; r += 97 {
			if unicode.IsGraphic(r) {
				cost := counter.Count(`Greet "` + strings.Repeat(string(r), 8) + `".`)
				require.LessOrEqual(t, cost, peak.Worst, "%U in %s", r, encoding)
			}
		}
	}
}
