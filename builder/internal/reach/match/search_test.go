package match

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestADigestHasTheKeysThatAreMatched(t *testing.T) {
	for _, s := range []string{"", `A\nb \u00e9\\t &amp; && c&`, "Größe ΣΑΣ 你好 42", `end\`} {
		assert.Equal(t, keyOf(s), string(NewDigest(s)))
	}
}

func TestASearchFindsLongStretchesAndWholeLines(t *testing.T) {
	search := NewSearch([]string{"You are helpful.", "Look the order up before you answer."})
	for file, want := range map[string][]Stretch{
		`a = "You are helpful."`:                      {{1, 14}},
		`b("look the order " + "up before\nleaving")`: {{15, 35}},
		`// the order up before`:                      {{19, 35}},
		`// order up before`:                          nil,
	} {
		assert.Equal(t, want, search.In(NewDigest(file), 0), file)
		assert.Empty(t, search.In(NewDigest(file), 21))
	}
	assert.Nil(t, NewSearch([]string{"Be brief."}))
}
