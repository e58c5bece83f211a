package explore

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/run"
	"github.com/remoteclaw/promptscope/builder/internal/run/guard"
)

// newRefusal returns what the guard has refused a run for its values. What the sample is
// refused too is no fault of theirs, as when every run falls back from its database.
func (e *explorer) newRefusal(s setting, answer run.Answer) (_ guard.Refusal, found bool) {
	if !e.started || len(s.dials()) == 0 {
		e.usualRefusals = append(e.usualRefusals, answer.Refused...)
	}
	for _, refusal := range answer.Refused {
		if !slices.Contains(e.usualRefusals, refusal) {
			return refusal, true
		}
	}
	return guard.Refusal{}, false
}

// A refused is the simplest setting that has led to a refusal.
type refused struct {
	setting
	guard.Refusal
}

func (e *explorer) noteRefused(s setting, refusal guard.Refusal) {
	isCovered := func(earlier refused) bool {
		return !slices.ContainsFunc(earlier.dials(), func(d *dial) bool { return s[d] != earlier.setting[d] })
	}
	if !slices.ContainsFunc(e.refused, isCovered) {
		e.refused = append(e.refused, refused{s, refusal})
	}
}

func (e *explorer) wasRefused(d *dial) bool {
	return slices.ContainsFunc(e.refused, func(r refused) bool { return slices.Contains(r.dials(), d) })
}

func (r refused) String() string {
	var values []string
	for _, d := range r.dials() {
		values = append(values, strings.Join(d.path(), ".")+"="+string(d.valueIn(r.setting).AppendJSON(nil)))
	}
	return strings.Join(values, " ") + ": " + r.What
}
