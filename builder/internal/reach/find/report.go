package find

import (
	"slices"
	"sync/atomic"

	"github.com/remoteclaw/promptscope/builder/internal/reach"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
	"github.com/remoteclaw/promptscope/builder/lanes"
)

// Report places some runs, and says what they reach between them.
func (s *Sources) Report(runs ...*reach.Run) *reach.Report {
	s.mu.Lock()
	defer s.mu.Unlock()
	shown, _ := s.place(runs)
	report := &reach.Report{
		Unknown: slices.Clone(s.faults), Unparsed: s.unparsed, FromFunction: s.entry != nil, IsPrivate: s.withholds,
	}
	report.Letters, report.Placed = countLetters(runs)
	// gapOf has the index of each branch's gap.
	gapOf := map[match.Neighbourhood]int{}
	sides := sidesOf(s.counted(), shown)
	for _, p := range s.counted() {
		plain := &reach.Passage{Parts: p.Parts, At: p.At(), Reached: shown.Has(&p.Text), ForTool: sides.isForTool(p)}
		report.Passages = append(report.Passages, plain)
		if plain.Reached {
			report.Reached++
		}
		if plain.Reached || p.isCertain() {
			report.Counted++
		}
		if plain.Reached || !p.isCertain() {
			continue
		}
		if _, known := gapOf[p.Neighbourhood()]; !known {
			gapOf[p.Neighbourhood()] = len(report.Gaps)
			first := shown.FirstMissing(&p.Text)
			report.Gaps = append(report.Gaps, reach.Gap{Text: first, Condition: p.condition()})
		}
		gap := &report.Gaps[gapOf[p.Neighbourhood()]]
		gap.Passages = append(gap.Passages, plain)
	}
	return report
}

// ownerSides says of each owner of a passage where its text has shown.
type ownerSides map[*code.Node]match.Side

func sidesOf(passages []*Passage, shown match.Shown) ownerSides {
	sides := ownerSides{}
	for _, p := range passages {
		side := shown.Side(&p.Text)
		for _, owner := range p.owners() {
			sides[owner] |= side
		}
	}
	return sides
}

// isForTool goes by the nearest owner that has shown any text.
func (sides ownerSides) isForTool(p *Passage) bool {
	for _, owner := range p.owners() {
		if side := sides[owner]; side != 0 {
			return side == match.InTools
		}
	}
	return false
}

func countLetters(runs []*reach.Run) (letters, placed int) {
	var all, known atomic.Int64
	lanes.Each(len(runs), func(i int) {
		prompt := runs[i].Text[:len(runs[i].Text)-runs[i].Trailing]
		rest := []byte(prompt)
		for _, span := range slices.Concat(runs[i].Spans, runs[i].Values) {
			clear(rest[min(span.Start, len(rest)):min(span.End, len(rest))])
		}
		size := len(match.NewDigest(prompt))
		all.Add(int64(size))
		known.Add(int64(size - len(match.NewDigest(string(rest)))))
	})
	return int(all.Load()), int(known.Load())
}
