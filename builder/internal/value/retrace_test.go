package value

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/remoteclaw/promptscope/builder/text"
)

func TestTheLastWordIsTracedPastWhatHasChanged(t *testing.T) {
	for source, decoded := range map[string]string{
		`a\nnext`:                    "a\nnext",
		`\\\\n \"\ud83d\ude00\" end`: `\\n "😀" end`,
		`raw \n \\ end`:              `raw \n \\ end`,
		"folded\n    over\n    end":  "folded over end",
		"one \"  # aside\n  \"- end": "one - end",
		"joined \\\n end":            "joined  end",
		"a [b] end":                  `"a (b) end`,
		"Some words end":             "SOME WORDS end",
	} {
		file := &text.File{Name: "a", Text: source + " and the same end"}
		traced, used := Retrace(decoded, file.Excerpt(0, len(file.Text)), file.At(0))
		word := len(decoded) - strings.LastIndexAny(decoded, " \n") - 1
		span := traced.SpanAt(len(decoded) - word)
		assert.True(t, span.Copied, source)
		assert.Equal(t, len(source)-word, span.From.Offset, source)
		assert.Equal(t, len(source), used, source)
	}
}
