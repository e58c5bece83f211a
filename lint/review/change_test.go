package review_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/review"
	"github.com/remoteclaw/promptscope/lint/table"
)

const threeChannels = "toggles: {channel: {line: {name: LINE}, irc: {name: IRC}, sms: {name: SMS}}}\n"

func oneSection(t *testing.T, manifest, section string) builder.Source {
	t.Helper()
	pack, err := builder.LoadFS(fstest.MapFS{
		"prompt.yaml": {Data: []byte("version: 1\nparams: {name: {}}\nsections: [{id: a, file: a.md}]\n" + manifest)},
		"a.md":        {Data: []byte(section)},
	}, "p")
	require.NoError(t, err)
	return builder.Source{Pack: pack}
}

func written(t *testing.T, diff *review.Diff, format string) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, diff.Write(&out, format))
	return out.String()
}

// hunks writes each change as "place (settings) line / line".
func hunks(diff *review.Diff) (all []string) {
	forms := map[string]string{"kept": "%s", "removed": "[%s]", "added": "{%s}"}
	for _, change := range diff.Changes {
		var lines []string
		for _, line := range change.Lines {
			var words strings.Builder
			for _, span := range line {
				fmt.Fprintf(&words, forms[span.Status], span.Text)
			}
			lines = append(lines, words.String())
		}
		all = append(all, fmt.Sprintf("%s (%s) %s", change.Place(), change.Settings, strings.Join(lines, " / ")))
	}
	return all
}

func TestEachChangeIsListedOnceWithItsWordsMarked(t *testing.T) {
	long, han := strings.Repeat("word ", 30), strings.Repeat("字", 50)
	for name, test := range map[string]struct {
		before, after string
		want          []string
	}{
		"nothing": {"On {{.name}}.", "On {{.name}}.", nil},
		"a word beside a value": {"Be brief on {{.name}}.", "Be kind on {{.name}}.",
			[]string{"p/a.md:1 (every variant) Be [brief]{kind} on LINE."}},
		"a new line with a value": {"Hi.", "Hi.\nYou are on {{.name}}.",
			[]string{"p/a.md:2 (every variant) {You are on LINE.}"}},
		"one channel gains": {"Hi.", "Hi.\n{{if eq .name \"IRC\"}}No colours.{{end}}",
			[]string{"p/a.md:2 (channel=irc) {No colours.}", "p/a.md:2 () {IRC}"}},
		"the default channel loses": {"Hi.\n{{if eq .name \"LINE\"}}Use cards.{{end}}", "Hi.",
			[]string{"p/a.md:2 (channel=line) [Use cards.]", "p/a.md:2 () [LINE]"}},
		"two hunks": {"Say yes now.\nStay.\nSay yes now.", "Say no now.\nStay.\nSay no now.",
			[]string{"p/a.md:1 (every variant) Say [yes]{no} now.", "p/a.md:3 (every variant) Say [yes]{no} now."}},
		"neighbours":   {"Hi.", "Hi.\nOne.\n\nTwo.", []string{"p/a.md:2 (every variant) {One.} / {} / {Two.}"}},
		"a blank line": {"One.\nTwo.", "One.\n\nTwo.", []string{"p/a.md:2 (every variant) {}"}},
		"a long line": {long + "5 " + long + "end", long + "6 " + long + "end",
			[]string{"p/a.md:1 (every variant) …" + long[:40] + "[5]{6} " + long[:39] + "…"}},
		"no spaces": {han + "要" + han, han + "能" + han,
			[]string{"p/a.md:1 (every variant) …" + han[:60] + "[要]{能}" + han[:60] + "…"}},
	} {
		t.Run(name, func(t *testing.T) {
			diff := compare(t, oneSection(t, threeChannels, test.before), oneSection(t, threeChannels, test.after))
			assert.Equal(t, test.want, hunks(diff))
			assert.Equal(t, test.want == nil, strings.HasPrefix(written(t, diff, "text"), "Nothing has changed"))
		})
	}
}

func TestAChangedValueIsNotLostBehindAChangeThatAllVariantsShare(t *testing.T) {
	diff := compare(t, oneSection(t, threeChannels, "Be brief.\nYou are on {{.name}}."),
		oneSection(t, strings.Replace(threeChannels, "SMS", "texts", 1), "Be kind.\nYou are on {{.name}}."))
	assert.Equal(t, []string{
		"p/a.md:1 (every variant) Be [brief]{kind}.", "p/prompt.yaml:4 (channel=sms) You are on [SMS]{texts}.",
	}, hunks(diff))
}

func TestANewOptionDoesNotRepeatAnEdit(t *testing.T) {
	more := strings.Replace(threeChannels, "}}}", "}, web: {name: Web}}}", 1)
	diff := compare(t, oneSection(t, threeChannels, "Be brief.\n{{.name}}"), oneSection(t, more, "Be kind.\n{{.name}}"))
	assert.Equal(t, []string{"p/a.md:1 (every variant) Be [brief]{kind}.", "p/prompt.yaml:4 (channel=web) {Web}"}, hunks(diff))
}

func TestASecretIsAChangeButIsNeverShown(t *testing.T) {
	for after, isSwapped := range map[string]bool{"Use password: tulip-4472": true, "Use this tulip-4471": false} {
		diff := compare(t, oneSection(t, "", "Use password: tulip-4471"), oneSection(t, "", after))
		require.Len(t, diff.Changes, 1)
		out := written(t, diff, "text")
		assert.Equal(t, isSwapped, strings.Contains(out, "a secret changed"))
		assert.NotRegexp(t, "tulip|447", out)
	}
}

func TestAToolIsAChangeAndACostWithoutABudget(t *testing.T) {
	withTool := func(description string) builder.Source {
		s := source(t, "", "")
		s.Program = fixedProgram(`{"system": "Hi.", "messages": [], "tools": [{"name": "book", "description": "` +
			description + `", "input_schema": {"type": "object"}}]}`)
		return s
	}
	diff := compare(t, withTool("Book a seat."), withTool("Book a table."))
	out := written(t, diff, "text")
	assert.Regexp(t, `Tool book: changed.*\n!.*Book a \[-seat-\]\{\+table\+\}`, out)
	assert.Regexp(t, `chars in tools +\d+ +\d+ +\+1\n +tokens in tools +≈\d+ +≈\d+`, out)
}

func TestTheCommentKeepsItsAnswersAndPutsTroubleFirst(t *testing.T) {
	const budget = "budgets: [{id: all, under: {chars: 20}}]"
	small, huge := oneSection(t, budget, "Hi."), oneSection(t, budget, strings.Repeat("@all ``` <b>and more</b>\n", 4000))
	loosened := compare(t, small, small)
	for range 2000 {
		loosened.Loosened = append(loosened.Loosened, review.Loosening{Message: "A waiver for <b>@all</b> was added."})
	}
	var out strings.Builder
	require.NoError(t, review.WriteAll(&out, "markdown", []report.Prompt[review.Diff]{
		{Name: "same", Result: compare(t, small, small)},
		{Name: "loose", Result: loosened},
		{Name: "huge", Result: compare(t, small, huge)},
		{Name: "failed", Err: errors.New("no such file")},
	}, review.Entries{Removed: []string{"gone"}}, false))
	comment := out.String()
	assert.LessOrEqual(t, len(comment), table.CommentSize)
	assert.Regexp(t, `(?s)\A\*\*Unable to run: 1 prompt\. Over the limit: 1 budget\..*gate was loosened.* more, which`, comment)
	assert.Contains(t, comment, "| failed | broken |\n| huge | changed, over its limit |\n"+
		"| loose | changed, gate loosened |\n| gone | removed |\n| same | unchanged |\n")
	prose, _, _ := strings.Cut(comment, "````diff")
	assert.NotContains(t, prose, "<b>")
}
