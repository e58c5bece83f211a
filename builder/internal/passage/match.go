package passage

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/internal/code"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A matching gives each stretch of one output to at most one passage.
type matching struct {
	*Run
	sources *Sources
	*scratch
	taken  []bool
	claims []occurrence
}

// scratch is what a matching needs only while it is made. Making it anew for each output would take most of the time.
type scratch struct {
	letters     letters
	occurrences []occurrence
	found       map[*fragment][]occurrence
	present     map[*Passage]*candidate
	// filled counts the passages of each definition that the output has whole.
	filled map[*code.Node]int
	ran    map[string]bool
	twins  map[string][]*candidate
}

var scratches = sync.Pool{New: func() any {
	return &scratch{
		found: map[*fragment][]occurrence{}, present: map[*Passage]*candidate{}, filled: map[*code.Node]int{},
		ran: map[string]bool{}, twins: map[string][]*candidate{},
	}
}}

func (s *scratch) release() {
	clear(s.found)
	clear(s.present)
	clear(s.filled)
	clear(s.ran)
	clear(s.twins)
	scratches.Put(s)
}

type candidate struct {
	*Passage
	// size is the letters of the fragments that the output has.
	size  int
	whole bool
	// anchor is the longest of those.
	anchor int
	// doubt is 0, or one of the constants below. The more doubtful get only the text that is left.
	doubt int
	// ran means that this run has evaluated it, for all that is known.
	ran bool
}

const (
	// outdone text is in a function and has not run this time, or has a twin whose neighbours show.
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
		case !c.ran && m.sources.traced(mark) && c.node.Within(code.Func) != nil:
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

func (s *Sources) match(run *Run) *matching {
	m := &matching{Run: run, sources: s, scratch: scratches.Get().(*scratch), taken: make([]bool, len(run.Text))}

	var all []*candidate
	var around occurrence
	m.letters.read(run.Text)
	m.occurrences = s.index.find(m.occurrences[:0], run.Text, m.letters)
	for i := range m.occurrences {
		o := &m.occurrences[i]
		if v := m.valueAt(o.from); v.End >= o.to && v.End-v.Start > o.to-o.from+2 {
			continue // a value happens to hold these words
		}
		if o.inside = around.to >= o.to && len(around.key) > len(o.key); o.to > around.to && s.likely(o.of) {
			around = *o
		}
		if earlier := m.found[o.fragment]; earlier != nil {
			m.found[o.fragment] = append(earlier, *o)
		} else {
			m.found[o.fragment] = m.occurrences[i : i+1 : i+1] // most occur once, and need no list of their own
		}
		if m.present[o.of] == nil {
			m.present[o.of] = &candidate{Passage: o.of}
			all = append(all, m.present[o.of])
		}
	}
	all = slices.DeleteFunc(all, func(c *candidate) bool { return !m.weigh(c) })
	m.doubt(all)
	slices.SortStableFunc(all, m.compare)
	m.claims = make([]occurrence, 0, len(m.found))
	for level := range unlikely + 1 {
		claimed := slices.DeleteFunc(slices.Clone(all), func(c *candidate) bool { return c.doubt != level || !m.claim(c) })
		for _, c := range claimed {
			for again := true; again; { // a loop prints it many times
				again = m.claim(c)
			}
		}
	}
	slices.SortFunc(m.claims, func(a, b occurrence) int { return a.from - b.from })
	m.Spans = m.spans()
	m.release()
	return m
}

func (m *matching) valueAt(offset int) text.Span {
	if i := sort.Search(len(m.Values), func(i int) bool { return m.Values[i].End > offset }); i < len(m.Values) && m.Values[i].Start <= offset {
		return m.Values[i]
	}
	return text.Span{}
}

// weigh reports whether the output has enough of a passage to count it at all.
func (m *matching) weigh(c *candidate) bool {
	c.anchor, c.whole = -1, true
	for i, f := range c.fragments {
		if m.found[f] == nil {
			c.whole = false
			continue
		}
		c.size += len(f.key)
		if c.anchor < 0 || len(f.key) > len(c.fragments[c.anchor].key) {
			c.anchor = i
		}
	}
	if c.whole && c.role == counted {
		m.filled[c.definition]++
	}
	return c.whole || len(c.fragments[c.anchor].key) >= telling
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

// claim takes a free occurrence of the anchor, and the nearest of each other fragment around it.
func (m *matching) claim(c *candidate) bool {
	anchor, ok := m.bestAnchor(c)
	if !ok {
		return false
	}
	chain := []occurrence{anchor}
	for i, edge := c.anchor+1, anchor.to; i < len(c.fragments); i++ {
		if o, ok := m.nextFree(c.fragments[i], edge, 1); ok {
			chain, edge = append(chain, o), o.to
		}
	}
	for i, edge := c.anchor-1, anchor.from; i >= 0; i-- {
		if o, ok := m.nextFree(c.fragments[i], edge, -1); ok {
			chain, edge = append(chain, o), o.from
		}
	}
	if len(chain) < len(c.fragments) && len(anchor.key) < telling {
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

// bestAnchor prefers an occurrence that the passage's next fragment follows closely.
func (m *matching) bestAnchor(c *candidate) (best occurrence, ok bool) {
	f, nearest := c.fragments[c.anchor], 0
	for len(m.found[f]) > 0 && !m.free(m.found[f][0]) {
		m.found[f] = m.found[f][1:]
	}
	for _, o := range m.found[f][:min(len(m.found[f]), 8)] {
		distance := 0
		if c.anchor+1 < len(c.fragments) {
			distance = len(m.Text)
			if next, found := m.nextFree(c.fragments[c.anchor+1], o.to, 1); found {
				distance = next.from - o.to
			}
		}
		if m.free(o) && (!ok || distance < nearest) {
			best, nearest, ok = o, distance, true
		}
	}
	return best, ok
}

// nextFree passes over words that are part of a longer text, as those of what fills a hole
// may be, unless there are no others.
func (m *matching) nextFree(f *fragment, edge, direction int) (next occurrence, ok bool) {
	const farthest = 16
	found := m.found[f]
	i := sort.Search(len(found), func(i int) bool { return found[i].from >= edge }) + min(direction, 0)
	for passed := 0; i >= 0 && i < len(found) && passed < farthest; i += direction {
		switch {
		case !m.free(found[i]):
			continue
		case !found[i].inside:
			return found[i], true
		case !ok:
			next, ok = found[i], true
		}
		passed++
	}
	return next, ok
}

func (m *matching) free(o occurrence) bool { return !slices.Contains(m.taken[o.from:o.to], true) }

// spans places the claims. A wrong place is worse than none, so a lone word counts only
// if passages and values account for its whole line.
func (m *matching) spans() []text.Span {
	spans, end := make([]text.Span, 0, len(m.claims)), 0
	for i, o := range m.claims {
		own := o.of.Parts[o.part]
		written := own.Text[o.start:o.end]
		if o.of.role == dormant || m.valueAt(o.from).End >= o.to || o.of.letters < telling && !strings.ContainsFunc(written, isBreak) && !m.lineIsExplained(o.from) {
			continue
		}
		if written != m.Text[o.from:o.to] {
			spans = appendAt(spans, value.Retrace(m.Text[o.from:o.to], o.traced(), o.traced().SpanAt(0).From), o.from)
			end = o.to
			continue
		}
		limit := len(m.Text)
		if i+1 < len(m.claims) {
			limit = m.claims[i+1].from
		}
		// The marks around the letters are the passage's too, as far as they are the same.
		first, last := o.start, o.end
		for o.from > end && first > 0 && m.Text[o.from-1] == own.Text[first-1] {
			o.from, first = o.from-1, first-1
		}
		for o.to < limit && last < len(own.Text) && m.Text[o.to] == own.Text[last] {
			o.to, last = o.to+1, last+1
		}
		spans, end = appendAt(spans, own.Slice(first, last), o.from), o.to
	}
	return spans
}

func appendAt(spans []text.Span, t text.Traced, offset int) []text.Span {
	for _, span := range t.Spans {
		span.Start, span.End = span.Start+offset, span.End+offset
		spans = append(spans, span)
	}
	return spans
}

// isBreak tells a phrase from a single word, in scripts with and without spaces.
func isBreak(r rune) bool { return r == ' ' || r > unicode.MaxLatin1 }

func (m *matching) lineIsExplained(offset int) bool {
	const reach = 400 // a longer line is taken in part
	from := max(0, offset-reach)
	from += strings.LastIndexByte(m.Text[from:offset], '\n') + 1
	line, _, _ := strings.Cut(m.Text[from:min(len(m.Text), offset+reach)], "\n")
	for i, r := range line {
		if unicode.IsLetter(r) && !m.taken[from+i] && m.valueAt(from+i).End == 0 {
			return false
		}
	}
	return true
}
