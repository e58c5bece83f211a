package review_test

import (
	"context"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/review"
)

func source(t *testing.T, channels, rest string) builder.Source {
	t.Helper()
	manifest := "version: 1\nparams: {name: {}, hints: {type: list}}\ntoggles: {channel: {line: {name: line}" + channels + "}}\n" + rest
	pack, err := builder.LoadFS(fstest.MapFS{
		"prompt.yaml": {Data: []byte(manifest)}, "who.md": {Data: []byte("On {{.name}}.")},
		"hints.md": {Data: []byte(`{{join .hints " "}}`)}, "irc.md": {Data: []byte("No colours.")},
	}, "p")
	require.NoError(t, err)
	return builder.Source{Pack: pack}
}

func compare(t *testing.T, before, after builder.Source) *review.Diff {
	t.Helper()
	counter, err := tokens.New("o200k_base")
	require.NoError(t, err)
	diff, err := review.Compare(t.Context(), before, after, "base", counter)
	require.NoError(t, err)
	return diff
}

const twoSections = "sections: [{id: who, file: who.md}, {id: hints, file: hints.md}]\n"

func TestANewChannelShowsOnlyWhatItBrings(t *testing.T) {
	diff := compare(t, source(t, "", twoSections), source(t, ", irc: {name: irc, hints: {$lines: irc.md}}", twoSections))
	require.Len(t, diff.Sections, 1)
	assert.Equal(t, "hints", diff.Sections[0].ID)
	assert.Contains(t, diff.Sections[0].Diff, "+No colours.")
	assert.Equal(t, len("On irc.\n\nNo colours.")-len("On line."), diff.Growth)
	assert.Equal(t, "largest", diff.Budgets[0].ID, "a pack without budgets is still measured")
}

func TestALoosenedOrRemovedBudgetIsNotHidden(t *testing.T) {
	diff := compare(t,
		source(t, "", twoSections+"budgets: [{id: a, under: {chars: 10}}, {id: b, under: {chars: 10}}]"),
		source(t, "", "sections: [{id: who, file: who.md}]\nbudgets: [{id: a, under: {chars: 99}}]"))
	var out strings.Builder
	require.NoError(t, diff.Write(&out, "text"))
	assert.Regexp(t, `a +chars +8 +8 +0 +91 headroom \(limit 10 → 99\)\n +b +chars .* budget removed`, out.String())
	assert.Contains(t, out.String(), "Section hints: removed")
}

func TestAWorstCaseAtItsLimitIsNotOK(t *testing.T) {
	counter, err := tokens.New("o200k_base")
	require.NoError(t, err)
	budgets, err := review.OfBudgets(t.Context(), source(t, "", twoSections+"budgets: [{id: a, under: {chars: 8}}, {id: b, under: {chars: 9}}]"), "", 100, lint.Options{Counter: counter})
	require.NoError(t, err)
	assert.Equal(t, []bool{false, true}, []bool{budgets.Budgets[0].OK, budgets.Budgets[1].OK})
}

type fixedProgram string

func (p fixedProgram) Run(context.Context, []byte) (*text.File, error) {
	return &text.File{Name: "<exec>", Text: string(p)}, nil
}

func TestTwoProgramsAreComparedBySection(t *testing.T) {
	before, after := source(t, "", ""), source(t, "", "")
	before.Program, after.Program = fixedProgram("# A\none\n# B\n# C\n# D"), fixedProgram("# A\ntwo\n# E\n# C\n# B")
	var statuses []string
	for _, section := range compare(t, before, after).Sections {
		statuses = append(statuses, section.ID+" "+section.Status)
	}
	assert.Equal(t, []string{"a changed", "e added", "c moved", "d removed"}, statuses)
}

func TestTheReviewSetsTheLeadingToggleSideBySide(t *testing.T) {
	pack, err := builder.LoadFS(fstest.MapFS{
		"prompt.yaml": {Data: []byte("{version: 1, params: {m: {}}, toggles: {mode: {brief: {m: a}, full: {m: abc}}}, sections: [{id: a, file: a.md}]}")},
		"a.md":        {Data: []byte("{{.m}}")},
	}, "p")
	require.NoError(t, err)
	counter, err := tokens.New("o200k_base")
	require.NoError(t, err)
	budgets, err := review.OfBudgets(t.Context(), builder.Source{Pack: pack}, "", 1000, lint.Options{Counter: counter})
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, budgets.Write(&out, "text"))
	assert.Regexp(t, `mode +chars/tok\nfull +3/1\nbrief +1/1`, out.String())
}
