package lint

import (
	"cmp"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// A Measured is a prompt with its sizes.
type Measured struct {
	*builder.Prompt
	// Total is the size of the whole text, never a sum of sections.
	Total builder.Size
	// Sizes has an entry for each of the prompt's sections.
	Sizes []builder.Size
}

// Measure counts a prompt. With a nil counter it counts no tokens.
func Measure(prompt *builder.Prompt, counter *tokens.Counter) Measured {
	m := Measured{Prompt: prompt, Total: SizeOf(prompt.Text, counter), Sizes: make([]builder.Size, len(prompt.Sections))}
	for i, section := range prompt.Sections {
		m.Sizes[i] = SizeOf(section.Text, counter)
	}
	return m
}

// SizeOf counts any text.
func SizeOf(s string, counter *tokens.Counter) builder.Size {
	if counter == nil {
		return sweep.Measure(s, nil) // a nil pointer would make a counter that is not nil
	}
	return sweep.Measure(s, counter)
}

// A Gauge is how much of a budget a prompt uses.
type Gauge struct {
	builder.Budget
	Used int
}

// Gauges returns the pack's budgets that are known to apply to the variant, the
// tightest first.
func (m Measured) Gauges(pack *builder.Pack, v builder.Variant) []Gauge {
	var gauges []Gauge
	for _, budget := range pack.Budgets {
		size, found := m.Total, budget.Section == ""
		for i := 0; !found && i < len(m.Sections); i++ {
			size, found = m.Sizes[i], m.Sections[i].Spec != nil && m.Sections[i].ID == budget.Section
		}
		if found && budget.When.Holds(v) {
			gauges = append(gauges, Gauge{budget, size.In(budget.Unit)})
		}
	}
	slices.SortStableFunc(gauges, func(a, b Gauge) int { return cmp.Compare(b.Share(), a.Share()) })
	return gauges
}

// Share is the part of the budget that is used; 1 and more is too much.
func (g Gauge) Share() float64 { return float64(g.Used) / float64(g.Under) }

// Over reports whether the budget is broken.
func (g Gauge) Over() bool { return !g.Allows(g.Used) }

// Margin words the distance to the limit: "120 headroom" or "30 over".
func (g Gauge) Margin() string {
	switch {
	case g.Used == g.Under:
		return "at the limit"
	case g.Over():
		return text.Number(g.Used-g.Under) + " over"
	}
	return text.Number(g.Under-g.Used) + " headroom"
}

// Gauge returns the worst case as a gauge.
func (b BudgetResult) Gauge() Gauge {
	return Gauge{builder.Budget{ID: b.ID, Unit: b.Unit, Under: b.Under, Section: b.Section}, b.Worst}
}
