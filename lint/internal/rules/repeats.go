package rules

import (
	"slices"
	"strconv"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// repeats finds notes on one topic that stand in the same variant, however far apart.
type repeats struct {
	topics map[string][]note
	// order keeps the findings the same from run to run.
	order []string
}

// A note marks a byte range of a piece.
type note struct {
	piece      *sweep.Piece
	start, end int
	value      string
}

func (r *repeats) add(topic string, n note) {
	if r.topics == nil {
		r.topics = map[string][]note{}
	}
	r.topics[topic] = append(r.topics[topic], n)
	if len(r.topics[topic]) == 2 {
		r.order = append(r.order, topic)
	}
}

// each calls meet once for every place that repeats an earlier note, until the rule is
// full. With differing, it is only for notes whose values differ.
func (r *repeats) each(p *pass, differing bool, meet func(first, later note, v builder.Variant)) {
	for _, topic := range r.order {
		notes, met := r.topics[topic], map[text.Place]bool{}
		if differing && !slices.ContainsFunc(notes, func(n note) bool { return n.value != notes[0].value }) {
			continue
		}
		slices.SortStableFunc(notes, func(a, b note) int { return a.piece.Slot - b.piece.Slot })
		slotStart, pieceStart := 0, 0
		for i, later := range notes {
			if later.piece.Slot != notes[slotStart].piece.Slot {
				slotStart = i
			}
			if later.piece != notes[pieceStart].piece {
				pieceStart = i
			}
			if met[later.place()] || p.Full() {
				continue
			}
			if first, v, found := later.firstBeside(p.sweep, differing, notes[:slotStart], notes[pieceStart:i]); found {
				met[later.place()] = true
				meet(first, later, v)
			}
		}
	}
}

// firstBeside returns the first of some notes that stands in one variant with this one.
func (n note) firstBeside(s *sweep.Sweep, differing bool, lists ...[]note) (note, builder.Variant, bool) {
	for _, list := range lists {
		for _, other := range list {
			if differing && other.value == n.value {
				continue
			}
			if v, together := s.Together(other.piece, n.piece); together {
				return other, v, true
			}
		}
	}
	return note{}, nil, false
}

func (n note) place() text.Place { return n.piece.SpanAt(n.start).From }

func (n note) finding(v builder.Variant) Finding {
	f := findingIn(n.piece.ID, n.piece.Traced, n.start, n.end)
	f.Variant = v
	return f
}

// where names the place of a note for a message.
func (n note) where() string {
	if n.place().File == nil {
		return "section " + n.piece.ID
	}
	return n.place().File.Name + ":" + strconv.Itoa(n.place().Line())
}
