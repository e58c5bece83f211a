package layout

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWrap(t *testing.T) {
	for line, want := range map[string][]string{
		"one two three":           {"one two", "three"},
		"exactly8 next":           {"exactly8", "next"},
		"a unbreakableword":       {"a", "unbreaka", "bleword"},
		"ab 日本語です":                {"ab 日本", "語です"},
		"\x1b[2J\tx":              {`\x1b[2J`, "    x"},
		"👩\u200d👩\u200d👧👩\u200d💻": {"👩\u200d👩\u200d👧", "👩\u200d💻"},
		"a\n\nb":                  {"a", "", "b"},
	} {
		assert.Equal(t, want, Wrap(line, 8))
	}
}
