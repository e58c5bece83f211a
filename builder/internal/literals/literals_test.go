package literals

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/text"
)

func TestTextIsTracedToItsLiteral(t *testing.T) {
	for _, c := range []struct{ name, source, output, want string }{
		{"a.ts", "// the WORD\nf(`a ${x ? 'b}' : \"\"} the WORD`)", "the WORD", "a.ts:2:27"},
		{"a.ts", `s = "one\nsay \"WORD\""`, `say "WORD"`, "a.ts:1:17"},
		{"a.ts", `s = "WORD"`, "a WORD from elsewhere", ""},
		{"a.py", "# WORD\ns = f'{d[\"k\"]} {{WORD}}'", "{WORD}", "a.py:2:18"},
		{"a.py", `s = "On {}, never say WORD again".format(x)`, "On irc, never say WORD again", "a.py:1:23"},
		{"a.py", `a, b = "say WORD", "say WORD"`, "say WORD", ""},
		{"a.md", "It's\n  the WORD", "the WORD", "a.md:2:7"},
	} {
		got, at := "", strings.Index(c.output, "WORD")
		for _, span := range NewIndex([]*text.File{{Name: c.name, Text: c.source}}).Trace(c.output, nil) {
			if span.Start <= at && at < span.End {
				got = span.From.File.At(span.From.Offset + at - span.Start).String()
			}
		}
		assert.Equal(t, c.want, got, c.source)
	}
}

func FuzzLiterals(f *testing.F) {
	f.Add("x = `a${'b\\u00e9'}c` / 2; /[/]'/ // d\nf\"{e}\" r'\\'' \"\"\"g\n\"\"\"")
	f.Fuzz(func(t *testing.T, source string) {
		for _, name := range []string{"a.ts", "a.py", "a.go", "a.md"} {
			for _, fragment := range fragmentsOf(&text.File{Name: name, Text: source}) {
				for _, span := range fragment.Spans {
					require.True(t, !span.Copied || strings.HasPrefix(source[span.From.Offset:], fragment.Text[span.Start:span.End]))
				}
			}
		}
	})
}

func TestTextInsideAValueIsNotPlacedAtALiteral(t *testing.T) {
	const output = "Always ask the owner first"
	index := NewIndex([]*text.File{{Name: "a.py", Text: `x = "ask the owner first"`}})
	assert.Len(t, index.Trace(output, nil), 1)
	assert.Empty(t, index.Trace(output, []text.Span{{End: len(output), Param: "note"}}))
}
