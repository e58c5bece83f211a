package review

import (
	"slices"

	"github.com/remoteclaw/promptscope/builder"
)

// A row is a part of a worst case. The rows that are not outside its budget add up to it.
type row struct {
	ID                    string
	Chars, Tokens, Filler int
	// Size is in the budget's unit.
	Size, Percent   int
	IsTool, Outside bool
}

func (w WorstCase) rows() (rows []row) {
	add := func(r row, size builder.Size) {
		r.Chars, r.Tokens = size.Chars, size.Tokens
		if !r.Outside {
			r.Size = max(0, size.In(w.Unit))
		}
		rows = append(rows, r)
	}
	for _, section := range w.Sections {
		add(row{ID: section.ID, Filler: section.Filler}, section.Size)
	}
	if w.Separators != (builder.Size{}) {
		add(row{ID: "(separators)"}, w.Separators)
	}
	for _, tool := range w.Tools {
		add(row{ID: tool.ID, IsTool: true, Outside: !w.Of.HasTools()}, tool.Size)
	}
	apportion(rows)
	return rows
}

// apportion rounds the shares so that they add up to 100: the largest remainders round up.
func apportion(rows []row) {
	total, left, order := 0, 100, make([]*row, len(rows))
	for i := range rows {
		total, order[i] = total+rows[i].Size, &rows[i]
	}
	if total == 0 {
		return
	}
	for _, r := range order {
		r.Percent = 100 * r.Size / total
		left -= r.Percent
	}
	slices.SortStableFunc(order, func(a, b *row) int { return 100*b.Size%total - 100*a.Size%total })
	for _, r := range order[:left] {
		r.Percent++
	}
}
