package sweep

import (
	"slices"

	"github.com/remoteclaw/promptscope/builder"
)

// A Peak is the largest variant that a budget covers; the earliest on a tie.
type Peak struct {
	builder.Budget
	Worst  int
	Total  builder.Size
	Pieces []*Piece

	space  *space
	gates  []gate
	digits []int
}

// A gate admits some of a toggle's choices.
type gate struct {
	toggle int
	admits []bool
}

// Track follows a budget through the coming Run.
func (s *Sweep) Track(budget builder.Budget) *Peak {
	peak := &Peak{Budget: budget, Worst: -1, space: s.space}
	for i, toggle := range s.space.toggles {
		allowed, ok := budget.When[toggle.Name]
		if !ok {
			continue
		}
		g := gate{toggle: i}
		for _, choice := range s.space.choices[i] {
			g.admits = append(g.admits, slices.Contains(allowed, choice))
		}
		peak.gates = append(peak.gates, g)
	}
	if len(peak.gates) < len(budget.When) { // another pack's budget, on a toggle that this one lacks
		peak.gates = append(peak.gates, gate{admits: []bool{false}})
		return peak
	}
	s.peaks = append(s.peaks, peak)
	return peak
}

// Variant returns the worst variant.
func (p *Peak) Variant() builder.Variant { return p.space.variant(p.digits) }

// Skipped says why the budget was not measured, or nothing if it was.
func (p *Peak) Skipped() string {
	switch {
	case p.Worst >= 0:
		return ""
	case slices.ContainsFunc(p.gates, func(g gate) bool { return !slices.Contains(g.admits, true) }):
		return "its when (" + p.When.String() + ") is not known to hold"
	}
	return "section " + p.Section + " was not found; in a prompt that is not built from the pack, it needs its heading declared"
}

func (p *Peak) observe(s *Sweep) {
	for _, g := range p.gates {
		if !g.admits[p.space.digits[g.toggle]] {
			return
		}
	}
	size := s.Total
	if p.Section != "" {
		i := slices.IndexFunc(s.Current, func(piece *Piece) bool { return piece.Spec != nil && piece.ID == p.Section })
		if i < 0 || !s.Current[i].Included() && !s.source.Can().RenderSections {
			return
		}
		size = s.Current[i].Size
	}
	if n := size.In(p.Unit); n > p.Worst {
		p.Worst, p.Total = n, size
		p.digits = append(p.digits[:0], p.space.digits...)
		p.Pieces = append(p.Pieces[:0], s.Current...)
	}
}
