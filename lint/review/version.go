package review

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// A version is one side of a comparison, swept.
type version struct {
	source builder.Source
	// sweep is nil for a base that has no such pack or file.
	sweep *sweep.Sweep
	// ids are those of the sections, in order.
	ids    []string
	pieces map[string][]*sweep.Piece
	worst  []worst
	// likest has this side's variant for each request of the other side, if the prompts are finished ones.
	likest map[string]builder.Variant
	// borrowed has the other side's variants that this side's builder has run, by their keys.
	borrowed map[string]builder.Variant
	// sections finds a section of an output by its id.
	sections map[*builder.Prompt]map[string]text.Traced
}

// A worst is one budget's worst case in one version.
type worst struct {
	measured           bool
	size, under, chars int
	sections           []sweep.Share
	of                 builder.Coverage
	estimate           bool
	ceiling            int
	total              builder.Size
}

// measureBoth has a search run the same variants on both sides, so that a difference is the change's own.
func measureBoth(ctx context.Context, before, after builder.Source, base string, budgets []builder.Budget, options lint.Options) (older, newer *version, err error) {
	if newer, err = measure(ctx, after, budgets, options, func(*sweep.Sweep) {}); err != nil {
		return nil, nil, err
	}
	if older, err = measure(ctx, before, budgets, options, func(s *sweep.Sweep) { s.Seeds = newer.variants() }); err != nil {
		return nil, nil, &baseError{base, err}
	}
	if newer.searched() {
		seeds := append(newer.variants(), older.variants()...)
		newer, err = measure(ctx, after, budgets, options, func(s *sweep.Sweep) { s.Seeds, s.OnlySeeds = seeds, true })
	}
	if err != nil {
		return nil, nil, err
	}
	older.borrow(ctx, newer)
	newer.borrow(ctx, older)
	return older, newer, ctx.Err()
}

func (v *version) searched() bool { return v.sweep != nil && v.sweep.Search != nil }

func (v *version) variants() (all []builder.Variant) {
	for _, run := range v.runs() {
		all = append(all, run.Variant)
	}
	return all
}

// measure uses the pack's own definition of each budget, or else the other's.
func measure(ctx context.Context, source builder.Source, budgets []builder.Budget, options lint.Options, prepare func(*sweep.Sweep)) (*version, error) {
	v := &version{source: source, pieces: map[string][]*sweep.Piece{}, worst: make([]worst, len(budgets)), sections: map[*builder.Prompt]map[string]text.Traced{}}
	if source.Pack == nil {
		return v, nil
	}
	v.sweep = sweep.New(source, options.Counter)
	v.sweep.Progress = options.Progress
	prepare(v.sweep)
	peaks := make([][2]*sweep.Peak, len(budgets))
	for i, budget := range budgets {
		if own := find(source.Pack.Budgets, budget); own != nil {
			budget, v.worst[i].under = *own, own.Under
		} else {
			budget.When = v.fitCondition(budget.When)
		}
		peaks[i][0] = v.sweep.Track(budget)
		budget.Unit = builder.Chars
		peaks[i][1] = v.sweep.Track(budget)
	}
	if err := v.sweep.Run(ctx); err != nil {
		return nil, err
	}
	for _, piece := range v.sweep.Pieces {
		if v.pieces[piece.ID] == nil {
			v.ids = append(v.ids, piece.ID)
		}
		v.pieces[piece.ID] = append(v.pieces[piece.ID], piece)
	}
	for i, pair := range peaks {
		if pair[0].Skipped() != "" {
			continue
		}
		total, sections, err := pair[0].Shares(ctx)
		if err != nil {
			return nil, err
		}
		v.worst[i] = worst{true, pair[0].Worst, v.worst[i].under, pair[1].Worst, sections, lint.ResultOf(pair[0]).Of, pair[0].Estimate(), pair[0].Ceiling, total}
	}
	return v, nil
}

func (v *version) notes() (notes []string) {
	if v.sweep == nil {
		return nil
	}
	if runs := v.sweep.Runs(); len(runs) > 0 {
		notes = runs[0].Prompt.Notes()
	}
	notes = append(notes, v.sweep.Notes()...)
	if spec := v.sweep.TooOpen; spec != nil {
		notes = append(notes, "section "+spec.ID+" reads too many optional values at once, so only the toggles were swept")
	}
	if reach := v.sweep.Reach; reach != nil {
		for _, fault := range reach.Unknown {
			notes = append(notes, "a change to text that no variant shows may be missing, since a source cannot be parsed: "+fault.Error())
		}
	}
	return notes
}

// has reports whether the version declares a section, or has an output with it.
func (v *version) has(id string) bool {
	return slices.ContainsFunc(v.pieces[id], func(p *sweep.Piece) bool { return p.Included() || p.Tool != nil || v.source.HasTemplates() })
}

func (v *version) secrets() []string {
	if v.sweep == nil {
		return nil
	}
	return v.source.Secrets()
}

// fit returns as much of the other side's variant as this side has. Known is false
// if it lacks one of the options, but for the default of a toggle that only the other side has.
func (v *version) fit(other builder.Variant, from *version) (fitted builder.Variant, known bool) {
	if v.likest != nil {
		return v.likest[other[builder.RequestToggle]], true
	}
	if len(v.borrowed) > 0 {
		if same, ok := v.borrowed[from.keyOf(other)]; ok {
			return same, true
		}
	}
	fitted, known = builder.Variant{}, true
	for name, option := range other {
		if v.sweep == nil {
			continue
		}
		if v.source.Pack.Toggle(name) == nil {
			theirs := from.source.Pack.Toggle(name)
			known = known && (v.source.HasTemplates() || theirs == nil || theirs.Options[0] == option)
			continue
		}
		if name, option, ok := v.source.Pack.HasOption(name, option); ok {
			fitted[name] = option
		} else {
			known = false
		}
	}
	return fitted, known
}

// fitCondition stands the default in for options that this side lacks, so that a
// budget on a new option has something to have grown from.
func (v *version) fitCondition(other builder.Condition) builder.Condition {
	fitted := builder.Condition{}
	for name, options := range other {
		toggle := v.source.Pack.Toggle(name)
		if toggle == nil {
			continue
		}
		for _, option := range options {
			_, own, _ := v.source.Pack.HasOption(name, option)
			fitted[toggle.Name] = append(fitted[toggle.Name], cmp.Or(own, toggle.Options[0]))
		}
	}
	return fitted
}

func (v *version) text(ctx context.Context, id string, variant builder.Variant) (text.Traced, error) {
	switch {
	case v.pieces[id] == nil:
		return text.Traced{}, nil
	case v.source.HasTemplates() && v.pieces[id][0].Tool == nil:
		section, err := v.source.Section(v.pieces[id][0].Spec, variant)
		return section.Traced, err
	}
	prompt, err := v.sweep.Prompt(ctx, variant)
	if err != nil {
		return text.Traced{}, err
	}
	if v.sections[prompt] == nil {
		v.sections[prompt] = map[string]text.Traced{}
		for _, section := range prompt.Sections {
			v.sections[prompt][section.ID] = section.Traced
		}
		for _, tool := range prompt.Tools {
			v.sections[prompt][tool.ID()] = readable(tool)
		}
	}
	return v.sections[prompt][id], nil
}

// readable lays a tool's definition out in lines, so that a diff shows the one that has changed.
func readable(tool builder.Tool) text.Traced {
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte(tool.Definition), "", "  ") // we wrote it
	file := &text.File{Text: indented.String()}
	return file.Excerpt(0, len(file.Text))
}

func (v *version) runs() []sweep.Run {
	if v.sweep == nil {
		return nil
	}
	return v.sweep.Runs()
}

// shows reports whether any variant has a text.
func (v *version) shows(s string) bool {
	return v.sweep != nil && slices.ContainsFunc(v.sweep.Pieces, func(p *sweep.Piece) bool { return strings.Contains(p.Text, s) })
}
