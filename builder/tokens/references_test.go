package tokens

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

// A reference is a text whose counts are known, or half of one.
type reference struct {
	name, text string
	words      []word
	counts     map[string]float64
	amounts    map[term]float64
	// script is that of the most bytes outside Latin, if they are a third of all.
	script          string
	english, halved bool
}

// A term is what has one weight.
type term struct {
	script  string
	feature feature
}

func newReference(counter *estimator, name, text string, counts map[string]float64) reference {
	r := reference{name: name, text: text, counts: counts, amounts: map[term]float64{}, script: latin}
	sizes := map[string]int{}
	for part := range words(text) {
		w := counter.word(part)
		r.words = append(r.words, w)
		w.features(func(script string, f feature, amount float64) { r.amounts[term{script, f}] += amount })
		script := latin
		for _, char := range w.text {
			script = scriptOf(char, script)
			sizes[script] += utf8.RuneLen(char)
		}
	}
	r.english = strings.HasPrefix(name, "prompt/")
	most := len(text) / 3
	for _, script := range otherScripts() {
		if sizes[script] > most {
			r.script, most = script, sizes[script]
		}
	}
	if r.amounts[term{"Hiragana", chars}] > 0 && r.script == "Han" { // Japanese
		r.script = "Hiragana"
	}
	return r
}

func otherScripts() []string { return append([]string{symbols, boxes}, referenced...) }

// references returns the texts by script.
// A script's only text comes as two halves, so that each can be held out.
func references(t *testing.T) (all []reference) {
	t.Helper()
	prompts, err := os.Open("../../../shared/model-vectors.jsonl")
	if err != nil {
		t.Skip("there is no ../shared/model-vectors.jsonl")
	}
	defer prompts.Close()
	packed, err := os.Open("../../../shared/language-vectors.jsonl.gz")
	if err != nil {
		t.Skip("there is no ../shared/language-vectors.jsonl.gz")
	}
	defer packed.Close()
	languages, err := gzip.NewReader(packed)
	require.NoError(t, err)

	byScript, counter := map[string][]reference{}, newEstimator(nil)
	for lines := json.NewDecoder(io.MultiReader(prompts, languages)); lines.More(); {
		var fields map[string]any
		require.NoError(t, lines.Decode(&fields))
		name, counts := fields["name"].(string), map[string]float64{}
		if strings.HasPrefix(name, "language/") {
			continue // the second file has it too
		}
		for encoding := range fitted {
			counts[encoding] = fields[encoding].(float64)
		}
		r := newReference(counter, name, fields["text"].(string), counts)
		byScript[r.script] = append(byScript[r.script], r)
	}
	for _, script := range slices.Sorted(maps.Keys(byScript)) {
		if texts := byScript[script]; len(texts) == 1 {
			all = append(all, texts[0].halves(counter)...)
		} else {
			all = append(all, texts...)
		}
	}
	return all
}

// halves shares a text's counts out by bytes, since nobody has counted its halves.
// They show whether a weight holds along one text, and no more.
func (r reference) halves(counter *estimator) (both []reference) {
	all := []rune(r.text)
	for _, half := range []string{string(all[:len(all)/2]), string(all[len(all)/2:])} {
		counts := map[string]float64{}
		for encoding, count := range r.counts {
			counts[encoding] = count * float64(len(half)) / float64(len(r.text))
		}
		part := newReference(counter, r.name, half, counts)
		part.script, part.halved = r.script, true
		both = append(both, part)
	}
	return both
}

// under returns the estimate and the ceiling as shares of the reference.
func (r reference) under(m *model, encoding string) (estimate, ceiling float64) {
	for _, w := range r.words {
		weighed := m.weigh(w)
		estimate, ceiling = estimate+float64(weighed.estimate), ceiling+float64(weighed.ceiling)
	}
	return estimate / 1000 / r.counts[encoding], ceiling / 1000 / r.counts[encoding]
}
