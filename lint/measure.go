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
		own, encoding := m, budget.Encoding
		if m.counter != nil && encoding != "" && budget.Unit == builder.Tokens {
			own = Measure(m.Prompt, sharedCounter(encoding))
		} else if m.counter != nil {
			encoding = m.counter.Encoding()
		}
		size, found := own.Of(budget.Of), budget.Section == ""
		for i := 0; !found && i < len(m.Sections); i++ {
			size, found = own.Sizes[i], m.Sections[i].Spec != nil && m.Sections[i].ID == budget.Section
		}
		if found {
			gauges = append(gauges, Gauge{Budget: budget, Used: size.In(budget.Unit), Estimate: sweep.IsEstimate(budget, encoding, len(m.Tools) > 0)})
		}
	}
	slices.SortStableFunc(gauges, func(a, b Gauge) int { return cmp.Compare(b.Share(), a.Share()) })
	return gauges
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
	return Gauge{Budget: builder.Budget{ID: b.ID, Unit: b.Unit, Under: b.Under, Section: b.Section, Of: b.Of, Encoding: b.Encoding}, Used: b.Worst, Estimate: b.Estimate, Searched: b.Exhaustive != nil}
}
