package review

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/lint/report"
)

func headlineOf(t *testing.T, prompts ...report.Prompt[Diff]) string {
	t.Helper()
	var page strings.Builder
	require.NoError(t, WriteAll(&page, "html", prompts, Entries{}, true))
	return regexp.MustCompile(`<h1 class="(.*)</h1>`).FindStringSubmatch(page.String())[1]
}

func TestTheHeadlineClaimsNoMoreThanWasSeen(t *testing.T) {
	over := BudgetChange{ID: "a", Unit: builder.Chars, Before: 12, After: 12, UnderBefore: 10, Under: 10}
	gone := Loosening{Kind: "ban", Message: `The ban on "x" was removed.`, isGone: true}
	narrowed := Loosening{Kind: "ban", Message: `The ban on "y" was narrowed from every variant to mode=a.`}
	for want, diff := range map[string]*Diff{
		`good">Nothing changed.`: {},
		`wary">No change was found, but not everything could be compared.`:    {partial: true},
		`bad">Nothing changed. Too large: “a” is 2 chars over its limit.`:     {Budgets: []BudgetChange{over}},
		`wary">The gate was loosened in 1 way.`:                               {Loosened: []Loosening{narrowed}},
		`wary">The gate was loosened: 1 ban was removed, among other things.`: {Loosened: []Loosening{gone, narrowed}},
	} {
		assert.Equal(t, want, headlineOf(t, report.Prompt[Diff]{Result: diff}))
	}
}

func TestSeveralPromptsAreUnchangedOnlyIfEachWasComparedInFull(t *testing.T) {
	whole := report.Prompt[Diff]{Name: "a", Result: &Diff{}}
	searched := report.Prompt[Diff]{Name: "b", Result: &Diff{partial: true}}
	assert.Equal(t, `good">Nothing changed in 2 prompts.`, headlineOf(t, whole, whole))
	assert.Equal(t, `wary">Not fully compared: b.`, headlineOf(t, whole, searched))
}
