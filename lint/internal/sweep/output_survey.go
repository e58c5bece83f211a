package sweep

import (
	"context"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/maximize"
)

// An outputSurvey reads whole prompts from a store: a file, or a program's outputs.
type outputSurvey struct {
	*Sweep
	store *store
}

// A Run is the prompt of a variant, which stands for all that give the same params.
type Run struct {
	Variant builder.Variant
	Prompt  *builder.Prompt
}

// Runs returns the prompts of a source whose text is not the pack's, after Run.
func (s *Sweep) Runs() (runs []Run) {
	for _, r := range s.survey.outputs() {
		runs = append(runs, Run{s.space.variant(r.first), r.prompt})
	}
	return runs
}

// CoveringRuns returns some runs that between them have as many pieces as they can, the largest first.
func (s *Sweep) CoveringRuns(most int) (chosen []Run) {
	outputs := s.survey.outputs()
	gains, covered := make([]int, len(outputs)), map[*Piece]bool{}
	tally := func(piece *Piece, sign int) {
		for _, i := range piece.runs {
			gains[i] += sign * (len(piece.Text) + 1)
		}
	}
	for _, piece := range s.Pieces {
		tally(piece, 1)
	}
	for len(chosen) < most && len(gains) > 0 && slices.Max(gains) > 0 {
		best := outputs[slices.Index(gains, slices.Max(gains))]
		for _, piece := range best.pieces {
			if !covered[piece] {
				covered[piece] = true
				tally(piece, -1)
			}
		}
		chosen = append(chosen, Run{s.space.variant(best.first), best.prompt})
	}
	return chosen
}

func surveyOutputs(ctx context.Context, s *Sweep) (*outputSurvey, error) {
	o := &outputSurvey{s, newStore(s)}
	if err := s.choosePlan(o.store)(ctx); err != nil {
		return nil, err
	}
	s.refused = o.store.dropRefused()
	var prompts []*builder.Prompt
	for _, r := range o.outputs() {
		prompts = append(prompts, r.prompt)
	}
	s.Reach = s.source.Place(prompts...)
	o.collectPieces()
	return o, nil
}

func (o *outputSurvey) outputs() []*run { return o.store.runs }

func (o *outputSurvey) collectPieces() {
	slots, pieces, seed := map[string]int{}, map[pieceKey]*Piece{}, maphash.MakeSeed()
	for i, r := range o.outputs() {
		add := func(section builder.Section, tool *builder.Tool, identity string) {
			if _, known := slots[section.ID]; !known {
				slots[section.ID] = len(slots)
			}
			key := pieceKey{slot: slots[section.ID], text: identity, missing: section.Missing}
			for _, span := range section.Spans {
				if span.From.File != nil && text.OnDisk(span.From.File.Name) { // the same words may be written twice
					key.origins = key.origins*31 + maphash.Comparable(seed, span.From)
				}
			}
			piece := pieces[key]
			if piece == nil {
				piece = &Piece{Section: section, Slot: key.slot, Tool: tool, space: o.space}
				pieces[key], o.Pieces = piece, append(o.Pieces, piece)
			}
			piece.settings, piece.runs, r.pieces = append(piece.settings, r.first), append(piece.runs, i), append(r.pieces, piece)
		}
		for _, section := range r.prompt.Sections {
			add(section, nil, section.Text)
		}
		for t, tool := range r.prompt.Tools {
			add(toolSection(tool), &r.prompt.Tools[t], tool.Definition)
		}
	}
}

func (o *outputSurvey) findPeak(_ context.Context, peak *Peak) error {
	var best maximize.Score
	admits := peak.admits(o.store.dimensions)
	for _, v := range o.store.visits {
		if !admits(v.setting) {
			continue
		}
		size, found := v.size(peak.Budget, peak.meter)
		if !found || size < peak.Worst {
			continue
		}
		score := maximize.Score{Size: size}
		score.Typed, _ = o.asTyped(v).size(peak.Budget, o.meterFor(builder.Chars, o.counter))
		if peak.Worst < 0 || maximize.Compare(score, best) > 0 {
			best, peak.Worst, peak.setting = score, size, v.setting
		}
	}
	peak.setting = peak.covering(peak.setting)
	return nil
}

// asTyped returns the run of a visit whose values have not grown, if the store has it.
func (o *outputSurvey) asTyped(v visit) *run {
	if r := o.store.at(slices.DeleteFunc(slices.Clone(v.setting), func(at pick) bool { return at.dimension == o.space.growth })); r != nil {
		return r
	}
	return v.run
}

func (o *outputSurvey) meet(a, b *Piece) (setting, bool) {
	if len(a.runs) > len(b.runs) {
		a, b = b, a
	}
	for _, i := range a.runs {
		if _, shared := slices.BinarySearch(b.runs, i); shared {
			return o.outputs()[i].first, true
		}
	}
	return nil, false
}

func (o *outputSurvey) prompt(ctx context.Context, v builder.Variant) (*builder.Prompt, error) {
	if set, ok := o.space.settingOf(v, o.store.dimensions); ok && o.store.at(set) != nil {
		return o.store.at(set).prompt, nil
	}
	prompt, err := o.source.Prompt(ctx, v)
	if o.source.Refuses(err) {
		return &builder.Prompt{}, nil
	}
	return prompt, err
}

// crossings visits each output in which some section ends with the start of a match,
// unless the same sections have met in an earlier one.
func (o *outputSurvey) crossings(m Matcher, when builder.Condition, visit func(setting) bool) bool {
	pending, tried := map[*Piece]bool{}, map[string]bool{}
	for _, piece := range o.Pieces {
		if tail := tailOf(piece.Text); tail != "" && piece.Tool == nil {
			_, pending[piece] = m(tail, len(tail))
		}
	}
	for _, r := range o.outputs() {
		if _, ok := o.space.meeting(r.first, when); !ok {
			continue
		}
		worthIt := false
		for i, piece := range r.pieces {
			if !pending[piece] || worthIt {
				continue
			}
			tail, rest := tailOf(piece.Text), r.prompt.Text[r.prompt.Sections[i].Offset+len(piece.Text):]
			window := tail + strings.ToValidUTF8(rest[:min(len(rest), reach)], "")
			if !tried[window] {
				found, more := m(window, len(tail))
				tried[window], worthIt = true, found || more && len(rest) > reach
			}
		}
		if worthIt && !visit(r.first) {
			break
		}
	}
	return true
}

func (o *outputSurvey) orders(yield func(setting, []string) bool) {
	seen := map[string]bool{}
	for _, r := range o.outputs() {
		var ids []string
		for _, piece := range r.pieces {
			if piece.Included() && piece.Tool == nil {
				ids = append(ids, piece.ID)
			}
		}
		if key := strings.Join(ids, " "); !seen[key] {
			seen[key] = true
			if !yield(r.first, ids) {
				return
			}
		}
	}
}
