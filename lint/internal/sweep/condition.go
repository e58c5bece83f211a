package sweep

import (
	"slices"

	"github.com/remoteclaw/promptscope/builder"
)

// Under returns a variant that has the piece and meets the condition, if there is one.
func (s *Sweep) Under(p *Piece, when builder.Condition) (builder.Variant, bool) {
	for _, set := range p.settings {
		if met, ok := s.space.meeting(set, when); ok {
			return s.space.variant(met), true
		}
	}
	return nil, false
}

// Meets reports whether any variant of the sweep meets the condition.
func (s *Sweep) Meets(when builder.Condition) bool {
	_, ok := s.space.meeting(nil, when)
	return ok
}

// meeting adds to a setting what the condition needs, unless the setting breaks it.
func (s *space) meeting(set setting, when builder.Condition) (met setting, ok bool) {
	for name, allowed := range when {
		d := slices.Index(s.names, name)
		if i := slices.IndexFunc(set, func(at pick) bool { return at.dimension == d }); i >= 0 {
			if !slices.Contains(allowed, s.options[d][set[i].option]) {
				return nil, false
			}
			continue
		}
		option := slices.IndexFunc(s.options[d], func(option string) bool { return slices.Contains(allowed, option) })
		if option < 0 {
			return nil, false
		}
		set, _ = merged(set, setting{{d, option}})
	}
	return set, true
}

// dimensionsOf returns the dimensions that a condition reads, in order.
func (s *space) dimensionsOf(when builder.Condition) (dimensions []int) {
	for name := range when {
		dimensions = append(dimensions, slices.Index(s.names, name))
	}
	slices.Sort(dimensions)
	return dimensions
}
