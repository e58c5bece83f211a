package sweep

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder"
)

const (
	// reach is how many bytes before a seam a match may start, and after it may end.
	reach = 400
	// maxSteps bounds the search for matches across seams.
	maxSteps = 1 << 20
)

// tailOf returns the end of a text, in which a match across a seam can start.
func tailOf(s string) string {
	from := max(0, len(strings.TrimRightFunc(s, unicode.IsSpace))-reach)
	for from > 0 && !utf8.RuneStart(s[from]) {
		from--
	}
	return s[from:]
}

// A crossing follows the start of a match through the chunks after it.
type crossing struct {
	*packSurvey
	match Matcher
	when  builder.Condition
	visit func(setting) bool
	// lastReader has for each dimension the last chunk that reads it.
	lastReader map[int]int
	tried      map[string]bool
	steps      int
	stopped    bool
}

func (p *packSurvey) crossings(m Matcher, when builder.Condition, visit func(setting) bool) bool {
	x := crossing{packSurvey: p, match: m, when: when, visit: visit, lastReader: map[int]int{}}
	for k, c := range p.chunks {
		for _, d := range c.dimensions {
			x.lastReader[d] = k
		}
	}
	for k, c := range p.chunks {
		pending := make([]bool, len(c.texts))
		for i, s := range c.texts {
			if tail := tailOf(s); !isBlank(tail) {
				_, pending[i] = m(tail, len(strings.TrimRightFunc(tail, unicode.IsSpace)))
			}
		}
		x.tried = map[string]bool{}
		x.eachCell(c, func(set setting, text int32) {
			if pending[text] {
				tail := tailOf(c.texts[text])
				x.follow(k, tail, len(strings.TrimRightFunc(tail, unicode.IsSpace)), slices.Clone(set))
			}
		})
	}
	return x.steps <= maxSteps
}

func (x *crossing) eachCell(c *chunk, do func(set setting, text int32)) {
	cells := c.cells
	for set := range x.space.settings(c.dimensions) {
		if x.stopped || x.steps > maxSteps {
			return
		}
		if _, ok := x.space.meeting(set, x.when); ok {
			do(set, cells[0].text)
		}
		cells = cells[1:]
	}
}

// follow tries each text that can come after chunk k, whose own ends the window.
func (x *crossing) follow(k int, window string, seam int, soFar setting) {
	if k+1 == len(x.chunks) || len(window) > seam+reach {
		return
	}
	if x.chunks[k].closes {
		window = strings.TrimRightFunc(window, unicode.IsSpace) + builder.Separator
	}
	// Many settings give the same text, and differ in nothing that a later chunk reads.
	key := fmt.Sprint(k, seam, window, slices.DeleteFunc(slices.Clone(soFar), func(at pick) bool { return x.lastReader[at.dimension] <= k }))
	x.steps += 1 + len(soFar)/16
	if x.tried[key] {
		return
	}
	x.tried[key] = true
	c := x.chunks[k+1]
	x.eachCell(c, func(set setting, text int32) {
		x.steps++
		both, ok := merged(soFar, set)
		if !ok {
			return
		}
		s := c.texts[text]
		if x.startsSection(k+1, window) {
			s = strings.TrimLeftFunc(s, unicode.IsSpace)
		}
		longer := window + strings.ToValidUTF8(s[:min(len(s), reach+1)], "")
		found, pending := x.match(longer, seam)
		if found && !x.tried[longer] {
			x.tried[longer], x.stopped = true, !x.visit(both)
			x.steps += len(x.chunks)
		}
		if pending {
			x.follow(k+1, longer, seam, both)
		}
	})
}

func (x *crossing) startsSection(k int, window string) bool {
	return x.chunks[k-1].closes || strings.HasSuffix(window, builder.Separator)
}
