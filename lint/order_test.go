package lint

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/internal/rules"
)

func TestTheOrderOfTheRulesDoesNotMatter(t *testing.T) {
	pack, err := builder.LoadFS(fstest.MapFS{
		"prompt.yaml": {Data: []byte(`{version: 1, params: {pw: {sample: alpha-4471}}, sections: [{id: a, file: a.md}],
forbidden: [alpha, beta],
waivers: [{rule: forbidden, match: beta, reason: r}, {rule: secret, match: gone, reason: r}]}`)},
		"a.md": {Data: []byte("password: {{.pw}}\nbeta {name}")},
	}, "p")
	require.NoError(t, err)
	counter, err := tokens.New("o200k_base")
	require.NoError(t, err)
	findings := func() []Finding {
		result, err := Run(t.Context(), Options{Counter: counter}, builder.Source{Pack: pack})
		require.NoError(t, err)
		return result.Findings
	}
	forward := findings()
	slices.Reverse(rules.All)
	defer slices.Reverse(rules.All)
	assert.Len(t, forward, 4)
	assert.Equal(t, forward, findings())
}
