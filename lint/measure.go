package lint

import (
	"cmp"
	"slices"
	"sync"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// A Measured is a prompt with its sizes.
type Measured struct {
	*builder.Prompt
	// Total is the size of the whole text, never a sum of sections.
	Total builder.Size
	// Sizes has an entry for each of the prompt's sections, and ToolSizes for each of its tools.
	Sizes, ToolSizes []builder.Size

	counter *tokens.Counter
}

// A ToolSize is a row for one tool. Its tokens are an estimate in any encoding.
type ToolSize struct {
	Name string `json:"name"`
	// ID names the row among those of sections.
	ID string `json:"-"`
	builder.Size
}

// Measure counts a prompt. With a nil counter it counts no tokens.
func Measure(prompt *builder.Prompt, counter *tokens.Counter) Measured {
	m := Measured{Prompt: prompt, Total: SizeOf(prompt.Text, counter), Sizes: make([]builder.Size, len(prompt.Sections)), counter: counter}
	m.Total.Bytes = prompt.Bytes()
	for i, section := range prompt.Sections {
		m.Sizes[i] = SizeOf(section.Text, counter)
		m.Sizes[i].Bytes = prompt.BytesOf(section)
	}
	for _, tool := range prompt.Tools {
		m.ToolSizes = append(m.ToolSizes, SizeOf(tool.Counted(), counter))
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

// ToolRows returns the tools by name.
func (m Measured) ToolRows() (rows []ToolSize) {
	for i, size := range m.ToolSizes {
		rows = append(rows, ToolSize{Mask(m.Tools[i].Name), m.Tools[i].ID(), size})
	}
	return rows
}

// Of returns the size of the prompt, of its tools, or of both.
func (m Measured) Of(part builder.Coverage) (total builder.Size) {
	if part.HasPrompt() {
		total = m.Total
	}
	for i := 0; i < len(m.ToolSizes) && part.HasTools(); i++ {
		total = total.Plus(m.ToolSizes[i])
	}
	return total
}

// A Gauge is how much of a budget a prompt uses.
type Gauge = sweep.Gauge

// Gauges returns the pack's budgets that are known to apply to the variant, the
// tightest first.
func (m Measured) Gauges(pack *builder.Pack, v builder.Variant) []Gauge {
	var gauges []Gauge
	for _, budget := range pack.Budgets {
		if !budget.When.Holds(v) {
			continue
		}
		counter, encoding := m.counter, ""
		if counter != nil && budget.Encoding != "" && budget.Unit == builder.Tokens {
			counter = sharedCounter(budget.Encoding)
		}
		if counter != nil {
			encoding = counter.Encoding()
		}
		used, found := m.covered(budget, counter)
		if !found {
			continue
		}
		gauge := Gauge{Budget: budget, Used: used, Estimate: sweep.IsEstimate(budget, cmp.Or(encoding, budget.Encoding), len(m.Tools) > 0)}
		if sweep.HasCeiling(budget, encoding) {
			gauge.Ceiling, _ = m.covered(budget, counter.Ceiling())
		}
		gauges = append(gauges, gauge)
	}
	slices.SortStableFunc(gauges, func(a, b Gauge) int { return cmp.Compare(b.Share(), a.Share()) })
	return gauges
}

// covered returns the size of what a budget covers, unless that is a section which the prompt lacks.
func (m Measured) covered(budget builder.Budget, counter *tokens.Counter) (size int, found bool) {
	if counter != m.counter {
		m = Measure(m.Prompt, counter)
	}
	if budget.Section == "" {
		return m.Of(budget.Of).In(budget.Unit), true
	}
	for i, section := range m.Sections {
		if section.Spec != nil && section.ID == budget.Section {
			return m.Sizes[i].In(budget.Unit), true
		}
	}
	return 0, false
}

// counters keeps one for each encoding that a budget names, since a new one starts slowly.
var counters sync.Map

func sharedCounter(encoding string) *tokens.Counter {
	fresh, _ := tokens.New(encoding) // Validate has reported a bad name
	counter, _ := counters.LoadOrStore(encoding, fresh)
	return counter.(*tokens.Counter)
}

// Gauge returns the worst case as a gauge.
func (b BudgetResult) Gauge() Gauge {
	budget := builder.Budget{ID: b.ID, Unit: b.Unit, Under: b.Under, Section: b.Section, Of: b.Of, Encoding: b.Encoding}
	return Gauge{Budget: budget, Used: b.Worst, Ceiling: b.Ceiling, Estimate: b.Estimate, Searched: b.Exhaustive != nil}
}
