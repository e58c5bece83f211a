package maximize

import "slices"

// A table gives a score to some combinations of its variables.
type table struct {
	columns []column
	// width is the bits that the columns take in a row's key.
	width int
	rows  []row
	// serial keeps the order of joins the same from run to run.
	serial int
}

type column struct{ variable, shift, width int }

type row struct {
	key   uint64
	score Score
}

func (c column) of(key uint64) uint64 { return key >> c.shift & (1<<c.width - 1) }

func (t *table) addColumn(variable, width int) column {
	c := column{variable, t.width, width}
	t.columns, t.width = append(t.columns, c), t.width+width
	return c
}

func (t *table) column(variable int) int {
	return slices.IndexFunc(t.columns, func(c column) bool { return c.variable == variable })
}

// join adds up two tables wherever they agree on the variables that they share.
func join(a, b *table, maxRows int) (*table, error) {
	joined := &table{columns: slices.Clone(a.columns), width: a.width}
	targets, shared := make([]column, len(b.columns)), uint64(0)
	for i, c := range b.columns {
		if j := a.column(c.variable); j >= 0 {
			targets[i] = a.columns[j]
			shared |= (1<<c.width - 1) << targets[i].shift
		} else {
			targets[i] = joined.addColumn(c.variable, c.width)
		}
	}
	if joined.width > 64 {
		return nil, ErrTooWide
	}
	// The rows of b, in the joined layout, are chained by their shared part.
	keys, next, first := make([]uint64, len(b.rows)), make([]int32, len(b.rows)), make(map[uint64]int32, len(b.rows))
	for r := len(b.rows) - 1; r >= 0; r-- {
		for i, c := range b.columns {
			keys[r] |= c.of(b.rows[r].key) << targets[i].shift
		}
		next[r], first[keys[r]&shared] = first[keys[r]&shared], int32(r+1)
	}
	joined.rows = make([]row, 0, max(len(a.rows), len(b.rows)))
	for _, left := range a.rows {
		for r := first[left.key&shared]; r > 0; r = next[r-1] {
			joined.rows = append(joined.rows, row{left.key | keys[r-1], left.score.plus(b.rows[r-1].score)})
		}
		if len(joined.rows) > maxRows {
			return nil, ErrTooWide
		}
	}
	return joined, nil
}

// without keeps the best row for each combination of the other variables, and
// returns the value that the variable has in it.
func (t *table) without(variable int) (rest *table, best []int) {
	gone := t.columns[t.column(variable)]
	rest = &table{}
	for _, c := range t.columns {
		if c != gone {
			rest.addColumn(c.variable, c.width)
		}
	}
	places := make(map[uint64]int, len(t.rows)/2)
	for _, r := range t.rows {
		key, value := r.key&(1<<gone.shift-1)|r.key>>(gone.shift+gone.width)<<gone.shift, int(gone.of(r.key))
		switch i, seen := places[key]; {
		case !seen:
			places[key] = len(best)
			rest.rows, best = append(rest.rows, row{key, r.score}), append(best, value)
		case r.score.beats(rest.rows[i].score), r.score == rest.rows[i].score && value < best[i]:
			rest.rows[i].score, best[i] = r.score, value
		}
	}
	return rest, best
}
