package tokens

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoCharIsFree(t *testing.T) {
	for name, m := range fitted {
		for script, w := range m.scripts {
			assert.Positive(t, w[o200kTokens], "%s in %s", script, name)
		}
		counter, err := New(name)
		require.NoError(t, err)
		for r := rune(1); r <= unicode.MaxRune; r += 1 + r/10 {
			if !utf8.ValidRune(r) {
				continue
			}
			long := strings.Repeat(string(r), 200)
			assert.Positive(t, counter.Count(string(r)), "%U in %s", r, name)
			assert.Greater(t, counter.Count(long), counter.Count(string(r)), "%U in %s", r, name)
			assert.GreaterOrEqual(t, counter.Ceiling().Count(long), counter.Count(long), "%U in %s", r, name)
		}
	}
}

func TestAScriptWithNoReferenceCountsItsBytes(t *testing.T) {
	const runic = "ᚠᚢᚦᚨᚱᚲ"
	for name := range fitted {
		counter, err := New(name)
		require.NoError(t, err)
		assert.Equal(t, len(runic), counter.Count(runic), name)
	}
}

func TestEstimatesAndCeilingsAddUp(t *testing.T) {
	parts := []string{"Grüße,", " שלום", " 🙂✅", " cafe\u0301\n", "日本語です。"}
	for _, name := range Encodings() {
		estimate, err := New(name)
		require.NoError(t, err)
		whole := strings.Join(parts, "")
		assert.Equal(t, Estimated(name), estimate.Ceiling().Count(whole) > estimate.Count(whole), name)
		for _, counter := range []*Counter{estimate, estimate.Ceiling()} {
			sum := 0
			for _, part := range parts {
				sum += counter.Thousandths(part)
			}
			assert.Equal(t, sum, counter.Thousandths(whole), name)
		}
	}
}
