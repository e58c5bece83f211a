package text_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/text"
)

func titles(s string) []string {
	var all []string
	for _, heading := range text.ReadMarkdown(s).Headings {
		all = append(all, s[heading.Start:heading.End])
	}
	return all
}

func TestHeadingsAreThoseOfCommonMark(t *testing.T) {
	for source, want := range map[string][]string{
		"- ```sh\n  # comment\n  ```\n# After":    {"# After"},
		"> ```\n> # comment\n\n# After":           {"# After"},
		"1. a\n\n   ~~~\n   # no\n   ~~~\n## Yes": {"## Yes"},
		"    ```\n# Yes\n#\n#no":                  {"# Yes", "#"},
		"---\nname: x\n---\nTwo\nlines\n==\ntext": {"Two\nlines\n=="},
		"<div>\n# In HTML\n</div>":                {"# In HTML"},
	} {
		assert.Equal(t, want, titles(source), source)
	}
}

func TestProseHidesCode(t *testing.T) {
	assert.Equal(t, "a `````\n``` d\n\n`````\n\n```\n`\n```\nz", text.ReadMarkdown("a ``b`c\nc`` d\n\n    e\n\n~~~\nf\n~~~\nz").Prose())
}

func TestALargeTextReadsAsItsPartsDo(t *testing.T) {
	const part = "Title\n---\n- item\n- ```\n  # no\n\n  ```\n\n```\n# no\n\n# no\n```\n# Yes\n\n"
	markdown := text.ReadMarkdown(strings.Repeat(part, 9000))
	assert.Len(t, markdown.Headings, 2*9000)
	assert.Len(t, markdown.Fences, 2*9000)
	assert.False(t, slices.ContainsFunc(markdown.Fences, func(f text.Fence) bool { return !f.Closed }))
}

func FuzzMarkdown(f *testing.F) {
	f.Add("-\t```\n\t# a\n> b\n> ==\n`c`\n\n\td")
	f.Fuzz(func(t *testing.T, source string) {
		markdown, end := text.ReadMarkdown(source), 0
		require.Len(t, markdown.Prose(), len(source))
		for _, heading := range markdown.Headings {
			require.True(t, end <= heading.Start && heading.Start < heading.End && heading.End <= len(source))
			end = heading.End
		}
	})
}

func TestTheMemoReadsWhatTheParserDoes(t *testing.T) {
	lines := []string{"# A", "## B `c`", "", "text", "===", "```", "- item", "    code", "> quote", "---", "`open", "  ~~~", "#no"}
	rng, memo := rand.New(rand.NewPCG(1, 2)), new(text.MarkdownMemo)
	for range 3000 {
		var s string
		for range rng.IntN(9) {
			s += lines[rng.IntN(len(lines))] + "\n"
		}
		whole, pieced := text.ReadMarkdown(s), memo.Read(s)
		require.Equal(t, []any{whole.Headings, whole.Fences, whole.Prose()}, []any{pieced.Headings, pieced.Fences, pieced.Prose()}, s)
	}
}
