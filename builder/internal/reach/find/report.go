package find

import "github.com/remoteclaw/promptscope/builder/internal/reach"

// Report places some runs, and says what they reach between them.
func (s *Sources) Report(runs ...*reach.Run) *reach.Report {
	own := make([]*Run, len(runs))
	for i, run := range runs {
		own[i] = &Run{Text: run.Text, Values: run.Values, Evaluated: run.Evaluated}
	}
	found := s.Place(own...)
	for i, run := range runs {
		run.Spans = own[i].Spans
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	report := &reach.Report{Unknown: found.Unknown, Unparsed: found.Unparsed, FromFunction: s.entry != nil, IsPrivate: found.IsPrivate}
	report.Counted, report.Reached = found.Counts()
	plain := map[*Passage]*reach.Passage{}
	for _, p := range found.All {
		plain[p] = &reach.Passage{Parts: p.Parts, At: p.At(), Guess: p.Guess, Reached: true}
		report.Passages = append(report.Passages, plain[p])
	}
	for _, p := range found.Unreached {
		plain[p].Reached = false
	}
	for _, g := range found.Gaps() {
		gap := reach.Gap{Text: g.Text, Condition: g.Condition, Guess: g.Guess()}
		for _, p := range g.Passages {
			gap.Passages = append(gap.Passages, plain[p])
		}
		report.Gaps = append(report.Gaps, gap)
	}
	return report
}
