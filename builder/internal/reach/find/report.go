package find

import (
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/reach"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
)

// Report places some runs, and says what they reach between them.
func (s *Sources) Report(runs ...*reach.Run) *reach.Report {
	s.mu.Lock()
	defer s.mu.Unlock()
	shown, _ := s.place(runs)
	report := &reach.Report{
		Unknown: slices.Clone(s.faults), Unparsed: s.unparsed, FromFunction: s.entry != nil, IsPrivate: s.withholds,
	}
	// gapOf has the index of each branch's gap.
	gapOf := map[match.Neighbourhood]int{}
	for _, p := range s.counted() {
		plain := &reach.Passage{Parts: p.Parts, At: p.At(), Guess: p.Guess, Reached: shown.Has(&p.Text)}
		report.Passages = append(report.Passages, plain)
		if plain.Reached {
			report.Reached++
		}
		if plain.Reached || !p.isName {
			report.Counted++
		}
		if plain.Reached || !p.Worthy() {
			continue
		}
		if _, known := gapOf[p.Neighbourhood()]; !known {
			gapOf[p.Neighbourhood()] = len(report.Gaps)
			first := shown.FirstMissing(&p.Text)
			report.Gaps = append(report.Gaps, reach.Gap{Text: first, Condition: p.condition(), Guess: true})
		}
		gap := &report.Gaps[gapOf[p.Neighbourhood()]]
		gap.Passages, gap.Guess = append(gap.Passages, plain), gap.Guess && p.Guess
	}
	return report
}
