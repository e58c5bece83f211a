package rules

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// places keeps the line and column of each finding.
type places []string

func (p *places) Report(f Finding, _, _ string, _ ...any) {
	*p = append(*p, fmt.Sprintf("%d:%d", f.At.Line(), f.At.Column()))
}
func (p *places) Skip(reason string) { *p = append(*p, "skipped: "+reason) }
func (p *places) Full() bool         { return false }

// check runs one rule on a pack of one section.
func check(t *testing.T, rule *Rule, section string) (found places) {
	t.Helper()
	pack, err := builder.LoadFS(fstest.MapFS{
		builder.ManifestName: {Data: []byte("version: 1\nsections: [{id: main, file: main.md}]\n")},
		"main.md":            {Data: []byte(section)},
	}, "pack")
	require.NoError(t, err)
	counter, err := tokens.New("o200k_base")
	require.NoError(t, err)
	subject := Subject{Source: builder.Source{Pack: pack}, Counter: counter, Options: Options{Forbid: []string{"OldName"}}}
	subject.Sweep = sweep.New(subject.Source, counter)
	hooks := Start(rule, subject, &found)
	require.NoError(t, subject.Sweep.Run(t.Context()))
	for _, piece := range subject.Sweep.Pieces {
		if hooks.Text != nil {
			hooks.Text(piece)
		}
	}
	if hooks.Done != nil {
		require.NoError(t, hooks.Done(t.Context()))
	}
	return found
}

func TestEachRuleOfTextTellsAFaultFromItsLookalike(t *testing.T) {
	for _, c := range []struct {
		rule                 *Rule
		fault, at, lookalike string
	}{
		{&placeholderRule, "Greet {user}.", "1:7", "Call /users/{id} first."},
		{&placeholderRule, "Timezone: undefined", "1:11", "If a term is undefined, ask."},
		{&placeholderRule, "Work in ${folder}.", "1:9", "Work in ${HOME}."},
		{&placeholderRule, "See [object Object].", "1:5", "See `[object Object]`."},
		{&hiddenTextRule, "Be\u200bbrief.", "1:3", "Wave 👩\u200d🔧 back."},
		{&forbiddenRule, "Ask ＯldName.", "1:5", "Ask an old friend."},
		{&markupRule, "Hi.\n<rules>\nBe brief.", "2:1", "Hi.\n<rules>\nBe brief.\n</rules>"},
		{&markupRule, "Hi.\n<<<<<<< HEAD\nBe brief.", "2:1", "Hi.\n<<<<<<< SEARCH\nBe brief."},
	} {
		t.Run(c.rule.ID, func(t *testing.T) {
			found := check(t, c.rule, c.fault)
			require.NotEmpty(t, found, c.fault)
			assert.Subset(t, []string{c.at}, found, c.fault)
			assert.Empty(t, check(t, c.rule, c.lookalike), c.lookalike)
		})
	}
}

func TestTheRuleOnWaiversRunsLast(t *testing.T) {
	ordered := InOrder()
	assert.ElementsMatch(t, All, ordered)
	assert.Equal(t, "stale-waiver", ordered[len(ordered)-1].ID)
}

func TestTextsPartAtTheStartOfAWord(t *testing.T) {
	assert.Equal(t, len("We sell "), partingAt("We sell tea", "We sell tofu"))
	assert.Equal(t, len("本日は"), partingAt("本日は晴", "本日は曇"))
}
