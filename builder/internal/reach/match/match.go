package match

import (
	"slices"
	"sort"
	"sync"

	"github.com/remoteclaw/promptscope/builder/internal/reach"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A matching gives each stretch of one output to at most one text.
type matching struct {
	*Matcher
	*reach.Run
	*scratch
	taken  []bool
	claims []occurrence
}

// scratch is what a matching needs only while it is made. Making it anew for each output would take most of the time.
type scratch struct {
	letters     letters
	occurrences []occurrence
	// found and isLikely go by the first fragment of each key, so that twins add no work for each occurrence.
	found    map[*fragment][]occurrence
	isLikely map[*fragment]bool
	present  map[*Text]*candidate
	showings map[Neighbourhood]showing
	// filled counts the texts of each definition that the output has whole.
	filled map[*code.Node]int
	ran    map[string]bool
	twins  map[string][]*candidate
}

var scratches = sync.Pool{New: func() any {
	return &scratch{
		found: map[*fragment][]occurrence{}, present: map[*Text]*candidate{}, filled: map[*code.Node]int{},
		ran: map[string]bool{}, twins: map[string][]*candidate{},
		isLikely: map[*fragment]bool{}, showings: map[Neighbourhood]showing{},
	}
}}

func (s *scratch) release() {
	clear(s.found)
	clear(s.isLikely)
	clear(s.showings)
	clear(s.present)
	clear(s.filled)
	clear(s.ran)
	clear(s.twins)
	scratches.Put(s)
}

type candidate struct {
	*Text
	// size is the letters of the fragments that the output has.
	size  int
	whole bool
	// anchor is the one of those that tells most.
	anchor int
	// doubt is 0, or one of the constants below. The more doubtful get only the text that is left.
	doubt int
	// ran means that this run has evaluated it, for all that is known.
	ran bool
}

// Match gives each stretch of an output to the text that explains it best, and fills in the run's spans.
func (m *Matcher) Match(run *reach.Run) *Result {
	own := &matching{Matcher: m, Run: run, scratch: scratches.Get().(*scratch)}
	own.taken = make([]bool, len(run.Text))
	defer own.release()

	all := own.candidates()
	own.doubt(all)
	slices.SortStableFunc(all, own.compare)
	var proven []*Text
	for _, c := range all {
		if own.isProven(c) {
			proven = append(proven, c.Text)
		}
	}
	own.claimAll(all)
	run.Spans = own.spans()
	return own.result(proven)
}

// candidates returns the texts of which the output has enough.
func (m *matching) candidates() (all []*candidate) {
	var around occurrence
	m.letters.read(m.Text)
	m.occurrences = m.index.find(m.occurrences[:0], m.Text, m.letters)
	for i := range m.occurrences {
		o := &m.occurrences[i]
		if v := m.valueAt(o.from); v.End >= o.to && v.End-v.Start > o.to-o.from+2 {
			continue // a value happens to hold these words
		}
		o.inside = around.to >= o.to && len(around.key) > len(o.key)
		if earlier := m.found[o.fragment]; earlier != nil {
			m.found[o.fragment] = append(earlier, *o)
		} else {
			m.found[o.fragment] = m.occurrences[i : i+1 : i+1] // most occur once, and need no list of their own
			all = m.admit(all, o.fragment)
		}
		if o.to > around.to && m.isLikely[o.fragment] {
			around = *o
		}
	}
	return slices.DeleteFunc(all, func(c *candidate) bool { return !m.weigh(c) })
}

// admit adds the texts that have a key, when it first occurs.
func (m *matching) admit(all []*candidate, first *fragment) []*candidate {
	for _, f := range first.same {
		m.isLikely[first] = m.isLikely[first] || m.likely(f.of)
		if m.present[f.of] == nil {
			m.present[f.of] = &candidate{Text: f.of}
			all = append(all, m.present[f.of])
		}
	}
	return all
}

// claimAll lets the least doubtful claim first. Each claims once before any claims again, as what a loop prints does.
func (m *matching) claimAll(all []*candidate) {
	m.claims = make([]occurrence, 0, len(m.found))
	for level := range unlikely + 1 {
		isOut := func(c *candidate) bool { return c.doubt != level || !m.claim(c) }
		for _, c := range slices.DeleteFunc(slices.Clone(all), isOut) {
			for again := true; again; {
				again = m.claim(c)
			}
		}
	}
	slices.SortFunc(m.claims, func(a, b occurrence) int { return a.from - b.from })
}

func (m *matching) valueAt(offset int) text.Span {
	i := sort.Search(len(m.Values), func(i int) bool { return m.Values[i].End > offset })
	if i < len(m.Values) && m.Values[i].Start <= offset {
		return m.Values[i]
	}
	return text.Span{}
}

// weigh reports whether the output has enough of a text to count it at all.
func (m *matching) weigh(c *candidate) bool {
	c.anchor, c.whole = -1, true
	for i, f := range c.fragments {
		if m.found[f.first] == nil {
			c.whole = false
			continue
		}
		c.size += len(f.key)
		if c.anchor < 0 || f.tellsMore(c.fragments[c.anchor]) {
			c.anchor = i
		}
	}
	if c.whole && c.Role == Counted {
		m.filled[c.definition]++
	}
	return c.whole || len(c.fragments[c.anchor].key) >= Telling
}

func (f *fragment) tellsMore(other *fragment) bool {
	return f.unique && !other.unique || f.unique == other.unique && len(f.key) > len(other.key)
}

// claim takes a free occurrence of the anchor, and the nearest of each other fragment around it.
func (m *matching) claim(c *candidate) bool {
	anchor, ok := m.bestAnchor(c)
	if !ok {
		return false
	}
	chain := m.chain(c, anchor, true)
	if len(chain) < len(c.fragments) { // a twin may have made its own words look like part of a longer text
		chain = m.chain(c, anchor, false)
	}
	if len(chain) < len(c.fragments) && len(anchor.key) < Telling {
		return false // its few words are there, but not in its order
	}
	for _, o := range chain {
		for i := o.from; i < o.to; i++ {
			m.taken[i] = true
		}
	}
	m.claims = append(m.claims, chain...)
	return true
}

func (m *matching) chain(c *candidate, anchor occurrence, choosy bool) []occurrence {
	chain := []occurrence{anchor}
	for i, edge := c.anchor+1, anchor.to; i < len(c.fragments); i++ {
		if o, ok := m.nextFree(c.fragments[i], edge, 1, choosy); ok {
			chain, edge = append(chain, o), o.to
		}
	}
	for i, edge := c.anchor-1, anchor.from; i >= 0; i-- {
		if o, ok := m.nextFree(c.fragments[i], edge, -1, choosy); ok {
			chain, edge = append(chain, o), o.from
		}
	}
	return chain
}

// bestAnchor prefers an occurrence that the text's next fragment follows closely.
func (m *matching) bestAnchor(c *candidate) (best occurrence, ok bool) {
	f, nearest := c.fragments[c.anchor].first, 0
	for len(m.found[f]) > 0 && !m.free(m.found[f][0]) {
		m.found[f] = m.found[f][1:]
	}
	for _, o := range m.found[f][:min(len(m.found[f]), 8)] {
		if m.isATwins(o, c.fragments[c.anchor]) {
			continue
		}
		distance := 0
		if c.anchor+1 < len(c.fragments) {
			distance = len(m.Text)
			if next, found := m.nextFree(c.fragments[c.anchor+1], o.to, 1, false); found {
				distance = next.from - o.to
			}
		}
		if m.free(o) && (!ok || distance < nearest) {
			best, nearest, ok = o, distance, true
		}
	}
	best.fragment = c.fragments[c.anchor]
	return best, ok
}

// nextFree, if it is choosy, passes over words that are part of a longer text, as those of what fills a hole may be.
func (m *matching) nextFree(f *fragment, edge, direction int, choosy bool) (occurrence, bool) {
	found := m.found[f.first]
	i := sort.Search(len(found), func(i int) bool { return found[i].from >= edge })
	for i += min(direction, 0); i >= 0 && i < len(found); i += direction {
		if m.free(found[i]) && (!choosy || !found[i].inside) {
			return occurrence{fragment: f, from: found[i].from, to: found[i].to}, true
		}
	}
	return occurrence{}, false
}

func (m *matching) free(o occurrence) bool { return !slices.Contains(m.taken[o.from:o.to], true) }
