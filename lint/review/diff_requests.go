package review

import (
	"context"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// pairRequests sets each finished prompt against the one that is most like it on the other side,
// since their numbers say nothing. It returns the most chars by which one has grown.
func pairRequests(older, newer *version) (growth int) {
	if len(older.runs()) == 0 || len(newer.runs()) == 0 || newer.source.TakesParams() {
		return 0
	}
	before, after := newShelf(older.runs()), newShelf(newer.runs())
	older.likest, newer.likest = map[string]builder.Variant{}, map[string]builder.Variant{}
	for i, run := range after.runs {
		j := before.likest(after.texts[i])
		older.likest[run.Variant[builder.RequestToggle]] = before.runs[j].Variant
		growth = max(growth, text.Chars(after.texts[i])-text.Chars(before.texts[j]))
	}
	for i, run := range before.runs {
		newer.likest[run.Variant[builder.RequestToggle]] = after.runs[after.likest(before.texts[i])].Variant
	}
	return growth
}

// LikestRequest returns the variant of a source's request that is most like a prompt.
func LikestRequest(ctx context.Context, source builder.Source, prompt *builder.Prompt) (builder.Variant, error) {
	source.Files = nil // only the words matter
	var runs []sweep.Run
	for _, toggle := range source.Toggles() {
		for _, option := range toggle.Options {
			variant := builder.Variant{toggle.Name: option}
			candidate, err := source.Prompt(ctx, variant)
			if err != nil {
				return nil, err
			}
			runs = append(runs, sweep.Run{Variant: variant, Prompt: candidate})
		}
	}
	if runs == nil {
		return source.Start(), nil
	}
	return runs[newShelf(runs).likest(countedText(prompt))].Variant, nil
}

func countedText(prompt *builder.Prompt) string {
	parts := []string{prompt.Text}
	for _, tool := range prompt.Tools {
		parts = append(parts, tool.Counted())
	}
	return strings.Join(parts, "")
}

// A shelf finds prompts by their words.
type shelf struct {
	runs []sweep.Run
	// texts has all that is counted of each, and weights the size of its distinct words.
	texts   []string
	weights []int
	byText  map[string]int
	byWord  map[string][]int
}

func newShelf(runs []sweep.Run) *shelf {
	s := &shelf{runs: runs, weights: make([]int, len(runs)), byText: map[string]int{}, byWord: map[string][]int{}}
	for i, run := range runs {
		s.texts = append(s.texts, countedText(run.Prompt))
		s.byText[s.texts[i]] = i
		for word := range wordsOf(s.texts[i]) {
			s.byWord[word], s.weights[i] = append(s.byWord[word], i), s.weights[i]+len(word)
		}
	}
	return s
}

func wordsOf(s string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return strings.ContainsRune(" \t\n\",.:;。、", r) }) {
		words[word] = true
	}
	return words
}

// likest returns the prompt that shares the largest part of its words with a text.
func (s *shelf) likest(other string) (best int) {
	// A word that more prompts than this have is passed over, which keeps a long log from taking quadratic time.
	const mostOwners = 200
	if same, ok := s.byText[other]; ok {
		return same
	}
	shared, weight := map[int]int{}, 0
	for word := range wordsOf(other) {
		weight += len(word)
		if owners := s.byWord[word]; len(owners) <= mostOwners {
			for _, i := range owners {
				shared[i] += len(word)
			}
		}
	}
	likeness := func(i int) float64 { return float64(shared[i]) / float64(1+weight+s.weights[i]) }
	for i := range shared {
		if likeness(i) > likeness(best) || likeness(i) == likeness(best) && i < best {
			best = i
		}
	}
	return best
}
