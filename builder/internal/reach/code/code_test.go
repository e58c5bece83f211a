package code

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/text"
)

func whole(source string) text.Traced {
	return (&text.File{Name: "a.j2", Text: source}).Excerpt(0, len(source))
}

func TestATemplatesTextKnowsItsLineAndItsBranch(t *testing.T) {
	got := map[string]string{}
	for _, n := range Link("a.j2", ReadTemplate(whole("Hi {# aside #}\n{% if vip %}Gift{% else %}Bill{% endif %}"))).Texts {
		for _, part := range n.Parts {
			if own := part.TrimSpace(); own.Text != "" {
				got[own.Text] = own.SpanAt(0).From.String()
				if n.Branch != nil {
					got[own.Text] += " " + n.Branch.Describe(own.SpanAt(0).From)
				}
			}
		}
	}
	assert.Equal(t, map[string]string{"Hi": "a.j2:1:1", "Gift": "a.j2:2:13 if vip", "Bill": "a.j2:2:27 unless vip"}, got)
}

// Whatever a file holds, no reader panics, and no text is said to be where it is not.
func FuzzReaders(f *testing.F) {
	for _, seed := range []string{
		"{% if a %}x{% elif b %}", "{% endif %}{{ a", "{{#each a}}x{{else}}y{{/each}}", "a: [b, {c: d}]",
		"package a\nconst A = \"é\\n\" + `b`", "[[a.b]]\nc.d = [{e = '''\nf'''}, \"\\u00e9\"]",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		file := &text.File{Name: "a.go", Text: strings.ToValidUTF8(source, "")}
		data, _ := ReadData(file)
		toml, _ := readTOML(file)
		golang, _ := ReadGo([]*text.File{file}, func(string) string { return "" })
		for _, body := range []*Node{ReadTemplate(file.Excerpt(0, len(file.Text))), ReadQuoted(file), data, toml, golang} {
			if body == nil {
				continue
			}
			for _, n := range Link("a", body).Texts {
				for _, part := range n.Parts {
					require.LessOrEqual(t, part.SpanAt(0).From.Offset, len(file.Text))
				}
			}
		}
	})
}
