package scaffold

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// sizes are the worst cases of one part of a request.
type sizes struct{ chars, tokens *sweep.Peak }

// measure runs the variants, and returns their largest prompt and their largest whole request.
func (d *draft) measure(ctx context.Context) (s *sweep.Sweep, prompt, request sizes, err error) {
	track := func(of builder.Coverage) sizes {
		limited := builder.Budget{Unit: builder.Tokens, Of: of, Under: math.MaxInt} // only a limit has a ceiling
		return sizes{s.Track(builder.Budget{Unit: builder.Chars, Of: of}), s.Track(limited)}
	}
	err = d.check(ctx, func() error {
		s = sweep.New(d.source, d.options.Counter)
		s.Progress = d.options.Progress
		prompt, request = track(""), track(builder.OfRequest)
		return s.Run(ctx)
	})
	return s, prompt, request, err
}

// addGate writes budgets a little above the variants' largest, and their headings.
func (d *draft) addGate(ctx context.Context) error {
	s, prompt, request, err := d.measure(ctx)
	if err != nil {
		return err
	}
	d.Toggles = len(d.source.Pack.Toggles)
	d.addBudget("prompt", "", prompt)
	if s.HasTools() {
		d.addBudget("request", "of: request, ", request)
	}
	if d.Sent, _ = d.source.Sent(); d.Sent > 0 {
		d.Largest = lint.Measure(s.Runs()[0].Prompt, d.options.Counter)
	}
	for _, section := range sectionsOf(s.Runs()) {
		required := ""
		if d.Sections++; section.required {
			required = ", required: true"
			d.Required++
		}
		d.start("sections", "Your prompt's headings. Those that every variant has are required.")
		d.put([]string{"sections"}, fmt.Sprintf("- {id: %s, heading: %s%s}", project.YAMLString(section.id), project.YAMLString(section.title), required), "")
	}
	if d.explores {
		d.start("rules", "Text that is added later fails the gate, until a variant shows it or init --update lists it.")
		d.put([]string{"rules"}, "unreached: error", "")
	}
	return nil
}

// coverTools gives a pack whose budgets leave its tools out one that covers them.
func (d *draft) coverTools(ctx context.Context) error {
	if slices.ContainsFunc(d.source.Pack.Budgets, func(b builder.Budget) bool { return b.Of.HasTools() }) {
		return nil
	}
	s, _, request, err := d.measure(ctx)
	if err == nil && s.HasTools() {
		id := freeName("request", func(id string) bool {
			return slices.ContainsFunc(d.source.Pack.Budgets, func(b builder.Budget) bool { return b.ID == id })
		})
		d.addBudget(id, "of: request, ", request)
		d.Changes = append(d.Changes, "added the budget "+id+", which covers the tools")
	}
	return err
}

func (d *draft) addBudget(id, of string, worst sizes) {
	limits := fmt.Sprintf("{chars: %d, tokens: %d}", aLittleAbove(worst.chars.Worst), aLittleAbove(worst.tokens.Gauge().Held()))
	d.start("budgets", "")
	d.put([]string{"budgets"}, fmt.Sprintf("- {id: %s, %sunder: %s}", id, of, limits), "")
	if d.err == nil && !d.isFlow("budgets") {
		remark := fmt.Sprintf("  # The largest %s had %s chars and %s tokens when this was written.", id, worst.chars.Gauge().Figure(), worst.tokens.Gauge().Figures())
		d.setLines(slices.Insert(d.lines, d.lastRow(d.at("budgets")), remark))
	}
}

// aLittleAbove leaves about 5% of room, and rounds up to a plain number.
func aLittleAbove(size int) int {
	step := 1
	for step*100 <= size {
		step *= 10
	}
	return (size+size/20)/step*step + step
}
