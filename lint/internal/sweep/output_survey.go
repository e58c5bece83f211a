package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/maximize"
)

// An outputSurvey has whole prompts: a file, or a program's outputs.
type outputSurvey struct {
	*Sweep
	// dimensions are the toggles that change the params, the tools, the bans, or whether a declared section is missing.
	dimensions []int
	runs       []outputRun
	// runOf has the run of each setting of the dimensions, in their order.
	runOf []int32
}

type outputRun struct {
	setting setting
	prompt  *builder.Prompt
	pieces  []*Piece
	sizes   map[*meter]int
}

// A Run is the prompt of a variant, which stands for all that give the same params.
type Run struct {
	Variant builder.Variant
	Prompt  *builder.Prompt
}

// Runs returns the prompts of a source whose text is not the pack's, after Run.
func (s *Sweep) Runs() (runs []Run) {
	if o, ok := s.survey.(*outputSurvey); ok {
		for _, run := range o.runs {
			runs = append(runs, Run{s.space.variant(run.setting), run.prompt})
		}
	}
	return runs
}

// CoveringRuns returns some runs that between them have as many pieces as they can, the largest first.
func (s *Sweep) CoveringRuns(most int) (chosen []Run) {
	o, ok := s.survey.(*outputSurvey)
	covered := map[*Piece]bool{}
	for ok && len(chosen) < most {
		var best *outputRun
		bestGain := 0
		for i, run := range o.runs {
			gain := 0
			for _, piece := range run.pieces {
				if !covered[piece] {
					gain += len(piece.Text) + 1
				}
			}
			if gain > bestGain {
				best, bestGain = &o.runs[i], gain
			}
		}
		if best == nil {
			break
		}
		for _, piece := range best.pieces {
			covered[piece] = true
		}
		chosen = append(chosen, Run{s.space.variant(best.setting), best.prompt})
	}
	return chosen
}

func surveyOutputs(ctx context.Context, s *Sweep) (*outputSurvey, error) {
	o := &outputSurvey{Sweep: s}
	if err := o.plan(ctx); err != nil {
		return nil, err
	}
	var mu sync.Mutex
	done := 0
	err := InParallel(ctx, len(o.runs), func(ctx context.Context, i int) (err error) {
		o.runs[i].prompt, err = s.source.Prompt(ctx, s.space.variant(o.runs[i].setting))
		mu.Lock()
		defer mu.Unlock()
		done++
		if s.Progress != nil && s.source.Can().RunCode {
			s.Progress(done, len(o.runs))
		}
		return err
	})
	if err == nil {
		o.collectPieces()
	}
	return o, err
}

// plan finds the distinct runs, and refuses too many before the first.
func (o *outputSurvey) plan(ctx context.Context) error {
	var gating []int
	for _, spec := range o.source.Pack.Sections {
		if spec.Heading != "" {
			gating = append(gating, spec.Toggles...)
		}
	}
	for _, set := range o.source.Pack.Tools {
		gating = append(gating, o.space.dimensionsOf(set.When)...)
	}
	for _, ban := range o.source.Pack.Forbidden {
		gating = append(gating, o.space.dimensionsOf(ban.Condition())...)
	}
	o.dimensions = slices.Clone(gating)
	for _, param := range o.source.Pack.Params {
		o.dimensions = append(o.dimensions, param.Toggles...)
	}
	o.dimensions = slices.Compact(slices.Sorted(slices.Values(o.dimensions)))
	gating = slices.Compact(slices.Sorted(slices.Values(gating)))

	can := o.source.Can()
	distinct, numbers := map[[sha256.Size]byte]bool{}, map[string]int32{}
	for set := range o.space.settings(o.dimensions) {
		var params [sha256.Size]byte
		if can.Vary {
			values, err := o.source.Values(o.space.named(set))
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			encoded, _ := values.MarshalJSON() // values always encode
			params = sha256.Sum256(encoded)
		}
		distinct[params] = true
		if can.RunCode && (len(distinct) > can.MaxRuns || o.space.size(o.dimensions) > enumerable) {
			return fmt.Errorf("the sweep is over the limit of %s distinct runs of %s; narrow it with --set TOGGLE=OPTION", text.Number(can.MaxRuns), can.Label)
		}
		key := string(params[:]) + fmt.Sprint(completed(set, gating))
		if _, seen := numbers[key]; !seen {
			numbers[key], o.runs = int32(len(o.runs)), append(o.runs, outputRun{setting: slices.Clone(set), sizes: map[*meter]int{}})
		}
		o.runOf = append(o.runOf, numbers[key])
	}
	return nil
}

func (o *outputSurvey) collectPieces() {
	slots, pieces := map[string]int{}, map[pieceKey]*Piece{}
	add := func(i int, section builder.Section, tool *builder.Tool, identity string) {
		if _, known := slots[section.ID]; !known {
			slots[section.ID] = len(slots)
		}
		run, key := &o.runs[i], pieceKey{slot: slots[section.ID], text: identity, missing: section.Missing}
		piece := pieces[key]
		if piece == nil {
			piece = &Piece{Section: section, Slot: key.slot, Tool: tool, space: o.space}
			pieces[key], o.Pieces = piece, append(o.Pieces, piece)
		}
		piece.settings, piece.runs, run.pieces = append(piece.settings, run.setting), append(piece.runs, i), append(run.pieces, piece)
	}
	for i, run := range o.runs {
		for _, section := range run.prompt.Sections {
			add(i, section, nil, section.Text)
		}
		for t, tool := range run.prompt.Tools {
			add(i, toolSection(tool), &run.prompt.Tools[t], tool.Definition)
		}
	}
}

func (o *outputSurvey) findPeak(_ context.Context, peak *Peak) error {
	admitted := map[int][]int{}
	for _, d := range o.dimensions {
		admitted[d] = peak.admitted(d)
	}
	var best maximize.Score
	for set := range odometer(o.dimensions, func(d int) int { return len(admitted[d]) }) {
		actual := slices.Clone(set)
		for i, at := range set {
			actual[i].option = admitted[at.dimension][at.option]
		}
		size, found := o.runAt(actual).size(peak, peak.meter)
		if !found || size < peak.Worst {
			continue
		}
		typed := slices.Clone(actual)
		if i := slices.Index(o.dimensions, o.space.growth); i >= 0 {
			typed[i].option = 0
		}
		score := maximize.Score{Size: size}
		score.Typed, _ = o.runAt(typed).size(peak, o.meterFor(builder.Chars, o.counter))
		if peak.Worst < 0 || maximize.Compare(score, best) > 0 {
			best, peak.Worst, peak.setting = score, size, actual
		}
	}
	peak.setting = peak.covering(peak.setting)
	return nil
}

// runAt takes a setting of exactly the survey's dimensions.
func (o *outputSurvey) runAt(set setting) *outputRun {
	index := 0
	for _, at := range set {
		index = index*len(o.space.options[at.dimension]) + at.option
	}
	return &o.runs[o.runOf[index]]
}

func (r *outputRun) size(peak *Peak, m *meter) (size int, found bool) {
	if peak.Section != "" {
		i := slices.IndexFunc(r.pieces, func(p *Piece) bool { return p.Spec != nil && p.ID == peak.Section && p.Included() })
		if i < 0 {
			return 0, false
		}
		return m.rounded(m.size(r.pieces[i].Text)), true
	}
	if peak.Of.HasTools() {
		size = m.ofTools(r.prompt.Tools)
	}
	if !peak.Of.HasPrompt() {
		return m.rounded(size), true
	}
	if _, known := r.sizes[m]; !known {
		r.sizes[m] = m.whole(r.prompt.Text)
	}
	return m.rounded(size + r.sizes[m]), true
}

func (o *outputSurvey) meet(a, b *Piece) (setting, bool) {
	if len(a.runs) > len(b.runs) {
		a, b = b, a
	}
	for _, run := range a.runs {
		if _, shared := slices.BinarySearch(b.runs, run); shared {
			return o.runs[run].setting, true
		}
	}
	return nil, false
}

func (o *outputSurvey) prompt(ctx context.Context, v builder.Variant) (*builder.Prompt, error) {
	var set setting
	for _, d := range o.dimensions {
		option, named := v[o.space.names[d]]
		at := pick{d, slices.Index(o.space.options[d], option)}
		if at.option < 0 && named {
			return o.source.Prompt(ctx, v)
		}
		set = append(set, pick{d, max(0, at.option)})
	}
	return o.runAt(set).prompt, nil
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
	for _, run := range o.runs {
		if _, ok := o.space.meeting(run.setting, when); !ok {
			continue
		}
		worthIt := false
		for i, piece := range run.pieces {
			if !pending[piece] || worthIt {
				continue
			}
			tail, rest := tailOf(piece.Text), run.prompt.Text[run.prompt.Sections[i].Offset+len(piece.Text):]
			window := tail + strings.ToValidUTF8(rest[:min(len(rest), reach)], "")
			if !tried[window] {
				found, more := m(window, len(tail))
				tried[window], worthIt = true, found || more && len(rest) > reach
			}
		}
		if worthIt && !visit(run.setting) {
			break
		}
	}
	return true
}

func (o *outputSurvey) orders(yield func(setting, []string) bool) {
	seen := map[string]bool{}
	for _, run := range o.runs {
		var ids []string
		for _, piece := range run.pieces {
			if piece.Included() && piece.Tool == nil {
				ids = append(ids, piece.ID)
			}
		}
		if key := strings.Join(ids, " "); !seen[key] {
			seen[key] = true
			if !yield(run.setting, ids) {
				return
			}
		}
	}
}
