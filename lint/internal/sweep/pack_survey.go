package sweep

import (
	"cmp"
	"context"
	"hash/maphash"
	"math"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// wholeUpTo is the most settings for which a section is simply rendered in each.
var wholeUpTo = 256

const (
	// A section that is cut into chunks is still shown to the rules in every setting of its toggles, up to this.
	togglesUpTo = 4096
	// maxCells is the most settings of one chunk.
	maxCells = 1 << 16
	// enumerable is how many variants toggles may have and be swept whatever that costs.
	enumerable = 1 << 24
)

// A packSurvey has the text of each chunk of each section, in every setting of what that chunk reads.
type packSurvey struct {
	*Sweep
	chunks, toolSets []*chunk
	pieces           map[pieceKey]*Piece
	seed             maphash.Seed
	// noTokensForChoices is set once counting tokens across the choices has proved too much.
	noTokensForChoices bool
}

// A chunk is a whole section, or a part of one that reads too much to be taken whole.
type chunk struct {
	spec       *builder.SectionSpec
	slot       int
	dimensions []int
	// cells has an entry for each setting of the dimensions, in their order.
	cells []cell
	texts []string
	// closes is true for the last chunk of its section.
	closes bool
	// tools make the chunk a set of them, which has no spec and no texts.
	tools []builder.Tool
}

type cell struct {
	// text is an index in the chunk's texts, and typed its size before values grow.
	text, typed int32
	// allowed is false where the section's when rules it out.
	allowed bool
}

// A pieceKey includes where the text came from, because a finding must point to
// each place that it was written.
type pieceKey struct {
	slot    int
	text    string
	missing bool
	origins uint64
}

// A tooMuchError names the section that takes a sweep over its limit on work.
type tooMuchError struct {
	spec *builder.SectionSpec
	error
}

func (e *tooMuchError) Unwrap() error { return e.error }

func tooMuch(spec *builder.SectionSpec) error {
	return &tooMuchError{spec, spec.At.Errorf("the sweep is over its limit on work: section %s reads too much at once (%s); split it, or narrow the sweep with --set",
		spec.ID, text.Plural(len(spec.Toggles), "toggle"))}
}

func surveyPack(ctx context.Context, s *Sweep) (*packSurvey, error) {
	p := &packSurvey{Sweep: s, pieces: map[pieceKey]*Piece{}, seed: maphash.MakeSeed()}
	if err := p.checkParams(ctx); err != nil {
		return nil, err
	}
	for slot := range s.source.Pack.Sections {
		if err := p.addSection(ctx, slot); err != nil {
			return nil, err
		}
	}
	return p, cmp.Or(p.addTools(), p.checkSize(ctx))
}

// checkParams refuses a pack with a variant that render would refuse, even if no
// section reads the param at fault.
func (p *packSurvey) checkParams(ctx context.Context) error {
	if _, err := p.source.Prompt(ctx, nil); err != nil {
		return err
	}
	for i := range p.source.Pack.Params {
		param := &p.source.Pack.Params[i]
		if !param.Required && param.Plain() {
			continue
		}
		if p.space.size(param.Toggles) > enumerable {
			return param.At.Errorf("the sweep is over its limit on work: too many toggles set the param %s", param.Name)
		}
		for set := range p.space.settings(param.Toggles) {
			if err := cmp.Or(p.source.CheckParam(param, p.space.named(set)), ctx.Err()); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkSize gives the error that render would for a prompt over the size limit.
func (p *packSurvey) checkSize(ctx context.Context) error {
	most := 0
	for _, c := range p.chunks {
		most += len(builder.Separator) + len(slices.MaxFunc(c.texts, func(a, b string) int { return len(a) - len(b) }))
	}
	if most <= text.MaxSize {
		return nil
	}
	peak := &Peak{Budget: builder.Budget{Unit: builder.Bytes}, sweep: p.Sweep, meter: p.meterFor(builder.Bytes, p.counter)}
	if err := p.findPeak(ctx, peak); err != nil {
		return err
	}
	_, err := p.source.Prompt(ctx, peak.Variant())
	return err
}

func (p *packSurvey) addSection(ctx context.Context, slot int) error {
	spec := &p.source.Pack.Sections[slot]
	chunks := p.cut(spec, slot)
	for _, c := range chunks {
		size, togglesAlone := p.space.size(c.dimensions), p.space.size(c.spec.Toggles)
		if size > maxCells && (p.Variants() > enumerable || size > saturated(togglesAlone, 8)) {
			return tooMuch(spec)
		}
	}
	for _, c := range chunks {
		if err := p.render(ctx, c, len(chunks) == 1); err != nil {
			return err
		}
	}
	chunks[len(chunks)-1].closes = true
	p.chunks = append(p.chunks, chunks...)
	if len(chunks) == 1 {
		return nil
	}
	return p.cover(ctx, spec, chunks)
}

func (p *packSurvey) cut(spec *builder.SectionSpec, slot int) []*chunk {
	whole := &chunk{spec: spec, slot: slot, dimensions: p.space.read(spec)}
	if p.space.size(whole.dimensions) <= wholeUpTo {
		return []*chunk{whole}
	}
	var chunks []*chunk
	cells := 0
	for _, part := range p.source.Pack.Chunks(spec) {
		c := &chunk{spec: &part, slot: slot, dimensions: p.space.read(&part)}
		chunks, cells = append(chunks, c), cells+min(p.space.size(c.dimensions), math.MaxInt32)
	}
	if chunks == nil || cells > p.space.size(whole.dimensions)/2 {
		return []*chunk{whole}
	}
	return chunks
}

// render fills in a chunk's cells. Those of a whole section are its pieces too.
func (p *packSurvey) render(ctx context.Context, c *chunk, whole bool) error {
	known := map[string]int32{}
	for set := range p.space.settings(c.dimensions) {
		v := p.space.named(set)
		section, err := p.source.Section(c.spec, v)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if whole {
			p.addPiece(c.slot, section, set)
		}
		if _, seen := known[section.Text]; !seen {
			known[section.Text], c.texts = int32(len(c.texts)), append(c.texts, section.Text)
		}
		this := cell{text: known[section.Text], allowed: section.Reason == "" || section.Missing}
		if this.typed, err = p.typedSize(c, set, section.Text); err != nil {
			return err
		}
		c.cells = append(c.cells, this)
		p.noteWhatMatters(c, set)
	}
	return nil
}

// stride is how far apart two cells are that differ by one in the dimension at an index.
func (p *packSurvey) stride(c *chunk, i int) int { return p.space.size(c.dimensions[i+1:]) }

// typedSize is the size of the cell that is being added, had its values not grown.
func (p *packSurvey) typedSize(c *chunk, set setting, s string) (int32, error) {
	if i := slices.Index(c.dimensions, p.space.growth); i >= 0 {
		toggle := p.source.Pack.Toggles[p.space.growth]
		if set[i].option > 0 {
			return c.cells[len(c.cells)-p.stride(c, i)].typed, nil
		}
		if p.space.options[p.space.growth][0] == toggle.Options[1] { // a flag has pinned it
			typed, err := p.source.Section(c.spec, p.space.named(set).With(toggle.Name, toggle.Options[0]))
			return int32(text.Chars(typed.Text)), err
		}
	}
	return int32(text.Chars(s)), nil
}

// noteWhatMatters relies on this: if a toggle changes a text at all, then in some
// setting the text differs from that with the toggle's first option.
func (p *packSurvey) noteWhatMatters(c *chunk, set setting) {
	last := len(c.cells) - 1
	for i, at := range set {
		if at.dimension < p.space.toggles && at.option > 0 && !p.Matters[at.dimension] {
			p.Matters[at.dimension] = c.cells[last].text != c.cells[last-at.option*p.stride(c, i)].text
		}
	}
}

func (p *packSurvey) addPiece(slot int, section builder.Section, set setting) {
	key := pieceKey{slot: slot, text: section.Text, missing: section.Missing}
	for _, span := range section.Spans {
		key.origins = key.origins*31 + maphash.Comparable(p.seed, span)
	}
	piece := p.pieces[key]
	if piece == nil {
		piece = &Piece{Section: section, Slot: slot, space: p.space}
		p.pieces[key], p.Pieces = piece, append(p.Pieces, piece)
	}
	if len(piece.settings) < maxCells {
		piece.settings = append(piece.settings, slices.Clone(set))
	}
}

func (*packSurvey) outputs() []*run { return nil }

func (p *packSurvey) meet(a, b *Piece) (setting, bool) {
	for _, first := range a.settings {
		for _, second := range b.settings {
			if both, ok := merged(first, second); ok {
				return both, true
			}
		}
	}
	return nil, false
}

func (p *packSurvey) prompt(ctx context.Context, v builder.Variant) (*builder.Prompt, error) {
	return p.source.Prompt(ctx, v)
}

func (p *packSurvey) orders(yield func(setting, []string) bool) {
	var ids []string
	for _, spec := range p.source.Pack.Sections {
		ids = append(ids, spec.ID)
	}
	yield(nil, ids)
}
