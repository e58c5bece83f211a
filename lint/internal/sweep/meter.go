package sweep

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// A meter measures text that arrives in parts. Chars simply add up. Tokens do not,
// because one can span two parts; but only a word or so at the end of a part can
// still change. That word is the tail, and is counted with what follows it.
type meter struct {
	unit    builder.Unit
	counter builder.Counter
	counted map[string]int
}

type meterKey struct {
	unit     builder.Unit
	encoding string
	ceiling  bool
}

func (s *Sweep) meterFor(unit builder.Unit, counter builder.Counter) *meter {
	own, ok := counter.(*tokens.Counter)
	key := meterKey{unit, counter.Encoding(), ok && own.IsCeiling()}
	if s.meters[key] == nil {
		s.meters[key] = &meter{unit: unit, counter: counter, counted: map[string]int{}}
	}
	return s.meters[key]
}

func (m *meter) additive() bool { return m.unit != builder.Tokens }

// scale is what one of the unit measures. Estimates add up only before they are rounded.
func (m *meter) scale() int {
	if m.additive() {
		return 1
	}
	return 1000
}

func (m *meter) rounded(size int) int { return (size + m.scale()/2) / m.scale() }

func (m *meter) size(s string) int {
	switch m.unit {
	case builder.Bytes:
		return len(s)
	case builder.UTF16:
		return text.UTF16(s)
	case builder.Chars:
		return text.Chars(s)
	}
	n, ok := m.counted[s]
	if !ok && s != "" {
		n = m.counter.Thousandths(s)
		m.counted[s] = n
	}
	return n
}

// feed returns the size of what is settled once s follows a tail, and the new tail.
func (m *meter) feed(tail, s string) (settled int, rest string) {
	if m.additive() {
		return m.size(s), ""
	}
	if head, last, ok := innerCuts(s); ok {
		return m.size(tail+s[:head]) + m.size(s[head:last]), s[last:]
	}
	s = tail + s
	_, last, _ := innerCuts(s)
	return m.size(s[:last]), s[last:]
}

// innerCuts returns the first and the last place in s that no token can span,
// whatever stands around s.
func innerCuts(s string) (first, last int, ok bool) {
	first, last, ok = tokens.Ends(" " + s) // nothing is settled after a blank
	return max(0, first-1), max(0, last-1), ok
}

// whole measures a prompt by its paragraphs, most of which other prompts share.
func (m *meter) whole(s string) int {
	if m.additive() {
		return m.size(s)
	}
	total, tail := 0, ""
	for paragraph := range strings.SplitAfterSeq(s, builder.Separator) {
		if len(tail) > len(paragraph)+1024 { // text without cuts would be copied again and again
			return m.size(s)
		}
		settled, rest := m.feed(tail, paragraph)
		total, tail = total+settled, rest
	}
	return total + m.size(tail)
}
