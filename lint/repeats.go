package lint

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// repeats tells a rule when two notes on one topic stand in the same variant.
// A topic is watched only while it could still give a new finding, so that a
// variant usually costs nothing.
type repeats struct {
	// differing limits repeats to notes whose values differ.
	differing bool
	meet      func(first, later note)

	topics  map[string]*topic
	watched []*topic
	met     map[text.Place]bool
}

// A note marks a byte range of a piece.
type note struct {
	piece      *sweep.Piece
	start, end int
	value      string
	place      text.Place
}

type topic struct {
	notes     []note
	firstSlot int
	mixed     bool
	watched   bool
}

func (m *repeats) forget() {
	m.topics, m.watched = map[string]*topic{}, nil
	if m.met == nil {
		m.met = map[text.Place]bool{}
	}
}

func (m *repeats) add(name string, n note) {
	n.place = n.piece.SpanAt(n.start).From
	t := m.topics[name]
	if t == nil {
		m.topics[name] = &topic{notes: []note{n}, firstSlot: n.piece.Slot}
		return
	}
	slot, last := n.piece.Slot, t.notes[len(t.notes)-1]
	newValue := n.value != t.notes[0].value
	isNew := newValue || last.piece == n.piece || slot < t.firstSlot || slot > t.firstSlot && !m.met[n.place]
	t.notes, t.firstSlot, t.mixed = append(t.notes, n), min(t.firstSlot, slot), t.mixed || newValue
	if isNew && !t.watched && (t.mixed || !m.differing) {
		t.watched, m.watched = true, append(m.watched, t)
	}
}

// look checks the watched topics against the variant at hand.
func (m *repeats) look(s *sweep.Sweep) {
	m.watched = slices.DeleteFunc(m.watched, func(t *topic) bool {
		var first *note
		for i := range t.notes {
			if n := &t.notes[i]; s.Live(n.piece) && (first == nil || cmp.Or(n.piece.Slot-first.piece.Slot, n.start-first.start) < 0) {
				first = n
			}
		}
		t.watched = false
		for i := range t.notes {
			n := &t.notes[i]
			if n != first && s.Live(n.piece) && (!m.differing || n.value != first.value) && !m.met[n.place] {
				m.met[n.place] = true
				m.meet(*first, *n)
			}
			t.watched = t.watched || n.piece.Slot > t.firstSlot && !m.met[n.place]
		}
		return !t.watched
	})
}

// where names the place of a note for a message.
func (n note) where() string {
	if n.place.File == nil {
		return "section " + n.piece.ID
	}
	return n.place.File.Name + ":" + strconv.Itoa(n.place.Line())
}
