package sweep

import (
	"context"
	"hash/maphash"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// cacheBytes bounds the caches, roughly. When they are full they are emptied,
// which costs time but never changes a result.
var cacheBytes = 64 << 20

const (
	entryBytes = 64
	spanBytes  = 80
	pieceBytes = 320
)

// A packWalker re-renders a section only when a toggle that it reads has
// changed, and only for a combination of options that it has not seen.
type packWalker struct {
	*Sweep
	slots  []slot
	pieces map[pieceKey]*Piece
	seams  map[[2]*Piece]int
	cached int
	seed   maphash.Seed
	found  discoveries
}

type slot struct {
	spec       *builder.SectionSpec
	lastToggle int
	cells      map[int]*Piece
	// The seam ahead of this section in the last variant that had one.
	pair [2]*Piece
	seam int
}

// A pieceKey includes where the text came from, because a finding must point to
// each place that it was written.
type pieceKey struct {
	slot    int
	text    string
	missing bool
	origins uint64
}

func newPackWalker(ctx context.Context, s *Sweep) (*packWalker, error) {
	pack := s.source.Pack
	if _, err := s.source.Prompt(ctx, nil); err != nil {
		return nil, err
	}
	// A variant that render would refuse must not pass, even if no section reads
	// the param at fault.
	for _, param := range pack.Params {
		if !param.Required && param.Plain() {
			continue
		}
		for v := range Across(s.source, param.Toggles) {
			if _, err := s.source.Values(v); err != nil {
				return nil, err
			}
		}
	}
	w := &packWalker{Sweep: s, slots: make([]slot, len(pack.Sections)), seed: maphash.MakeSeed()}
	for i := range w.slots {
		w.slots[i] = slot{spec: &pack.Sections[i], lastToggle: everything}
		for _, t := range pack.Sections[i].Toggles {
			if len(s.space.choices[t]) > 1 {
				w.slots[i].lastToggle = t
			}
		}
	}
	s.Current = make([]*Piece, len(w.slots))
	return w, nil
}

func (w *packWalker) emptyCaches() {
	w.pieces, w.seams, w.cached = map[pieceKey]*Piece{}, map[[2]*Piece]int{}, 0
	for i := range w.slots {
		w.slots[i].cells = map[int]*Piece{}
	}
}

func (w *packWalker) step(ctx context.Context, changedFrom int) (discoveries, error) {
	w.found = discoveries{}
	if changedFrom == everything || w.cached > cacheBytes {
		w.emptyCaches()
		w.found.forget, changedFrom = true, everything
	}
	bytes := -len(builder.Separator)
	for i := range w.slots {
		if w.slots[i].lastToggle >= changedFrom {
			if err := w.update(i); err != nil {
				return discoveries{}, err
			}
		}
		if size := len(w.Current[i].Text); size > 0 {
			bytes += len(builder.Separator) + size
			if bytes > text.MaxSize {
				_, err := w.source.Prompt(ctx, w.Variant()) // for the same error as render's
				return discoveries{}, err
			}
		}
	}
	if changedFrom == everything {
		w.cached = 0 // one variant always fits
	}
	w.total()
	return w.found, nil
}

func (w *packWalker) update(i int) error {
	slot := &w.slots[i]
	cell := w.space.key(slot.spec.Toggles)
	if piece, ok := slot.cells[cell]; ok {
		w.Current[i] = piece
		return nil
	}
	variant := w.Variant()
	section, err := w.source.Section(slot.spec, variant)
	if err != nil {
		return err
	}
	key := pieceKey{slot: i, text: section.Text, missing: section.Missing}
	for _, span := range section.Spans {
		key.origins = key.origins*31 + maphash.Comparable(w.seed, span)
	}
	if w.pieces[key] == nil {
		w.pieces[key] = w.newPiece(i, section)
		w.found.texts = append(w.found.texts, w.pieces[key])
		w.cached += pieceBytes + len(section.Text) + spanBytes*len(section.Spans)
	}
	w.Current[i], slot.cells[cell] = w.pieces[key], w.pieces[key]
	w.cached += entryBytes
	return w.noteWhatMatters(section, variant)
}

// noteWhatMatters relies on this: if a toggle changes a text at all, then in some
// variant the text differs from that with the toggle's first option.
func (w *packWalker) noteWhatMatters(section builder.Section, variant builder.Variant) error {
	for _, t := range section.Spec.Toggles {
		if w.Matters[t] || w.space.digits[t] == 0 {
			continue
		}
		other, err := w.source.Section(section.Spec, variant.With(w.space.toggles[t].Name, w.space.choices[t][0]))
		if err != nil {
			return err
		}
		w.Matters[t] = other.Text != section.Text
	}
	return nil
}
