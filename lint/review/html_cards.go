package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/table"
)

// A card is one budget.
type card struct {
	WorstCase
	Title, Change, Setting string
	Rows                   []row
	// Beside are the tools that are sent with this prompt, and that the budget does not count.
	Beside toolSet
	// Estimated means that even the tokens of plain text are.
	Estimated bool
	Texts     []markedText
}

// A toolSet is the tools of one request.
type toolSet []lint.ToolSize

// Total is what they add to the request.
func (t toolSet) Total() (total builder.Size) {
	for _, tool := range t {
		total = total.Plus(tool.Size)
	}
	return total
}

// cards puts the tightest budget first.
func (b *Budgets) cards(d *Diff) (cards []card) {
	newLines := d.newLines()
	for _, worst := range b.Budgets {
		c := card{
			WorstCase: worst, Title: inFile(worst.ID, worst.File),
			Change: d.changeOf(worst), Setting: b.pack.Describe(worst.Variant),
			Rows:      slices.DeleteFunc(worst.rows(), func(r row) bool { return r.Outside }),
			Estimated: tokens.Estimated(cmp.Or(worst.Encoding, b.Encoding)),
		}
		if !worst.Of.HasTools() {
			c.Beside = worst.Tools
		}
		for _, section := range worst.texts {
			c.Texts = append(c.Texts, markedText{section.id, section.mark(newLines)})
		}
		cards = append(cards, c)
	}
	// Of two budgets that are as tight, the one for fewer variants says more.
	slices.SortStableFunc(cards, func(x, y card) int {
		return cmp.Or(cmp.Compare(y.tightness(), x.tightness()), b.narrowness(y.ID)-b.narrowness(x.ID))
	})
	return cards
}

func (c card) tightness() float64 { return table.Share(c.Gauge().Held(), c.Under) }

func (b *Budgets) narrowness(id string) int {
	if i := slices.IndexFunc(b.pack.Budgets, func(budget builder.Budget) bool { return budget.ID == id }); i >= 0 {
		return len(b.pack.Budgets[i].When)
	}
	return 0
}

// Scale is the size that fills the bar.
func (c card) Scale() int { return max(c.Under, c.Gauge().Held()) }

// Standing completes a sentence that starts with the budget's name.
func (c card) Standing() remark {
	gauge := c.Gauge()
	distance := amount(max(gauge.Held()-c.Under, c.Under-gauge.Held()), gauge.UnitName())
	if gauge.Estimate {
		distance = "≈" + distance
	}
	held := ""
	if c.Ceiling > 0 {
		held = " at its ceiling"
	}
	switch {
	case c.Under == 0:
		return remark{plain, "has no limit"}
	case gauge.Held() == c.Under:
		return remark{bad, "is at its limit" + held + ", and must stay under it"}
	case gauge.Over():
		return remark{bad, "is " + distance + " over its limit" + held}
	case gauge.Searched:
		distance = "at most " + distance
	}
	return remark{good, "has " + distance + " to spare" + held}
}

var singular = strings.NewReplacer("chars", "char", "bytes", "byte", "tokens", "token")

// amount words a count of a budget's unit, whose name may not end in the noun: "1 claude token (request)".
func amount(n int, unit string) string {
	if n == 1 {
		unit = singular.Replace(unit)
	}
	return text.Number(n) + " " + unit
}

// Sizes words a size in the budget's unit, if that is not tokens, and in tokens.
func (c card) Sizes(r row) [2]string {
	size := r.Size
	if c.Unit == builder.Tokens {
		size = r.Chars
	}
	return [2]string{text.Number(size), tokens.Figure(r.Tokens, c.Estimated || r.IsTool)}
}

// OtherTotal is the size in the unit that the budget is not in.
func (c card) OtherTotal() string {
	if c.Unit == builder.Tokens {
		return text.Plural(c.Total.Chars, "char")
	}
	if c.Estimated || c.Of.HasTools() {
		return "≈" + text.Plural(c.Total.Tokens, "token")
	}
	return text.Plural(c.Total.Tokens, "token")
}

func (d *Diff) changeOf(worst WorstCase) string {
	if d == nil {
		return ""
	}
	i := slices.IndexFunc(d.Budgets, func(b BudgetChange) bool {
		return b.ID == worst.ID && b.Unit == worst.Unit && b.File == worst.File
	})
	if i < 0 {
		return ""
	}
	change, words := d.Budgets[i], "This change leaves its size as it was"
	if change.After != change.Before {
		words = fmt.Sprintf("This change takes it from %s to %s", change.gauge(change.Before).Figure(), change.now().Figure())
	}
	if movers := change.movers(); movers != "" {
		words += " (" + movers + ")"
	}
	if change.UnderBefore != change.Under && change.UnderBefore > 0 {
		words += ", and moves the limit from " + text.Number(change.UnderBefore)
	}
	return words + "."
}
