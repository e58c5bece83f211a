// Package maximize finds the values of some variables that give the largest sum
// over tables which each read a few of them. It eliminates one variable at a time,
// so its cost follows how tangled the tables are, not how many combinations there are.
package maximize

import (
	"cmp"
	"container/heap"
	"errors"
	"maps"
	"math"
	"math/bits"
	"slices"
)

// A Score is compared field by field.
type Score struct {
	Size int
	// Typed and Order only break ties.
	Typed int
	Order float64
}

func (s Score) plus(t Score) Score {
	return Score{s.Size + t.Size, s.Typed + t.Typed, s.Order + t.Order}
}

func (s Score) beats(t Score) bool {
	return s.Size > t.Size || s.Size == t.Size && (s.Typed > t.Typed || s.Typed == t.Typed && s.Order > t.Order)
}

// Compare orders scores from worst to best.
func Compare(s, t Score) int {
	return cmp.Or(s.Size-t.Size, s.Typed-t.Typed, cmp.Compare(s.Order, t.Order))
}

var (
	// ErrTooWide means that one table would be too large. Fixing a variable makes it smaller.
	ErrTooWide = errors.New("a table is too wide")
	// ErrTooMuchWork means that the Work has run out.
	ErrTooMuchWork = errors.New("too much work")
	// ErrImpossible means that no values fit all the tables.
	ErrImpossible = errors.New("no solution")
)

// Work is how many more rows may be made.
type Work int

// Spend takes rows from the work that is left.
func (w *Work) Spend(rows int) error {
	*w -= Work(rows)
	if *w < 0 {
		return ErrTooMuchWork
	}
	return nil
}

// A Problem is variables and tables.
type Problem struct {
	// MaxRows bounds each table that solving makes.
	MaxRows int
	Work    *Work

	variables []variable
	tables    int
	constant  Score
}

type variable struct {
	size   int
	tables map[*table]bool
	gone   bool
}

// Variable adds one whose values are 0 to size-1, and returns its number.
func (p *Problem) Variable(size int) int {
	p.variables = append(p.variables, variable{size: size})
	return len(p.variables) - 1
}

// Add adds a table. Values has one for each variable, row after row. A combination
// that has no row is not allowed.
func (p *Problem) Add(variables, values []int, scores []Score) error {
	t := &table{rows: make([]row, len(scores))}
	for i, v := range variables {
		if p.variables[v].size == 1 {
			continue
		}
		c := t.addColumn(v, bits.Len(uint(p.variables[v].size-1)))
		for r := range t.rows {
			t.rows[r].key |= uint64(values[r*len(variables)+i]) << c.shift
		}
	}
	for r := range t.rows {
		t.rows[r].score = scores[r]
	}
	if t.width > 64 {
		return ErrTooWide
	}
	return p.attach(t)
}

func (p *Problem) attach(t *table) error {
	if len(t.rows) == 0 {
		return ErrImpossible
	}
	if len(t.columns) == 0 {
		p.constant = p.constant.plus(slices.MaxFunc(t.rows, func(a, b row) int { return Compare(a.score, b.score) }).score)
	}
	t.serial = p.tables
	p.tables++
	for _, c := range t.columns {
		if p.variables[c.variable].tables == nil {
			p.variables[c.variable].tables = map[*table]bool{}
		}
		p.variables[c.variable].tables[t] = true
	}
	return nil
}

// Solve returns the best values, and their score. On a full tie, lower values win.
func (p *Problem) Solve() ([]int, Score, error) {
	queue := &byCost{}
	for v := range p.variables {
		if len(p.variables[v].tables) > 0 {
			heap.Push(queue, candidate{v, p.cost(v)})
		}
	}
	var steps []step
	for queue.Len() > 0 {
		next := heap.Pop(queue).(candidate)
		if p.variables[next.variable].gone || next.cost != p.cost(next.variable) {
			continue // it has a newer entry
		}
		s, err := p.eliminate(next.variable)
		if err != nil {
			return nil, Score{}, err
		}
		steps = append(steps, s)
		for _, c := range s.rest.columns {
			heap.Push(queue, candidate{c.variable, p.cost(c.variable)})
		}
	}
	values := make([]int, len(p.variables))
	for _, s := range slices.Backward(steps) {
		var key uint64
		for _, c := range s.rest.columns {
			key |= uint64(values[c.variable]) << c.shift
		}
		values[s.variable] = s.best[slices.IndexFunc(s.rest.rows, func(r row) bool { return r.key == key })]
	}
	return values, p.constant, nil
}

// cost is about the bits of the table that eliminating a variable would make.
func (p *Problem) cost(v int) int {
	// A variable that nearly everything reads goes last, and is not worth counting each time.
	const many = 32
	tables := p.variables[v].tables
	if len(tables) > many {
		return math.MaxInt
	}
	var seen []int
	total := 0
	for t := range tables {
		for _, c := range t.columns {
			if c.variable != v && !slices.Contains(seen, c.variable) {
				seen, total = append(seen, c.variable), total+c.width
			}
		}
	}
	return total
}

// A step has, for each row of what is left without a variable, its best value.
type step struct {
	variable int
	rest     *table
	best     []int
}

func (p *Problem) eliminate(v int) (s step, err error) {
	tables := slices.SortedFunc(maps.Keys(p.variables[v].tables), func(a, b *table) int { return cmp.Or(a.width-b.width, a.serial-b.serial) })
	joined := tables[0]
	for i, t := range tables {
		for _, c := range t.columns {
			delete(p.variables[c.variable].tables, t)
		}
		if i == 0 {
			continue
		}
		if joined, err = join(joined, t, p.MaxRows); err == nil {
			err = p.Work.Spend(len(joined.rows))
		} else {
			err = cmp.Or(p.Work.Spend(p.MaxRows), err)
		}
		if err != nil {
			return s, err
		}
	}
	p.variables[v].gone, s.variable = true, v
	s.rest, s.best = joined.without(v)
	return s, p.attach(s.rest)
}

type candidate struct{ variable, cost int }

type byCost []candidate

func (q byCost) Len() int      { return len(q) }
func (q byCost) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q byCost) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(q[i].cost, q[j].cost), q[j].variable-q[i].variable) < 0
}
func (q *byCost) Push(c any) { *q = append(*q, c.(candidate)) }

func (q *byCost) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
