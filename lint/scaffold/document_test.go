package scaffold

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/text"
)

func typed(source string) *document { return documentOf(&text.File{Name: "prompt.yaml", Text: source}) }

// marked gives a text without and with the parts «between these marks».
func marked(source string) (before, after string) {
	return text.LazyRegexp(`«[^»]*»`)().ReplaceAllString(source, ""), strings.NewReplacer("«", "", "»", "").Replace(source)
}

func TestAnEntryIsAddedAndAllElseStays(t *testing.T) {
	for name, source := range map[string]string{
		"a comment stays below":        "t:\n  a: 1\n«  new: 2\n»# about u\nu: 1\n\n\n",
		"a block value ends with #":    "t:\n  a: |\n    Acme\n\n    # Heading\n«  new: 2\n»  # a comment\n",
		"a block value keeps its end":  "t:\n  a: |+\n    Acme\n\n\n«  new: 2\n»u: 1\n",
		"a quoted value ends with #":   "t:\n  a: \"one\n    # two\"\n«  new: 2\n»",
		"an anchor":                    "t: &t\n  a: 1\n«  new: 2\n»",
		"an anchor on brackets":        "t: &t {a: 1«, new: 2»}\n",
		"an alias is the last value":   "u: &u\n    b: 1\nt:\n  a: *u\n«  new: 2\n»",
		"a merge key":                  "u: &u {b: 1}\nt:\n  a: 1\n  <<: *u\n«  new: 2\n»",
		"a line separator in a value":  "u: \"a\u2028b\u2028c\"\nt: {a: 1«, new: 2»}\n",
		"no end to the last line":      "t:\n  a: 1\n«  new: 2\n»u: |\n  text",
		"the end of the document":      "---\nu: 1\n«\nt:\n  new: 2\n»...\n",
		"an indented document":         "  u: 1\n«\n  t:\n    new: 2\n»",
		"the last value keeps its end": "u: |+\n  text\n\n«t:\n  new: 2\n»",
	} {
		t.Run(name, func(t *testing.T) {
			before, after := marked(source)
			d := typed(before)
			d.start("t", "")
			d.put([]string{"t"}, "new: 2", "")
			require.NoError(t, d.err)
			assert.Equal(t, after, d.String())
		})
	}
}

func TestAnItemIsAddedToAnyList(t *testing.T) {
	for before, after := range map[string]string{
		"t: &t\n- a\nu: 1\n": "t: &t\n- a\n- new\nu: 1\n",
		"t: ~ # none\n":      "t:  # none\n  - new\n",
		"{t: null}\n":        "{t:  [new]}\n",
	} {
		d := typed(before)
		d.put([]string{"t"}, "- new", "")
		assert.Equal(t, after, d.String())
	}
}

func TestAnEntryThatWouldChangeMoreIsRefused(t *testing.T) {
	for name, source := range map[string]string{
		"another key shares the map": "v: 1\nt: &t {a: 1}\nu: *t\n",
		"the map is another key's":   "u: &u {a: 1}\nt: *u\n",
		"it would be the default":    "u: &u {a: 1}\nt: {<<: *u}\n",
		"there is no map":            "v: 1\nt: text\n",
	} {
		t.Run(name, func(t *testing.T) {
			d := typed(source)
			d.put([]string{"t"}, "new: 2", "")
			require.ErrorContains(t, d.err, "prompt.yaml:2:1: adding `new: 2` here")
			assert.Equal(t, source, d.String())
		})
	}
}

func TestAnEntryIsRemovedAndAllElseStays(t *testing.T) {
	for source, want := range map[string]string{
		"t:\n  - {a: 1}\n  # on b\n  - {b: 2}\n": "t:\n  # on b\n  - {b: 2}\n",
		"t:\n  - a: 1\n    b: 2\n\nu: 1\n":       "t:\n   []\n\nu: 1\n",
		"t:\n  a:\n    x: 1\n\n  b: 2 # kept\n":  "t:\n\n  b: 2 # kept\n",
		"t: {a: [1, 2],  b: 2} # kept\n":         "t: {b: 2} # kept\n",
		"t: {é: 1}\n":                            "t: {}\n",
		"t: [\n  {a: 1},\n  {b: 2}\n  ]\n":       "t: [\n  {b: 2}\n  ]\n",
		"t:\n  - &a {a: 1}\nu: *a\n":             "t:\n  - &a {a: 1}\nu: *a\n",
		"t: &t {a: 1}\nu: *t\n":                  "t: &t {a: 1}\nu: *t\n",
	} {
		d := typed(source)
		assert.Equal(t, want != source, d.remove(d.at("t"), d.content("t")[0]), source)
		assert.Equal(t, want, d.String())
	}
	d := typed("t: {a: 1, b: {c: 2}} # kept\n")
	assert.True(t, d.remove(d.at("t"), d.content("t")[2]))
	assert.Equal(t, "t: {a: 1} # kept\n", d.String())
}
