package find

import (
	"cmp"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
)

const (
	// outdone text is in a function and has not run this time, shows only words that others have too, or has a twin whose neighbours show.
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
		c.ran = c.node.Mark == "" || ran[c.node.Mark]
		switch mark := c.node.Mark; {
		case !m.sources.likely(c.Passage):
			c.doubt = unlikely
		case !c.ran && m.sources.traced(mark) && c.node.Within(code.Func) != nil,
			!c.fragments[c.anchor].unique && slices.ContainsFunc(c.fragments, func(f *fragment) bool { return f.unique }):
			c.doubt = outdone
		default:
			twins[c.fragments[c.anchor].key] = append(twins[c.fragments[c.anchor].key], c)
		}
	}
	for key, same := range twins {
		if len(same) == 1 || len(key) < telling || !slices.ContainsFunc(same, func(c *candidate) bool { return m.support(c) >= 0 }) {
			continue
		}
		for _, c := range same {
			if m.support(c) < 0 {
				c.doubt = outdone
			}
		}
	}
}

// compare puts first the passage that explains more. Twins are told apart by what the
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
	if order := cmp.Or(rank(a.whole)-rank(b.whole), strings.Compare(a.fragments[a.anchor].key, b.fragments[b.anchor].key)); order != 0 {
		return order
	}
	if a.ran != b.ran {
		return rank(a.ran) - rank(b.ran)
	}
	return cmp.Or(m.support(b)-m.support(a), rank(!a.Guess)-rank(!b.Guess), cmp.Compare(m.share(b), m.share(a)), len(a.Branches)-len(b.Branches))
}

// share is how much of a passage's definition shows. It tells which of two lists with some items in common was printed.
func (m *matching) share(c *candidate) float64 {
	return float64(m.filled[c.definition]) / float64(max(1, m.sources.sizes[c.definition]))
}

// support is 1 if the other text of a passage's branches shows, and -1 if some of it does not.
func (m *matching) support(c *candidate) (support int) {
	for _, b := range append(slices.Clip(c.Branches), nil) {
		for _, other := range m.sources.neighbours[neighbourhoodOf(b, c.Passage)] {
			switch present := m.present[other]; {
			case present == nil || !present.whole:
				return -1
			case present.size != c.size && b == c.node.Branch:
				support = 1
			}
		}
	}
	return support
}

// A neighbourhood is a branch, or what a function or a file has outside all branches.
type neighbourhood struct {
	branch *code.Branch
	within *code.Node
	module *code.Module
}

func neighbourhoodOf(b *code.Branch, p *Passage) neighbourhood {
	if b != nil {
		return neighbourhood{branch: b}
	}
	return neighbourhood{within: cmp.Or(p.node.Within(code.Func), p.node.Within(code.Define)), module: p.node.Module}
}

func markUnique(passages []*Passage) {
	owners := map[string]*Passage{}
	for _, p := range passages {
		for _, f := range p.fragments {
			if owner, known := owners[f.key]; known && owner != p {
				owners[f.key] = nil
			} else {
				owners[f.key] = p
			}
		}
	}
	for _, p := range passages {
		for _, f := range p.fragments {
			f.unique = len(f.key) >= telling && owners[f.key] == p
		}
	}
}

// isProven reports whether the output has all of a passage's lines, one of which can come from
// nowhere else. It has then shown, even if a line that it shares was credited to another.
func (m *matching) isProven(c *candidate) bool {
	anchor := c.fragments[c.anchor]
	return c.whole && c.doubt == 0 && c.role == counted && anchor.unique && slices.ContainsFunc(m.found[anchor], func(o occurrence) bool { return !o.inside })
}
