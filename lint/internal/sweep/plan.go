package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A plan says which variants to run, by asking a store for them.
type plan func(context.Context) error

var errTooManyRuns = errors.New("narrow it with --set TOGGLE=OPTION, or give the pack runs: N to have it searched")

// choiceRuns is how many runs a search of the choices may add to those of the toggles.
const choiceRuns = 1000

// choosePlan searches where the variants do not fit, and either the pack allows it or its choices are the cause.
func (s *Sweep) choosePlan(st *store) plan {
	if limit := s.source.Pack.Runs; limit > 0 && s.source.Program != nil && st.space.size(st.dimensions) > limit {
		return (&searchPlan{Sweep: s, store: st, limit: limit}).run
	}
	if !s.searchesChoices {
		return func(ctx context.Context) error { return st.runEvery(ctx, st.dimensions, s.isWanted(st.dimensions)) }
	}
	return func(ctx context.Context) error {
		toggles := slices.DeleteFunc(slices.Clone(st.dimensions), func(d int) bool { return d >= st.space.toggles })
		if err := st.runEvery(ctx, toggles, s.isWanted(toggles)); err != nil {
			return err
		}
		return (&searchPlan{Sweep: s, store: st, limit: len(st.runs) + choiceRuns}).run(ctx)
	}
}

// isWanted returns the test of whether a setting is worth a run. One with a special filler is, only to the budgets that cover it.
func (s *Sweep) isWanted(dimensions []int) func(setting) bool {
	var budgets []func(setting) bool
	for _, peak := range s.peaks {
		budgets = append(budgets, peak.admits(dimensions))
	}
	return func(set setting) bool {
		isSpecial := func(at pick) bool { return at.dimension == s.space.filler && at.option > 0 }
		covers := func(admits func(setting) bool) bool { return admits(set) }
		return !slices.ContainsFunc(set, isSpecial) || slices.ContainsFunc(budgets, covers)
	}
}

// runEvery runs each wanted setting of some dimensions. It refuses too many runs before the first.
func (st *store) runEvery(ctx context.Context, dimensions []int, isWanted func(setting) bool) error {
	most := st.mostRuns()
	tooMany := fmt.Errorf("the sweep is over the limit of %s distinct runs of %s; %w", text.Number(most), st.source.Name(), errTooManyRuns)
	if st.space.size(dimensions) > enumerable || st.leastRuns(dimensions, most) > most {
		return tooMany
	}
	for set := range st.space.settings(dimensions) {
		if !isWanted(set) {
			continue
		}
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
func (st *store) leastRuns(dimensions []int, limit int) int {
	if st.space.size(dimensions) <= limit {
		return 1
	}
	shared, least := map[int]bool{}, 1
	for _, param := range st.source.Pack.Params {
		for _, d := range param.Toggles {
			shared[d] = shared[d] || len(param.Toggles) > 1
		}
	}
	for _, d := range dimensions {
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
		cause, cure := fmt.Sprintf("the variants are more than runs: %d", s.source.Pack.Runs), "raise runs"
		if s.searchesChoices {
			cause, cure = "the mixes of the declared choices are too many to run", "give the pack a larger runs: N"
		}
		notes = append(notes, fmt.Sprintf("%s, so %s were searched; a larger prompt or another finding may be among the rest",
			cause, text.Number(search.Runs)))
		if search.leftOut != "" {
			notes = append(notes, "the search left out "+search.leftOut+"; "+cure+" to have them")
		}
	}
	if s.refused > 0 {
		notes = append(notes, "passed over "+text.Plural(s.refused, "variant")+" that threw an error which the pack records under throws")
	}
	return notes
}
