package split_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/remoteclaw/promptscope/builder/internal/pack"
	"github.com/remoteclaw/promptscope/builder/internal/split"
	"github.com/remoteclaw/promptscope/builder/text"
)

func traced(s string) text.Traced { return (&text.File{Name: "<out>", Text: s}).Excerpt(0, len(s)) }

func ids(p *pack.Pack, s string) (all []string) {
	for _, section := range split.New(p, []string{"hunter"}, new(split.Memo)).Sections(traced(s)) {
		all = append(all, section.ID)
	}
	return all
}

func TestSectionsGetTheirIDs(t *testing.T) {
	assert.Equal(t, []string{"preamble", "rules", "rules-2", "key"}, ids(&pack.Pack{}, "Hi\n# Rules\na\n# Rules\nb\n# Key hunter\nc"))
	assert.Equal(t, []string{"paragraph-1", "paragraph-2"}, ids(&pack.Pack{}, "a\n\nb"))
	assert.Equal(t, []string{"role", "after-role"}, ids(&pack.Pack{}, "<role>\na\n</role>\nb"))
}

func TestADeclaredHeadingTakesInTheDeeperOnes(t *testing.T) {
	declared := &pack.Pack{Sections: []pack.SectionSpec{{ID: "safe", Heading: "Safety"}}}
	assert.Equal(t, []string{"safe", "next"}, ids(declared, "# SAFETY\n## Keys\na\n# Next\nb"))
}

func TestAValueIsFoundOnlyAsAWholeWord(t *testing.T) {
	section := traced("Mikado greets MIKA.")
	values := split.FindValues(section.Text, []text.Traced{{Text: "Mika", Spans: []text.Span{{Param: "name"}}}})
	section = split.Marked(section, text.Traced{Text: section.Text, Spans: values})
	assert.Empty(t, section.SpanAt(0).Param)
	assert.Equal(t, "name", section.SpanAt(14).Param)
}
