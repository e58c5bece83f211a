package sweep

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/remoteclaw/promptscope/lint/internal/maximize"
)

// baseWork, and workPerCell for each cell, are the rows that one search may make.
const baseWork, workPerCell = 4 << 20, 16

// A table of more rows than this, and than its chunk has cells, is split by fixing a dimension.
var maxRows = 1 << 18

// A search looks for the best setting of some chunks.
type search struct {
	*packSurvey
	// domains are the options in play for each dimension that the chunks read.
	domains map[int][]int
	work    maximize.Work

	problem   *maximize.Problem
	variables map[int]int
}

// A result is a setting and its score. It is not found if no setting fits the tables.
type result struct {
	found   bool
	setting setting
	score   maximize.Score
}

// search maximises the tables that build adds, over the options that are admitted.
func (p *packSurvey) search(ctx context.Context, chunks []*chunk, admitted func(int) []int, build func(*search) error) (result, error) {
	s := &search{packSurvey: p, domains: map[int][]int{}, work: baseWork}
	for _, c := range chunks {
		s.work += maximize.Work(workPerCell * len(c.cells))
		for _, d := range c.dimensions {
			if s.domains[d] == nil {
				s.domains[d] = admitted(d)
			}
		}
	}
	if p.Variants() <= enumerable && !s.variesChoices() {
		s.work = math.MaxInt
	}
	best, err := s.solve(ctx, chunks, build)
	if errors.Is(err, maximize.ErrTooMuchWork) {
		read := func(c *chunk) int { return len(p.space.read(&p.source.Pack.Sections[c.slot])) }
		closing := slices.DeleteFunc(slices.Clone(chunks), func(c *chunk) bool { return !c.closes })
		if len(closing) == 0 {
			return best, errors.New("the sweep is over its limit on work: the whens under tools read too many toggles")
		}
		return best, tooMuch(&p.source.Pack.Sections[slices.MaxFunc(closing, func(a, b *chunk) int { return read(a) - read(b) }).slot])
	}
	return best, err
}

func (s *search) solve(ctx context.Context, chunks []*chunk, build func(*search) error) (result, error) {
	s.problem, s.variables = &maximize.Problem{MaxRows: maxRows, Work: &s.work}, map[int]int{}
	for _, c := range chunks {
		s.problem.MaxRows = max(s.problem.MaxRows, 8*len(c.cells))
	}
	dimensions := slices.Sorted(maps.Keys(s.domains))
	err := cmp.Or(s.preferEarlier(dimensions), ctx.Err())
	if err == nil {
		err = build(s)
	}
	var values []int
	var best result
	if err == nil {
		values, best.score, err = s.problem.Solve()
	}
	switch {
	case errors.Is(err, maximize.ErrTooWide):
		return s.solveEach(ctx, chunks, build)
	case errors.Is(err, maximize.ErrImpossible):
		return result{}, nil
	case err != nil:
		return result{}, err
	}
	for _, d := range dimensions {
		best.setting = append(best.setting, pick{d, s.domains[d][values[s.variables[d]]]})
	}
	best.found = true
	return best, nil
}

// solveEach trades time for memory: it tries the options of the most-read dimension one by one.
func (s *search) solveEach(ctx context.Context, chunks []*chunk, build func(*search) error) (best result, err error) {
	readers, fixed := map[int]int{}, -1
	for _, c := range chunks {
		for _, d := range c.dimensions {
			readers[d]++
			if len(s.domains[d]) > 1 && (fixed < 0 || readers[d] > readers[fixed]) {
				fixed = d
			}
		}
	}
	if fixed < 0 {
		return best, maximize.ErrTooMuchWork
	}
	options := s.domains[fixed]
	defer func() { s.domains[fixed] = options }()
	for i := range options {
		s.domains[fixed] = options[i : i+1]
		this, err := s.solve(ctx, chunks, build)
		if err != nil {
			return best, err
		}
		if this.found && (!best.found || maximize.Compare(this.score, best.score) > 0) {
			best = this
		}
	}
	return best, nil
}

// preferEarlier makes a variable of each dimension. On a tie, a choice that is left
// alone counts for most, and then the toggles do from the first to the last.
func (s *search) preferEarlier(dimensions []int) error {
	weight := 1.0
	for _, d := range dimensions {
		s.variables[d] = s.problem.Variable(len(s.domains[d]))
		weight /= float64(len(s.space.options[d]))
		values, scores := make([]int, len(s.domains[d])), make([]maximize.Score, len(s.domains[d]))
		for i, option := range s.domains[d] {
			values[i], scores[i].Order = i, -weight*float64(option)
			if d >= s.space.toggles {
				scores[i].Order = -float64(min(option, 1))
			}
		}
		if err := s.problem.Add([]int{s.variables[d]}, values, scores); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) variablesOf(c *chunk) []int {
	variables := make([]int, len(c.dimensions))
	for i, d := range c.dimensions {
		variables[i] = s.variables[d]
	}
	return variables
}

// cells yields those of a chunk that are in play. The settings count within the domains.
func (s *search) cells(c *chunk) iter.Seq2[setting, cell] {
	return func(yield func(setting, cell) bool) {
		for set := range odometer(c.dimensions, func(d int) int { return len(s.domains[d]) }) {
			index := 0
			for _, at := range set {
				index = index*len(s.space.options[at.dimension]) + s.domains[at.dimension][at.option]
			}
			if !yield(set, c.cells[index]) {
				return
			}
		}
	}
}

func appendOptions(values []int, set setting) []int {
	for _, at := range set {
		values = append(values, at.option)
	}
	return values
}

func (s *search) variesChoices() bool {
	for d, options := range s.domains {
		if d >= s.space.toggles && len(options) > 1 {
			return true
		}
	}
	return false
}
