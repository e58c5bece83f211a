// Package sweep finds every distinct text of a source, and the exact worst case of
// each budget, without visiting the variants one by one.
package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// A Piece is one distinct text of a section, or its absence.
type Piece struct {
	builder.Section
	// Slot is the section's place in the prompt. Two pieces of one slot never meet.
	Slot int
	// Tool is set if the piece is the descriptions of one.
	Tool *builder.Tool

	space *space
	// settings are some that give the piece, and runs the outputs that hold it.
	settings []setting
	runs     []int
	markdown *text.Markdown
}

// Variant returns the first variant that has the piece.
func (p *Piece) Variant() builder.Variant { return p.space.variant(p.settings[0]) }

// Markdown returns the piece's structure, which is read once for all rules.
func (p *Piece) Markdown() *text.Markdown {
	if p.markdown == nil {
		p.markdown = text.ReadMarkdown(p.Text)
	}
	return p.markdown
}

// A Sweep covers the variants that a source leaves free.
type Sweep struct {
	// Progress, if set, hears of each finished run of the user's program.
	Progress func(done, total int)

	// Seeds are variants that a search runs ahead of its own, or with OnlySeeds in their place.
	Seeds     []builder.Variant
	OnlySeeds bool

	// Search is set if the variants were searched, and not all run.
	Search *Search
	// refused counts the runs that threw an error which the pack records.
	refused int
	// searchesChoices means that a builder's choices are too many to run, in a pack that has no runs.
	searchesChoices bool
	// Pieces are in the order of their first variants within each section.
	Pieces []*Piece
	// Matters tells for each toggle whether it changed the pack's text.
	Matters []bool
	// Reach is what the runs have shown of the source files, or nil.
	Reach *builder.Reach
	// TooOpen is a section that reads too many choices. If there is one, only the toggles were swept.
	TooOpen *builder.SectionSpec

	source  builder.Source
	counter builder.Counter
	space   *space
	peaks   []*Peak
	meters  map[meterKey]*meter
	survey  survey
	adopted map[string]*builder.Prompt
}

// A survey is what a sweep knows of a source, in the form that suits what the source can do.
type survey interface {
	findPeak(ctx context.Context, peak *Peak) error
	// outputs are the whole prompts that were kept. A pack's survey needs none.
	outputs() []*run
	// meet returns a setting that has both pieces.
	meet(a, b *Piece) (setting, bool)
	prompt(ctx context.Context, v builder.Variant) (*builder.Prompt, error)
	// crossings visits settings in which a match may run from one text into the next.
	crossings(m Matcher, when builder.Condition, visit func(setting) bool) (complete bool)
	// orders yields each distinct order of the sections.
	orders(yield func(setting, []string) bool)
}

// New prepares a sweep.
func New(source builder.Source, counter builder.Counter) *Sweep {
	source = source.Ready()
	return &Sweep{source: source, counter: counter, space: newSpace(source), meters: map[meterKey]*meter{}}
}

// Variants is the number of combinations of the toggles, or the largest int.
func (s *Sweep) Variants() int { return s.space.size(s.space.allToggles()) }

// Run finds the pieces, and the worst case of each budget that is tracked.
func (s *Sweep) Run(ctx context.Context) error {
	s.dropIdleFillers()
	err := s.attempt(ctx)
	if tooMuch, ok := errors.AsType[*tooMuchError](err); ok && len(s.space.options) > s.space.toggles {
		s.TooOpen = tooMuch.spec
		s.space.pinChoices()
		err = s.attempt(ctx)
	}
	if errors.Is(err, errTooManyRuns) && slices.ContainsFunc(s.space.options[s.space.toggles:], func(options []string) bool { return len(options) > 1 }) {
		s.searchesChoices = true
		err = s.attempt(ctx)
	}
	if err == nil && s.hasNothingToCheck() {
		return s.source.Pack.Files[0].At(0).Errorf("the prompt is empty in every variant that was checked")
	}
	return err
}

// dropIdleFillers keeps those that some budget needs.
func (s *Sweep) dropIdleFillers() {
	if s.space.filler < 0 {
		return
	}
	all := s.space.options[s.space.filler]
	kept := []string{all[0]}
	for _, filler := range all[1:] {
		needsIt := func(p *Peak) bool {
			// Only an estimate normalizes its text, which is what makes this filler expand.
			return p.Unit.Needs(filler) && (filler != "expanding" || tokens.Estimated(p.CountedIn()))
		}
		if slices.ContainsFunc(s.peaks, needsIt) {
			kept = append(kept, filler)
		}
	}
	s.space.options[s.space.filler] = kept
}

func (s *Sweep) hasNothingToCheck() bool {
	if slices.ContainsFunc(s.Pieces, func(p *Piece) bool { return p.Included() || p.Tool != nil }) {
		return false
	}
	requests, _ := s.Requests()
	return !slices.ContainsFunc(requests, func(r Run) bool { return r.Prompt.Envelope.HasBlankBlock() })
}

func (s *Sweep) attempt(ctx context.Context) (err error) {
	s.Pieces, s.Matters = nil, make([]bool, s.space.toggles)
	if s.source.HasTemplates() {
		s.survey, err = surveyPack(ctx, s)
	} else {
		s.survey, err = surveyOutputs(ctx, s)
	}
	for _, peak := range s.peaks {
		err = cmp.Or(err, peak.err)
		if err == nil && peak.applies && (peak.Of != builder.OfTools || s.HasTools()) {
			err = cmp.Or(peak.find(ctx), ctx.Err())
		}
	}
	return err
}

// HasTools reports whether any variant has a tool.
func (s *Sweep) HasTools() bool {
	return slices.ContainsFunc(s.Pieces, func(p *Piece) bool { return p.Tool != nil })
}

// Together returns a variant that has both pieces, if there is one.
func (s *Sweep) Together(a, b *Piece) (builder.Variant, bool) {
	if a.Slot == b.Slot {
		return a.Variant(), a == b
	}
	if set, ok := s.survey.meet(a, b); ok {
		return s.space.variant(set), true
	}
	return nil, false
}

// Prompt returns a variant's prompt, without running the user's program again.
func (s *Sweep) Prompt(ctx context.Context, v builder.Variant) (*builder.Prompt, error) {
	if s.adopted != nil {
		if prompt := s.adopted[fmt.Sprint(v)]; prompt != nil {
			return prompt, nil
		}
	}
	return s.survey.prompt(ctx, v)
}

// Adopt has Prompt answer for a variant that the pack lacks. It counts in no worst case.
func (s *Sweep) Adopt(v builder.Variant, prompt *builder.Prompt) {
	if s.adopted == nil {
		s.adopted = map[string]*builder.Prompt{}
	}
	s.adopted[fmt.Sprint(v)] = prompt
}

// A Matcher looks for something across a seam, which is an offset in s. Found means
// a match that starts before the seam and ends after it; pending, that more text
// could give one.
type Matcher func(s string, seam int) (found, pending bool)

// Crossings visits prompts that meet a condition, and in which a match may run from one piece of text into the
// next, over any number of seams, until visit returns false. It reports whether it
// could try them all.
func (s *Sweep) Crossings(ctx context.Context, m Matcher, when builder.Condition, visit func(builder.Variant, *builder.Prompt) bool) (complete bool, err error) {
	complete = s.survey.crossings(m, when, func(set setting) bool {
		set, _ = s.space.meeting(set, when)
		v := s.space.variant(set)
		var prompt *builder.Prompt
		prompt, err = s.Prompt(ctx, v)
		err = cmp.Or(err, ctx.Err())
		return err == nil && visit(v, prompt)
	})
	return complete, err
}

// Renderings yields each setting in which the sweep has seen a piece, with only the
// toggles and choices that bear on it.
func (s *Sweep) Renderings(p *Piece) iter.Seq[builder.Variant] {
	return func(yield func(builder.Variant) bool) {
		for _, set := range p.settings {
			if !yield(s.space.named(set)) {
				return
			}
		}
	}
}

// Orders yields each distinct order of the sections' ids, with a variant that has it.
func (s *Sweep) Orders(yield func(builder.Variant, []string) bool) {
	s.survey.orders(func(set setting, ids []string) bool { return yield(s.space.variant(set), ids) })
}

// Measure returns the size of a text. Without a counter it has no tokens.
func Measure(s string, counter builder.Counter) builder.Size {
	size := builder.Size{Chars: text.Chars(s), UTF16: text.UTF16(s), Bytes: len(s)}
	if counter != nil {
		size.Tokens = counter.Count(s)
	}
	return size
}
