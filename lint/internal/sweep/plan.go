package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A plan says which variants to run, by asking a store for them.
type plan func(context.Context) error

var errTooManyRuns = errors.New("narrow it with --set TOGGLE=OPTION, or give the pack runs: N to have it searched")

// choosePlan searches where the pack allows it and the variants do not fit.
func (s *Sweep) choosePlan(st *store) plan {
	if limit := s.source.Pack.Runs; limit > 0 && s.source.Program != nil && st.space.size(st.dimensions) > limit {
		return (&searchPlan{Sweep: s, store: st, limit: limit}).run
	}
	return st.runEveryVariant
}

// runEveryVariant is the plan of a full sweep. It refuses too many runs before the first.
func (st *store) runEveryVariant(ctx context.Context) error {
	most := st.mostRuns()
	tooMany := fmt.Errorf("the sweep is over the limit of %s distinct runs of %s; %w", text.Number(most), st.source.Name(), errTooManyRuns)
	if st.space.size(st.dimensions) > enumerable || st.leastRuns(most) > most {
		return tooMany
	}
	for set := range st.space.settings(st.dimensions) {
		if err := cmp.Or(st.ask(set), ctx.Err()); err != nil {
			return err
		}
		if len(st.runs) > most {
			return tooMany
		}
	}
	return st.fetch(ctx)
}

// mostRuns is how many prompts a sweep may ask for, which is fewer where each takes a process.
func (st *store) mostRuns() int {
	if st.source.Program != nil && !st.source.Process().Persistent() {
		return 4096
	}
	return 100_000
}

// leastRuns multiplies the distinct params of each dimension that shares its params with no other.
func (st *store) leastRuns(limit int) int {
	if st.space.size(st.dimensions) <= limit {
		return 1
	}
	shared, least := map[int]bool{}, 1
	for _, param := range st.source.Pack.Params {
		for _, d := range param.Toggles {
			shared[d] = shared[d] || len(param.Toggles) > 1
		}
	}
	for _, d := range st.dimensions {
		distinct := map[[sha256.Size]byte]bool{}
		for option := range st.space.options[d] {
			key, _ := st.keyOf(setting{{d, option}}) // the sweep tells of a fault
			distinct[key.params] = true
		}
		if !shared[d] {
			least = saturated(least, len(distinct))
		}
	}
	return least
}

// Notes say which variants of a builder were not checked.
func (s *Sweep) Notes() (notes []string) {
	if search := s.Search; search != nil {
		notes = append(notes, fmt.Sprintf("the variants are more than runs: %d, so %s were searched; a larger prompt or another finding may be among the rest",
			s.source.Pack.Runs, text.Number(search.Runs)))
		if search.leftOut != "" {
			notes = append(notes, "the search left out "+search.leftOut+"; raise runs to have them")
		}
	}
	if s.refused > 0 {
		notes = append(notes, "passed over "+text.Plural(s.refused, "variant")+" that threw an error which the pack records under throws")
	}
	if s.choicesKept {
		notes = append(notes, "each bool and oneOf that no toggle sets kept its sample, since the runs would be too many; give the pack runs: N to have them searched")
	}
	return notes
}
