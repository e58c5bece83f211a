package sweep

import (
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/lint/internal/maximize"
)

// toolSection makes a tool's descriptions a section, for the rules to read.
func toolSection(tool builder.Tool) builder.Section {
	return builder.Section{ID: tool.ID(), Traced: tool.Strings}
}

// addTools makes a chunk of each of the pack's sets of tools, whose cells say where it
// applies, and a piece of each tool.
func (p *packSurvey) addTools() error {
	slot := len(p.source.Pack.Sections)
	for _, set := range p.source.Pack.Tools {
		c := &chunk{tools: set.Tools, dimensions: p.space.dimensionsOf(set.When)}
		if p.space.size(c.dimensions) > maxCells {
			return p.source.Pack.Files[0].At(0).Errorf("the sweep is over its limit on work: a when under tools reads too many toggles")
		}
		var holding []setting
		for at := range p.space.settings(c.dimensions) {
			c.cells = append(c.cells, cell{allowed: set.When.Holds(p.space.named(at))})
			if c.cells[len(c.cells)-1].allowed {
				holding = append(holding, slices.Clone(at))
			}
		}
		for _, d := range c.dimensions {
			p.Matters[d] = p.Matters[d] || len(holding) < len(c.cells)
		}
		for i := range set.Tools {
			if holding != nil {
				p.Pieces = append(p.Pieces, &Piece{Section: toolSection(set.Tools[i]), Tool: &set.Tools[i], Slot: slot, space: p.space, settings: holding})
			}
			slot++
		}
		p.toolSets = append(p.toolSets, c)
	}
	return nil
}

func (s *search) addToolSizes(sets []*chunk, m *meter) error {
	for _, c := range sets {
		var values []int
		var scores []maximize.Score
		size := m.ofTools(c.tools)
		for set, this := range s.cells(c) {
			var score maximize.Score
			if this.allowed {
				score.Size = size
			}
			values, scores = appendOptions(values, set), append(scores, score)
		}
		if err := s.problem.Add(s.variablesOf(c), values, scores); err != nil {
			return err
		}
	}
	return nil
}

// ofTools rounds each tool by itself, so that the rows of a report add up.
func (m *meter) ofTools(tools []builder.Tool) (total int) {
	for _, tool := range tools {
		total += m.rounded(m.size(tool.Counted())) * m.scale()
	}
	return total
}

// toolDimensions are those that decide which of a pack's sets of tools apply.
func (s *space) toolDimensions(pack *builder.Pack) (dimensions []int) {
	for _, set := range pack.Tools {
		dimensions = append(dimensions, s.dimensionsOf(set.When)...)
	}
	return distinct(dimensions)
}
