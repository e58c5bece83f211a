package match

import (
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
)

// A Result says what an output shows.
type Result struct {
	// Whole are the counted texts that it shows whole, and Strays the dormant ones.
	Whole, Strays []*Text
	// Taken says for each byte whether some text accounts for it.
	Taken []bool
	shown []sighting
}

type sighting struct {
	*fragment
	side Side
}

// A Side is a set of the parts of a request.
type Side uint8

// The conversation is neither of these.
const (
	InPrompt Side = 1 << iota
	InTools
)

func (m *matching) sideAt(offset int) Side {
	switch end := len(m.Text) - m.Trailing; {
	case offset < end-m.Tools:
		return InPrompt
	case offset < end:
		return InTools
	}
	return 0
}

// A Runtime is what the runs have reported between them.
type Runtime struct {
	// Reports tells the marks that a run reports if it evaluates them. Evaluated has those that some run has.
	Reports   func(mark string) bool
	Evaluated map[string]bool
	// PlacesDormant means that little is known of what leads to text, so that any telling line of it is placed.
	PlacesDormant bool
}

// A Matcher looks for some texts, in any number of outputs at once.
type Matcher struct {
	runtime    *Runtime
	index      *index
	neighbours map[Neighbourhood][]*Text
	// sizes counts the texts of each definition.
	sizes map[*code.Node]int
}

// New takes texts that are cut. It has to be made anew when one of them changes.
func New(texts []*Text, runtime *Runtime) *Matcher {
	m := &Matcher{runtime, newIndex(texts), map[Neighbourhood][]*Text{}, map[*code.Node]int{}}
	markUnique(texts)
	for _, t := range texts {
		if t.Role == Counted {
			m.sizes[t.definition]++
		}
		if t.Role == Counted && t.letters >= Telling {
			m.neighbours[t.Neighbourhood()] = append(m.neighbours[t.Neighbourhood()], t)
		}
	}
	return m
}

// likely is false for a text that nothing leads to, or that no run has evaluated.
func (m *Matcher) likely(t *Text) bool {
	mark := t.Node.Mark
	return t.Role != Dormant && (mark == "" || m.runtime.Evaluated[mark] || !m.runtime.Reports(mark))
}

// result credits the texts that are proven to show, and those that have claimed a stretch.
func (m *matching) result(proven []*Text) *Result {
	r := &Result{Whole: proven, Taken: m.taken}
	claimed := map[*Text]int{}
	for _, t := range proven {
		claimed[t] = len(t.fragments)
		for _, f := range t.fragments {
			r.shown = append(r.shown, sighting{fragment: f})
		}
	}
	for _, o := range m.claims {
		r.shown = append(r.shown, sighting{o.fragment, m.sideAt(o.from)})
		claimed[o.of]++
		switch {
		case claimed[o.of] != len(o.of.fragments):
		case o.of.Role == Counted:
			r.Whole = append(r.Whole, o.of)
		case o.of.Role == Dormant && m.valueAt(o.from).End < o.to:
			r.Strays = append(r.Strays, o.of)
		}
	}
	return r
}
