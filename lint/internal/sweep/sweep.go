// Package sweep visits every variant of a source and measures it exactly, while
// rendering and counting each distinct text only once.
package sweep

import (
	"context"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Piece is one distinct text of a section, or its absence.
type Piece struct {
	builder.Section
	Size builder.Size
	// Slot is the piece's index in Sweep.Current.
	Slot int

	ends     ends
	markdown *text.Markdown
}

// Markdown returns the piece's structure, which is read once for all rules.
func (p *Piece) Markdown() *text.Markdown {
	if p.markdown == nil {
		p.markdown = text.ReadMarkdown(p.Text)
	}
	return p.markdown
}

// A Sweep walks the variants in order, the first toggle changing slowest. Its
// hooks may be nil. They run with Current and Total set to the variant at hand.
type Sweep struct {
	// OnText hears of each new piece, and OnPair of each new pair of neighbours.
	OnText func(*Piece)
	OnPair func(before, after *Piece)
	// OnVariant runs last, for every variant, and so has to be cheap.
	OnVariant func()
	// OnForget says that no earlier piece will be current again. Their texts may
	// come back as new pieces.
	OnForget func()
	// Progress hears of each finished run of the user's program.
	Progress func(done, total int)

	Current []*Piece
	Total   builder.Size
	// Matters tells for each toggle whether it changed the pack's text.
	Matters []bool

	source  builder.Source
	counter builder.Counter
	space   *space
	peaks   []*Peak
}

// New prepares a sweep over the toggles that the source leaves free.
func New(source builder.Source, counter builder.Counter) *Sweep {
	return &Sweep{source: source, counter: counter, space: newSpace(source), Matters: make([]bool, len(source.Pack.Toggles))}
}

// Variants is the number of variants in the sweep.
func (s *Sweep) Variants() int { return s.space.size() }

// Variant returns the variant at hand.
func (s *Sweep) Variant() builder.Variant { return s.space.variant(s.space.digits) }

// Live reports whether a piece is part of the variant at hand.
func (s *Sweep) Live(p *Piece) bool { return p.Slot < len(s.Current) && s.Current[p.Slot] == p }

// A walker brings Current and Total up to date, given the first toggle that has
// changed, and reports what is new.
type walker interface {
	step(ctx context.Context, changedFrom int) (discoveries, error)
}

type discoveries struct {
	forget bool
	texts  []*Piece
	pairs  [][2]*Piece
}

// Run visits every variant.
func (s *Sweep) Run(ctx context.Context) error {
	w, err := s.newWalker(ctx)
	if err != nil {
		return err
	}
	hasText := false
	for changedFrom, visited, more := everything, 0, true; more; changedFrom, more = s.space.next() {
		found, err := w.step(ctx, changedFrom)
		visited++
		if err == nil && (visited%1024 == 0 || len(found.texts) > 0) {
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
		hasText = hasText || s.Total.Chars > 0
		for _, peak := range s.peaks {
			peak.observe(s)
		}
		s.tell(found)
	}
	if !hasText {
		return s.source.Pack.Files[0].At(0).Errorf("the prompt is empty in every variant that was checked")
	}
	return nil
}

func (s *Sweep) newWalker(ctx context.Context) (walker, error) {
	if !s.source.Can().RenderSections {
		return newPromptWalker(ctx, s)
	}
	return newPackWalker(ctx, s)
}

func (s *Sweep) tell(found discoveries) {
	if found.forget && s.OnForget != nil {
		s.OnForget()
	}
	if s.OnText != nil {
		for _, piece := range found.texts {
			s.OnText(piece)
		}
	}
	if s.OnPair != nil {
		for _, pair := range found.pairs {
			s.OnPair(pair[0], pair[1])
		}
	}
	if s.OnVariant != nil {
		s.OnVariant()
	}
}

// Measure returns the size of a text. Without a counter it has no tokens.
func Measure(s string, counter builder.Counter) builder.Size {
	size := builder.Size{Chars: text.Chars(s), UTF16: text.UTF16(s)}
	if counter != nil {
		size.Tokens = counter.Count(s)
	}
	return size
}

// Included returns the pieces that have text.
func Included(pieces []*Piece) []*Piece {
	return slices.DeleteFunc(slices.Clone(pieces), func(p *Piece) bool { return !p.Included() })
}
