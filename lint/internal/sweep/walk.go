package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
)

// A Step is a reader, in some state, coming to a piece.
type Step[State comparable] struct {
	State State
	// Piece is nil at the end of the prompt.
	Piece *Piece
	// Tight means that no blank line stands before the piece.
	Tight bool
}

// Walk reads every variant from its first piece to its last, starting in the zero
// State. Each step that read finds notable is visited once, with a variant that takes
// it. Walk reports whether it could try them all.
func Walk[State comparable](s *Sweep, read func(Step[State]) (next State, notable bool), visit func(Step[State], builder.Variant)) (complete bool) {
	w := walk[State]{space: s.space, read: read, visit: visit, taken: map[Step[State]]outcome[State]{}}
	for _, run := range s.survey.outputs() {
		w.output(run)
	}
	return s.survey.outputs() != nil || w.pack(s.Pieces)
}

type walk[State comparable] struct {
	space *space
	read  func(Step[State]) (State, bool)
	visit func(Step[State], builder.Variant)
	taken map[Step[State]]outcome[State]
	work  int
}

type outcome[State comparable] struct {
	next State
	// unvisited is true for a notable step until a variant is known to take it.
	unvisited bool
}

// A path is a state, and the settings that led to it.
type path[State comparable] struct {
	state State
	set   setting
}

func (w *walk[State]) peek(step Step[State]) outcome[State] {
	o, known := w.taken[step]
	if !known {
		o.next, o.unvisited = w.read(step)
		w.taken[step] = o
	}
	return o
}

func (w *walk[State]) take(step Step[State], set setting) State {
	o := w.peek(step)
	if o.unvisited {
		w.taken[step] = outcome[State]{next: o.next}
		w.visit(step, w.space.variant(set))
	}
	return o.next
}

func (w *walk[State]) output(run *run) {
	var state State
	end := 0
	for i, section := range run.prompt.Sections {
		if section.Included() {
			tight := end > 0 && strings.Count(run.prompt.Text[min(end, section.Offset):section.Offset], "\n") < 2
			state, end = w.take(Step[State]{state, run.pieces[i], tight}, run.first), section.Offset+len(section.Text)
		}
	}
	w.take(Step[State]{State: state}, run.first)
}

func (w *walk[State]) pack(pieces []*Piece) bool {
	var slots [][]*Piece
	lastReader := map[int]int{}
	for _, piece := range pieces {
		if piece.Tool != nil {
			continue
		}
		if len(slots) == 0 || slots[len(slots)-1][0].Slot != piece.Slot {
			slots = append(slots, nil)
		}
		slots[len(slots)-1] = append(slots[len(slots)-1], piece)
		for _, at := range piece.settings[0] {
			lastReader[at.dimension] = piece.Slot
		}
	}
	paths := []path[State]{{}}
	for _, slot := range slots {
		paths = w.extend(paths, slot, func(at pick) bool { return lastReader[at.dimension] <= slot[0].Slot })
	}
	for _, p := range paths {
		w.take(Step[State]{State: p.state}, p.set)
	}
	return w.work <= maxSteps
}

// extend takes each path through one section. Paths merge if they differ only in what
// is spent, which no later section reads.
func (w *walk[State]) extend(paths []path[State], slot []*Piece, spent func(pick) bool) (next []path[State]) {
	type key struct {
		state State
		set   string
	}
	seen := map[key]bool{}
	add := func(state State, set setting) {
		if k := (key{state, fmt.Sprint(slices.DeleteFunc(slices.Clone(set), spent))}); !seen[k] {
			seen[k], next = true, append(next, path[State]{state, set})
		}
	}
	for _, p := range paths {
		first := w.peek(Step[State]{State: p.state, Piece: slot[0]})
		if !slices.ContainsFunc(slot, func(piece *Piece) bool {
			return w.peek(Step[State]{State: p.state, Piece: piece}) != outcome[State]{next: first.next}
		}) {
			add(first.next, p.set) // it is all the same which piece comes, so nothing needs settling
			continue
		}
		for _, piece := range slot {
			for _, set := range piece.settings {
				w.work += 4
				if w.work > maxSteps {
					return next
				}
				if both, ok := merged(p.set, set); ok {
					add(w.take(Step[State]{State: p.state, Piece: piece}, both), both)
				}
			}
		}
	}
	return next
}
