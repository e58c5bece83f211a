package sweep

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/lint/internal/maximize"
)

// cover makes pieces of a section that has too many texts to render them all: enough
// that the rules see each text of each chunk, and the section at its emptiest.
func (p *packSurvey) cover(ctx context.Context, spec *builder.SectionSpec, chunks []*chunk) error {
	sets := []setting{nil}
	if p.space.size(spec.Toggles) <= togglesUpTo {
		for set := range p.space.settings(spec.Toggles) {
			sets = append(sets, slices.Clone(set))
		}
	}
	sets = append(sets, p.packed(chunks)...)
	for _, needed := range append([]string{""}, spec.MustContain...) {
		set, err := p.leastOf(ctx, chunks, needed)
		if err != nil {
			return err
		}
		sets = append(sets, set)
	}
	dimensions := p.space.read(spec)
	for _, set := range sets {
		set = completed(set, dimensions)
		section, err := p.source.Section(spec, p.space.named(set))
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		p.addPiece(chunks[0].slot, section, set)
	}
	return nil
}

// completed returns a setting of exactly some dimensions.
func completed(set setting, dimensions []int) setting {
	full := make(setting, len(dimensions))
	for i, d := range dimensions {
		for len(set) > 0 && set[0].dimension < d {
			set = set[1:]
		}
		full[i].dimension = d
		if len(set) > 0 && set[0].dimension == d {
			full[i] = set[0]
		}
	}
	return full
}

// packed returns few settings that together give every text of every chunk.
func (p *packSurvey) packed(chunks []*chunk) []setting {
	const tried = 32 // looking further back would take quadratic time
	var groups []map[int]int
	for _, c := range chunks {
		seen, cells := make([]bool, len(c.texts)), c.cells
		for set := range p.space.settings(c.dimensions) {
			this := cells[0].text
			cells = cells[1:]
			if seen[this] {
				continue
			}
			seen[this] = true
			recent := groups[max(0, len(groups)-tried):]
			i := slices.IndexFunc(recent, func(group map[int]int) bool { return fits(group, set) })
			if i < 0 {
				groups = append(groups, map[int]int{})
				recent, i = groups, len(groups)-1
			}
			for _, at := range set {
				recent[i][at.dimension] = at.option
			}
		}
	}
	sets := make([]setting, len(groups))
	for i, group := range groups {
		for _, d := range slices.Sorted(maps.Keys(group)) {
			sets[i] = append(sets[i], pick{d, group[d]})
		}
	}
	return sets
}

func fits(group map[int]int, set setting) bool {
	return !slices.ContainsFunc(set, func(at pick) bool {
		option, taken := group[at.dimension]
		return taken && option != at.option
	})
}

// leastOf returns a setting that the section's when allows, in which the fewest
// chunks hold a text. With no text, it is the fewest that are not blank.
func (p *packSurvey) leastOf(ctx context.Context, chunks []*chunk, needed string) (setting, error) {
	everything := &Peak{Budget: builder.Budget{Unit: builder.Bytes}, sweep: p.Sweep}
	needed = strings.Join(strings.Fields(needed), " ")
	best, err := p.search(ctx, chunks, everything.admitted, func(s *search) error {
		for _, c := range chunks {
			var values []int
			var scores []maximize.Score
			for set, this := range s.cells(c) {
				words := strings.Join(strings.Fields(c.texts[this.text]), " ")
				if !this.allowed {
					continue
				}
				var score maximize.Score
				if words != "" && strings.Contains(words, needed) {
					score.Size = -1
				}
				values, scores = appendOptions(values, set), append(scores, score)
			}
			if err := s.problem.Add(s.variablesOf(c), values, scores); err != nil {
				return err
			}
		}
		return nil
	})
	return best.setting, err
}
