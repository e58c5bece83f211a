package panes

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/review"
	"github.com/remoteclaw/promptscope/lint/table"
)

// A matrix sets one toggle's options against each option of the others. A cell is
// the shown variant with those two changed; the first of a row is its worst case.
type matrix struct {
	toggle  builder.Toggle
	columns []column
	cells   [][]cell
	worst   [2]int
	// relative means that no budget applies, so shares are of the largest cell.
	relative bool
}

type column struct{ toggle, option string }

type cell struct {
	variant builder.Variant
	total   builder.Size
	gauges  []lint.Gauge
	share   float64
	// estimate is about the total's tokens.
	estimate bool
}

func buildMatrix(ctx context.Context, shown *Preview) (*matrix, error) {
	source, counter := shown.Source, NewCounter(shown.Encoding)
	toggles := source.Toggles()
	if len(toggles) == 0 {
		return nil, errors.New("the pack has no toggles")
	}
	source.Files = nil // no cell needs its text placed
	m := &matrix{toggle: toggles[0]}
	if leading := source.Pack.Leading(); leading != nil && source.TakesParams() {
		m.toggle = *leading
	}
	var worsts []review.OptionWorst
	if source.Params == nil && source.TakesParams() {
		var err error
		if worsts, err = review.ByOption(ctx, source, m.toggle.Name, lint.Options{Counter: counter}); err != nil {
			return nil, err
		}
	}
	m.columns = []column{{option: "worst"}}
	if len(worsts) < len(m.toggle.Options) {
		worsts = nil
		m.columns[0].option = "as is"
	} else if worsts[0].Searched {
		m.columns[0].option = "≥worst"
	}
	for _, toggle := range toggles {
		for _, option := range toggle.Options {
			if toggle.Name != m.toggle.Name {
				m.columns = append(m.columns, column{toggle.Name, option})
			}
		}
	}
	m.cells = make([][]cell, len(m.toggle.Options))
	for row, option := range m.toggle.Options {
		for _, c := range m.columns {
			variant := shown.Variant.With(m.toggle.Name, option)
			if c.toggle != "" {
				variant[c.toggle] = c.option
			} else if worsts != nil {
				variant = worsts[row].Variant
			}
			prompt, err := source.Prompt(ctx, variant)
			if source.Refuses(err) {
				prompt, err = &builder.Prompt{}, nil
			}
			if err != nil || ctx.Err() != nil {
				return nil, cmp.Or(err, ctx.Err())
			}
			measured := lint.Measure(prompt, counter)
			m.cells[row] = append(m.cells[row], cell{
				variant: variant, total: measured.Of(builder.OfRequest), gauges: measured.Gauges(source.Pack, variant),
				estimate: len(prompt.Tools) > 0 || tokens.Estimated(shown.Encoding),
			})
		}
	}
	m.setShares()
	return m, nil
}

func (m *matrix) setShares() {
	all, largest := slices.Concat(m.cells...), 0
	for _, c := range all {
		largest = max(largest, c.total.Chars)
	}
	m.relative = !slices.ContainsFunc(all, func(c cell) bool { return len(c.gauges) > 0 })
	for row, cells := range m.cells {
		for i := range cells {
			if c := &cells[i]; m.relative {
				c.share = table.Share(c.total.Chars, largest)
			} else if len(c.gauges) > 0 {
				c.share = c.gauges[0].Share()
			}
			if cells[i].share > m.cells[m.worst[0]][m.worst[1]].share {
				m.worst = [2]int{row, i}
			}
		}
	}
}
