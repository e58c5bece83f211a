package sweep

import (
	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// A Gauge is how much of a budget a prompt uses.
type Gauge struct {
	builder.Budget
	Used int
	// Estimate means that Used is one.
	Estimate bool
	// Searched means that Used is the largest that a search has found.
	Searched bool
}

// Share is the part of the budget that is used; 1 and more is too much.
func (g Gauge) Share() float64 { return float64(g.Used) / float64(g.Under) }

// Over reports whether the budget is broken.
func (g Gauge) Over() bool { return !g.Allows(g.Used) }

// Figure writes what is used, marked if it is an estimate or a search's.
func (g Gauge) Figure() string {
	if g.Searched {
		return "≥" + tokens.Figure(g.Used, g.Estimate)
	}
	return tokens.Figure(g.Used, g.Estimate)
}

// Margin words the distance to the limit: "120 headroom" or "30 over".
func (g Gauge) Margin() string {
	switch {
	case g.Used == g.Under:
		return "at the limit"
	case g.Over():
		return tokens.Figure(g.Used-g.Under, g.Estimate) + " over"
	case g.Searched:
		return "≤" + tokens.Figure(g.Under-g.Used, g.Estimate) + " headroom"
	}
	return tokens.Figure(g.Under-g.Used, g.Estimate) + " headroom"
}
