package sweep

import (
	"context"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// A Peak is the largest variant that a budget covers. Among ties it is the one that
// is largest as typed, before values grow to their longest, and then the earliest.
type Peak struct {
	builder.Budget
	Worst int
	// Ceiling is what a budget in an estimated encoding is held to, and else 0. It decides
	// which variant is the largest, and Worst is then that variant's estimate.
	Ceiling int
	// Partial means that the choices were too many to count tokens for, and so were
	// kept as they are in the largest prompt by chars.
	Partial bool

	sweep *Sweep
	// counter gives the figures, and meter what the variants are compared by.
	counter builder.Counter
	meter   *meter
	applies bool
	setting setting
	err     error
}

// Track follows a budget through the coming Run.
func (s *Sweep) Track(budget builder.Budget) *Peak {
	peak := &Peak{Budget: budget, Worst: -1, sweep: s, counter: s.counter, applies: true}
	if budget.Encoding != "" && budget.Unit == builder.Tokens {
		if own, err := tokens.New(budget.Encoding); err != nil {
			peak.err = budget.At.Errorf("%v", err)
		} else {
			peak.counter = own
		}
	}
	peak.meter = s.meterFor(budget.Unit, heldTo(budget, peak.counter))
	for name := range budget.When {
		// Another pack's budget may name a toggle that this one lacks.
		d := slices.Index(s.space.names, name)
		peak.applies = peak.applies && d >= 0 && len(peak.admitted(d)) > 0
	}
	s.peaks = append(s.peaks, peak)
	return peak
}

// HasCeiling reports whether a budget that is counted in an encoding is held to more than its count.
func HasCeiling(budget builder.Budget, encoding string) bool {
	return budget.Unit == builder.Tokens && budget.Under > 0 && tokens.Estimated(encoding)
}

// heldTo returns the counter that decides a budget, given that of its encoding.
func heldTo(budget builder.Budget, counter builder.Counter) builder.Counter {
	if own, ok := counter.(*tokens.Counter); ok && HasCeiling(budget, own.Encoding()) {
		return own.Ceiling()
	}
	return counter
}

// find has the survey look for the largest variant, and tells its ceiling from its estimate.
func (p *Peak) find(ctx context.Context) error {
	if err := p.sweep.survey.findPeak(ctx, p); err != nil || p.Worst < 0 || !HasCeiling(p.Budget, p.CountedIn()) {
		return err
	}
	total, _, err := p.Shares(ctx)
	p.Ceiling, p.Worst = p.Worst, min(p.Worst, total.Tokens)
	return err
}

// admitted returns the options of a dimension that the budget covers.
func (p *Peak) admitted(d int) []int {
	space := p.sweep.space
	allowed, narrowed := p.When[space.names[d]]
	var options []int
	for i, option := range space.options[d] {
		measurable := d < space.toggles || i == 0 || p.sweep.source.Pack.Choices[d-space.toggles].Measurable(option)
		if d == space.filler && i > 0 {
			measurable = p.Unit.Needs(option)
		}
		if measurable && (!narrowed || slices.Contains(allowed, option)) {
			options = append(options, i)
		}
	}
	return options
}

// admits returns the test of whether the budget covers a setting of some dimensions.
func (p *Peak) admits(dimensions []int) func(setting) bool {
	admitted := map[int][]int{}
	for _, d := range dimensions {
		admitted[d] = p.admitted(d)
	}
	return func(set setting) bool {
		return !slices.ContainsFunc(set, func(at pick) bool {
			_, found := slices.BinarySearch(admitted[at.dimension], at.option)
			return !found
		})
	}
}

// Gauge returns how much of its budget the worst case uses.
func (p *Peak) Gauge() Gauge {
	gauge := Gauge{Budget: p.Budget, Used: p.Worst, Ceiling: p.Ceiling, Estimate: p.Estimate(), Searched: p.sweep.Search != nil}
	if !p.Of.HasTools() || !p.sweep.HasTools() {
		gauge.Of = ""
	}
	return gauge
}

// IsEstimate reports whether a budget's figure is one: in tokens of a model whose
// vocabulary we lack, or of tools, which each provider renders its own way.
func IsEstimate(budget builder.Budget, encoding string, hasTools bool) bool {
	return budget.Unit == builder.Tokens && (tokens.Estimated(encoding) || hasTools && budget.Of.HasTools())
}

// Estimate reports whether Worst is one.
func (p *Peak) Estimate() bool {
	return IsEstimate(p.Budget, p.counter.Encoding(), p.Of.HasTools() && p.sweep.HasTools())
}

// Variant returns the worst variant.
func (p *Peak) Variant() builder.Variant { return p.sweep.space.variant(p.setting) }

// Skipped says why the budget was not measured, or nothing if it was.
func (p *Peak) Skipped() string {
	switch {
	case p.Worst >= 0:
		return ""
	case p.applies && p.Of == builder.OfTools:
		return "there are no tools; add them with --tools FILE"
	case !p.applies:
		return "its when (" + p.When.String() + ") is not known to hold"
	}
	return "section " + p.Section + " was not found; in a prompt that is not built from the pack, it needs its heading declared"
}

// A Share is one section of a worst case.
type Share struct {
	ID     string
	IsTool bool
	builder.Size
	text.Traced
}

// Shares returns the size of what the budget covers, and of each section in it.
func (p *Peak) Shares(ctx context.Context) (total builder.Size, shares []Share, err error) {
	prompt, err := p.sweep.Prompt(ctx, p.Variant())
	if err != nil {
		return total, nil, err
	}
	for _, section := range prompt.Sections {
		if section.Included() && p.Of.HasPrompt() && (p.Section == "" || p.Section == section.ID) {
			total = Measure(section.Text, p.counter)
			total.Bytes = prompt.BytesOf(section)
			shares = append(shares, Share{section.ID, false, total, section.Traced})
		}
	}
	if p.Section == "" && p.Of.HasPrompt() {
		total = Measure(prompt.Text, p.counter)
		total.Bytes = prompt.Bytes()
	}
	for i := 0; i < len(prompt.Tools) && p.Of.HasTools(); i++ {
		size := Measure(prompt.Tools[i].Counted(), p.counter)
		total, shares = total.Plus(size), append(shares, Share{prompt.Tools[i].ID(), true, size, text.Traced{Text: prompt.Tools[i].Definition}})
	}
	return total, shares, nil
}

// Grown names the params in the worst case that stand at their longest, not as typed.
func (p *Peak) Grown(ctx context.Context) ([]string, error) {
	grown := p.sweep.source.Grown(p.Variant())
	if !p.Of.HasPrompt() {
		return nil, nil
	}
	if len(grown) == 0 || !p.sweep.source.HasTemplates() {
		return grown, nil
	}
	prompt, err := p.sweep.Prompt(ctx, p.Variant())
	if err != nil {
		return nil, err
	}
	printed := map[string]bool{}
	for _, section := range prompt.Sections {
		for _, span := range section.Spans {
			printed[span.Param] = printed[span.Param] || p.Section == "" || p.Section == section.ID
		}
	}
	return slices.DeleteFunc(grown, func(name string) bool { return !printed[name] }), nil
}

// covering adds an option that the budget admits for each toggle that changes no text.
func (p *Peak) covering(set setting) setting {
	for name := range p.When {
		d := slices.Index(p.sweep.space.names, name)
		if more, ok := merged(set, setting{{d, p.admitted(d)[0]}}); ok {
			set = more
		}
	}
	return set
}

// CountedIn names the encoding of the peak's tokens.
func (p *Peak) CountedIn() string { return p.counter.Encoding() }
