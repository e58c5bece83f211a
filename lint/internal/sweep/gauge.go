package sweep

import (
	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// A Gauge is how much of a budget a prompt uses.
type Gauge struct {
	builder.Budget
	Used int
	// Ceiling is Used plus the error of an estimated encoding, and else 0.
	Ceiling int
	// Estimate means that Used is one.
	Estimate bool
	// Searched means that Used is the largest that a search has found.
	Searched bool
}

// Held is the size that must be under the limit.
func (g Gauge) Held() int { return max(g.Used, g.Ceiling) }

// Share is the part of the budget that is used; 1 and more is too much.
func (g Gauge) Share() float64 { return float64(g.Held()) / float64(g.Under) }

// Over reports whether the budget is broken.
func (g Gauge) Over() bool { return !g.Allows(g.Held()) }

// Figure writes what is used, marked if it is an estimate or a search's.
func (g Gauge) Figure() string {
	if g.Searched {
		return "≥" + tokens.Figure(g.Used, g.Estimate)
	}
	return tokens.Figure(g.Used, g.Estimate)
}

// Figures is Figure, with the ceiling if there is one: "≈900 (ceiling 990)".
func (g Gauge) Figures() string {
	if g.Ceiling == 0 {
		return g.Figure()
	}
	return g.Figure() + " (ceiling " + text.Number(g.Ceiling) + ")"
}

// Margin words the distance to the limit: "120 headroom" or "30 over".
func (g Gauge) Margin() string {
	switch {
	case g.Held() == g.Under:
		return "at the limit"
	case g.Over():
		return tokens.Figure(g.Held()-g.Under, g.Estimate) + " over"
	case g.Searched:
		return "≤" + tokens.Figure(g.Under-g.Held(), g.Estimate) + " headroom"
	}
	return tokens.Figure(g.Under-g.Held(), g.Estimate) + " headroom"
}
