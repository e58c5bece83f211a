package sweep

import (
	"cmp"
	"context"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
)

// A searchPlan runs the variants that tell most, as far as a limit allows. It is the same every time.
type searchPlan struct {
	*Sweep
	store *store
	limit int
	ctx   context.Context
	err   error
	// cut means that the limit has kept a variant from being run.
	cut bool
}

// A Search says how far a sweep got that could not run every variant.
type Search struct {
	Runs int
	// leftOut names the first stage that did not fit, if any.
	leftOut string
}

func (p *searchPlan) run(ctx context.Context) error {
	p.ctx, p.Search = ctx, &Search{}
	if p.Seeds != nil { // the other side of a diff has paid for these
		own := p.limit
		p.limit = len(p.Seeds) + 1
		p.visit(append([]setting{nil}, p.settingsOf(p.Seeds)...))
		p.limit = len(p.store.runs) + own
	}
	for _, stage := range []struct {
		name string
		run  func()
	}{
		{"some of the cases and single options, the climb to each budget's largest, and the pairs of options", func() {
			p.visit(slices.Concat([]setting{nil}, p.settingsOf(p.source.Pack.Cases), p.neighbours(nil)))
		}},
		{"part of the climb to each budget's largest, and the pairs of options", func() { p.climbAll(1, false) }},
		{"some pairs of options", func() { p.visit(p.pairs()) }},
		{"", func() { p.climbAll(3, false) }},
		{"", func() { p.climbAll(1, true) }},
	} {
		if p.OnlySeeds {
			break
		}
		if stage.run(); p.cut {
			p.Search.leftOut = stage.name
			break
		}
	}
	p.Search.Runs = len(p.store.runs)
	return p.err
}

// settingsOf leaves out the options that are not in play.
func (p *searchPlan) settingsOf(variants []builder.Variant) (all []setting) {
	for _, v := range variants {
		var set setting
		for _, d := range p.store.dimensions {
			if option := slices.Index(p.space.options[d], v[p.space.names[d]]); option > 0 {
				set = append(set, pick{d, option})
			}
		}
		all = append(all, set)
	}
	return all
}

func (p *searchPlan) visit(settings []setting) {
	for _, set := range settings {
		if p.store.at(set) == nil && len(p.store.runs) >= p.limit {
			p.cut = true
		} else if p.err == nil {
			p.err = p.store.ask(set)
		}
	}
	if p.err == nil {
		p.err = cmp.Or(p.store.fetch(p.ctx), p.ctx.Err())
	}
}

// overlaid returns a whole setting with some of its options replaced.
func (p *searchPlan) overlaid(base, changes setting) setting {
	set := completed(base, p.store.dimensions)
	for _, change := range changes {
		i, _ := slices.BinarySearch(p.store.dimensions, change.dimension)
		set[i] = change
	}
	return set
}

// moves are the changes of one option.
func (p *searchPlan) moves() (moves []setting) {
	for _, d := range p.store.dimensions {
		for option := range p.space.options[d] {
			moves = append(moves, setting{{d, option}})
		}
	}
	return moves
}

func (p *searchPlan) neighbours(of setting) (all []setting) {
	for _, move := range p.moves() {
		all = append(all, p.overlaid(of, move))
	}
	return all
}

// climbAll climbs from the largest few variants that are known of each budget.
// Peaks that are only side by side in a review come last, so that it agrees with lint.
func (p *searchPlan) climbAll(starts int, sideBySide bool) {
	for _, peak := range p.peaks {
		if !peak.applies || peak.err != nil || sideBySide != (peak.Under == 0 && len(peak.When) > 0) {
			continue
		}
		entry := peak.covering(nil)
		entry = slices.DeleteFunc(entry, func(at pick) bool { return !slices.Contains(p.store.dimensions, at.dimension) })
		p.visit([]setting{entry})
		size := p.sizeFor(peak)
		known := slices.Clone(p.store.visits)
		slices.SortStableFunc(known, func(a, b visit) int { return size(b.setting) - size(a.setting) })
		var from []setting
		for _, v := range known {
			// A start near another would lead to the same top.
			if len(from) < starts && size(v.setting) >= 0 && !slices.ContainsFunc(from, func(other setting) bool { return distance(other, v.setting)*3 <= len(other) }) {
				from = append(from, v.setting)
			}
		}
		for _, start := range from {
			p.climb(start, size)
		}
		starts = 1 // the budgets mostly agree, so the next starts from this one's top
	}
}

func distance(a, b setting) (n int) {
	for i := range a {
		if a[i] != b[i] {
			n++
		}
	}
	return n
}

// sizeFor returns the measure of a budget, which is -1 for a setting that it has no size for.
func (p *searchPlan) sizeFor(peak *Peak) func(setting) int {
	admits := peak.admits(p.store.dimensions)
	return func(set setting) int {
		if r := p.store.at(set); r != nil && r.prompt != nil && admits(set) {
			if size, found := r.size(peak.Budget, peak.meter); found {
				return size
			}
		}
		return -1
	}
}

// climb tries every move, and then takes one after the other of those that helped, the best first.
func (p *searchPlan) climb(current setting, size func(setting) int) {
	moves := append(p.moves(), p.settingsOf(p.source.Pack.Cases)...)
	for p.err == nil {
		start, next := current, make([]setting, len(moves))
		for i, move := range moves {
			next[i] = p.overlaid(start, move)
		}
		p.visit(next)
		gain := func(move setting) int { return size(p.overlaid(start, move)) - size(start) }
		helpful := slices.DeleteFunc(slices.Clone(moves), func(move setting) bool { return gain(move) <= 0 })
		if len(helpful) == 0 {
			return
		}
		slices.SortStableFunc(helpful, func(a, b setting) int { return gain(b) - gain(a) })
		for _, move := range helpful {
			further := p.overlaid(current, move)
			if p.visit([]setting{further}); size(further) > size(current) {
				current = further
			}
		}
	}
}

// pairs returns few settings that between them have every two options together.
func (p *searchPlan) pairs() (rows []setting) {
	covered := map[[2]pick]bool{}
	singles := slices.Concat(p.moves()...)
	for i, a := range singles {
		for _, b := range singles[i+1:] {
			if a.dimension == b.dimension || covered[[2]pick{a, b}] {
				continue
			}
			if len(rows) > p.limit {
				return rows
			}
			row := p.rowWith(a, b, covered)
			for j, first := range row {
				for _, second := range row[j+1:] {
					covered[[2]pick{first, second}] = true
				}
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// rowWith gives each other dimension the option that makes the most new pairs.
func (p *searchPlan) rowWith(a, b pick, covered map[[2]pick]bool) setting {
	row := setting{a, b}
	for _, d := range p.store.dimensions {
		if d == a.dimension || d == b.dimension {
			continue
		}
		best, bestGain := 0, -1
		for option := range p.space.options[d] {
			gain, own := 0, pick{d, option}
			for _, other := range row {
				if !covered[[2]pick{other, own}] && !covered[[2]pick{own, other}] {
					gain++
				}
			}
			if gain > bestGain {
				best, bestGain = option, gain
			}
		}
		row = append(row, pick{d, best})
	}
	slices.SortFunc(row, func(x, y pick) int { return x.dimension - y.dimension })
	return row
}
