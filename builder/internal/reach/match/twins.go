package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
)

const (
	// outdone text is in a function and has not run this time, shows only words that others have too,
	// or has a twin whose neighbours show.
	outdone = iota + 1
	// unlikely text is not known to have run at all.
	unlikely
)

func (m *matching) doubt(all []*candidate) {
	ran, twins := m.ran, m.twins
	for mark := range strings.FieldsSeq(m.Evaluated) {
		ran[mark] = true
	}
	for _, c := range all {
		c.ran = c.Node.Mark == "" || ran[c.Node.Mark]
		anchor := c.fragments[c.anchor]
		switch {
		case !m.likely(c.Text):
			c.doubt = unlikely
		case !c.ran && m.runtime.Reports(c.Node.Mark) && c.Node.Within(code.Func) != nil,
			!anchor.unique && slices.ContainsFunc(c.fragments, func(f *fragment) bool { return f.unique }):
			c.doubt = outdone
		default:
			twins[anchor.key] = append(twins[anchor.key], c)
		}
	}
	isSupported := func(c *candidate) bool { return m.support(c) >= 0 }
	for key, same := range twins {
		if len(same) == 1 || len(key) < Telling || !slices.ContainsFunc(same, isSupported) {
			continue
		}
		for _, c := range same {
			if !isSupported(c) {
				c.doubt = outdone
			}
		}
	}
}

// compare puts first the text that explains more. Twins are told apart by what the
// run has evaluated, and then by the text around them.
func (m *matching) compare(a, b *candidate) int {
	rank := func(holds bool) int {
		if holds {
			return 0
		}
		return 1
	}
	if a.size != b.size {
		return b.size - a.size
	}
	byAnchor := strings.Compare(a.fragments[a.anchor].key, b.fragments[b.anchor].key)
	if order := cmp.Or(rank(a.whole)-rank(b.whole), byAnchor, rank(a.ran)-rank(b.ran)); order != 0 {
		return order
	}
	byShare := cmp.Compare(m.share(b), m.share(a))
	return cmp.Or(m.support(b)-m.support(a), rank(!a.Guess)-rank(!b.Guess), byShare, len(a.Branches)-len(b.Branches))
}

// isATwins reports whether an occurrence is in the very case of another text that has run, as a heading
// "Current Sender" is beside a label "Current sender".
func (m *matching) isATwins(o occurrence, f *fragment) bool {
	const most = 8
	shown := m.Text[o.from:o.to]
	isWrittenSo := func(twin *fragment) bool {
		c := m.present[twin.of]
		return twin.written() == shown && c != nil && c.whole && c.doubt == 0 && twin.of.Role == Counted
	}
	twins := f.first.same
	return f.written() != shown && strings.EqualFold(f.written(), shown) && slices.ContainsFunc(twins[:min(len(twins), most)], isWrittenSo)
}

// share is how much of a text's definition shows. It tells which of two lists with some items in common was printed.
func (m *matching) share(c *candidate) float64 {
	return float64(m.filled[c.definition]) / float64(max(1, m.sizes[c.definition]))
}

// support is 1 if the other text of a text's branches shows, and -1 if some of it does not.
func (m *matching) support(c *candidate) (support int) {
	for _, b := range append(slices.Clip(c.Branches), nil) {
		switch around := m.showingOf(neighbourhoodOf(b, c.Text)); {
		case around.lacksSome:
			return -1
		case b == c.Node.Branch && slices.ContainsFunc(around.sizes, func(size int) bool { return size != c.size }):
			support = 1
		}
	}
	return support
}

// A showing is what an output has of a neighbourhood's texts.
type showing struct {
	lacksSome bool
	// sizes are two different sizes of those texts, as far as there are two.
	sizes []int
}

func (m *matching) showingOf(place Neighbourhood) showing {
	s, known := m.showings[place]
	if known {
		return s
	}
	for _, t := range m.neighbours[place] {
		present := m.present[t]
		if s.lacksSome = present == nil || !present.whole; s.lacksSome {
			break
		}
		if len(s.sizes) < 2 && !slices.Contains(s.sizes, present.size) {
			s.sizes = append(s.sizes, present.size)
		}
	}
	m.showings[place] = s
	return s
}

// A Neighbourhood is a branch, or what a function or a file has outside all branches.
type Neighbourhood struct {
	branch *code.Branch
	within *code.Node
	module *code.Module
}

// Neighbourhood returns the innermost one that holds the text.
func (t *Text) Neighbourhood() Neighbourhood { return neighbourhoodOf(t.Node.Branch, t) }

func neighbourhoodOf(b *code.Branch, t *Text) Neighbourhood {
	if b != nil {
		return Neighbourhood{branch: b}
	}
	return Neighbourhood{within: cmp.Or(t.Node.Within(code.Func), t.Node.Within(code.Define)), module: t.Node.Module}
}

// markUnique needs the texts to be indexed.
func markUnique(texts []*Text) {
	for _, t := range texts {
		for _, f := range t.fragments {
			same := f.first.same // in the order of their texts
			f.unique = len(f.key) >= Telling && same[0].of == same[len(same)-1].of
		}
	}
}

// isProven reports whether the output has all of a text's lines, one of which can come from
// nowhere else. It has then shown, even if a line that it shares was credited to another.
func (m *matching) isProven(c *candidate) bool {
	anchor := c.fragments[c.anchor]
	standsAlone := slices.ContainsFunc(m.found[anchor.first], func(o occurrence) bool { return !o.inside })
	return c.whole && c.doubt == 0 && c.Role == Counted && anchor.unique && standsAlone
}
