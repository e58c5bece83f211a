package builder_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

func split(t testing.TB, content string) (*builder.Prompt, error) {
	t.Helper()
	pack, err := load("version: 1\nsections: [{id: rules, heading: '## House rules'}]", "")
	require.NoError(t, err)
	return builder.Source{Pack: pack, File: &text.File{Name: "f.md", Text: content}}.Prompt(t.Context(), nil)
}

func TestAPromptFileSplitsAtItsHeadings(t *testing.T) {
	for content, want := range map[string]string{
		"intro\n# One\na\n## Two, too ##\n# One\n":         "preamble one two-too one-2",
		"# A\n```sh\n# comment\n```\n#hashtag\n    # code": "a",
		"Title\n=====\ntext\n\nSub\n---\n\n---\n":          "title sub",
		"---\nname: x\n---\n# 返信 ルール\n":                    "preamble 返信-ルール",
		"one\n\n\ntwo\n~~~\n\n~~~\n\nthree":                "paragraph-1 paragraph-2 paragraph-3",
		"# Key Ab3dEf6hIj9kLm2nOp5q for 2026\n":            "key-for-2026",
		"## house RULES\n### Detail\n## Rules\n":           "rules rules-2",
	} {
		prompt, err := split(t, content)
		require.NoError(t, err)
		var ids []string
		for _, section := range prompt.Sections {
			ids = append(ids, section.ID)
		}
		assert.Equal(t, want, strings.Join(ids, " "))
		assert.Equal(t, strings.TrimSuffix(content, "\n"), prompt.Text)
	}
	_, err := split(t, " \n\n")
	assert.EqualError(t, err, "f.md: the prompt is empty")
}

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{"a\n# b\n```\n# c\n```\nd\n===\n", "---\n---\n#", "a\n\n\u00a0\n\nb", "# House rules\n## x\n# x\n# x 2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		prompt, err := split(t, content)
		if err != nil {
			require.Empty(t, strings.TrimSpace(content))
			return
		}
		end, ids := 0, map[string]bool{}
		for _, section := range prompt.Sections {
			require.Empty(t, strings.Trim(prompt.Text[end:section.Offset], " \t\n"), "no text may fall between sections")
			end = section.Offset + len(section.Text)
			require.Equal(t, prompt.Text[section.Offset:end], section.Text)
			require.True(t, section.Included() && !ids[section.ID])
			ids[section.ID] = true
		}
		require.Empty(t, strings.Trim(prompt.Text[end:], " \t\n"))
	})
}
