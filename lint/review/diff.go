package review

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
)

// The statuses of a section.
const (
	added   = "added"
	removed = "removed"
	changed = "changed"
	moved   = "moved"
)

// A Diff is what a change did to a pack.
type Diff struct {
	Pack string `json:"pack"`
	Base string `json:"base"`
	// NewPack means that the base has no such pack, so all of it is new.
	NewPack  bool           `json:"newPack"`
	Encoding string         `json:"encoding"`
	Estimate bool           `json:"estimate,omitempty"`
	Budgets  []BudgetChange `json:"budgets"`
	// BaseFailed means that the base could not run, so all text is shown as new. A note says why.
	BaseFailed bool `json:"baseFailed,omitempty"`
	// Loosened lists what the gate now lets through that it stopped at the base.
	Loosened []Loosening `json:"loosened"`
	// Changes has each hunk once, with its words marked.
	Changes []Change `json:"changes"`
	// Cost is the size of the largest request on each side, tools included, whatever the budgets cover.
	Cost Cost `json:"cost"`
	// Sections lists those whose text differs in some variant.
	Sections []SectionChange `json:"sections"`
	// Passages lists the changes to text that no variant shows.
	Passages []PassageChange `json:"passages,omitempty"`
	// Growth is the most chars added to the largest prompt, or to the largest one
	// that a budget covers.
	Growth int `json:"growth"`
	// Files are the prompt files that were compared, if any.
	Files []string `json:"files,omitempty"`
	Notes []string `json:"notes,omitempty"`
	// After, if set, is what the HTML page shows the change in.
	After *Budgets `json:"-"`

	// today is the first source, swept.
	today *version

	// partial means that a change may have been missed, in a variant that was not run or a file that was not parsed.
	partial bool
}

// A BudgetChange is a budget's worst case before and after.
type BudgetChange struct {
	ID     string       `json:"id"`
	File   string       `json:"file,omitempty"`
	Unit   builder.Unit `json:"unit"`
	Before int          `json:"before"`
	After  int          `json:"after"`
	// Ceiling is what After is held to in an estimated encoding.
	Ceiling  int              `json:"ceiling,omitempty"`
	Of       builder.Coverage `json:"of,omitempty"`
	Encoding string           `json:"encoding,omitempty"`
	Estimate bool             `json:"estimate,omitempty"`
	// Exhaustive is false if a side was searched, and else absent.
	Exhaustive *bool `json:"exhaustive,omitempty"`
	// The limit on each side; 0 where the budget does not exist.
	UnderBefore int `json:"underBefore"`
	Under       int `json:"under"`
	// Moved lists the sections whose size in the worst case differs.
	Moved []Move `json:"moved"`
}

// A Move is a section's size in a budget's unit, before and after.
type Move struct {
	ID     string `json:"id"`
	Before int    `json:"before"`
	After  int    `json:"after"`
}

// Compare reviews the change from before to after. If before.Pack is nil, the
// pack is new. Base names before for the reader.
func Compare(ctx context.Context, before, after builder.Source, base string, counter *tokens.Counter) (*Diff, error) {
	return CompareAll(ctx, []builder.Source{before}, []builder.Source{after}, base, lint.Options{Counter: counter})
}

// compareSources compares the text of each source with that of its counterpart at the same index.
// Of the options it uses Counter and Progress.
func compareSources(ctx context.Context, before, after []builder.Source, base string, options lint.Options) (*Diff, error) {
	if len(after) == 0 || len(before) != len(after) || options.Counter == nil || after[0].Pack == nil {
		return nil, errors.New("a comparison needs a token counter, and for each source a pack and a counterpart")
	}
	all := &Diff{Pack: after[0].Pack.Name, Base: base, NewPack: true, Encoding: options.Counter.Encoding(), Estimate: tokens.Estimated(options.Counter.Encoding()),
		Budgets: []BudgetChange{}, Loosened: []Loosening{}, Changes: []Change{}, Sections: []SectionChange{}}
	for i, source := range after {
		if source.Pack == nil && before[i].Pack == nil {
			continue
		}
		d, err := compare(ctx, before[i], source, base, options)
		if err != nil {
			return nil, err
		}
		if source.Pack == nil {
			source = before[i]
		}
		file := cmp.Or(source.File, &text.File{}).Name
		all.today = cmp.Or(all.today, d.today)
		all.Passages = append(all.Passages, d.Passages...)
		all.Changes, all.partial = append(all.Changes, d.Changes...), all.partial || d.partial
		all.Cost.add(d.Cost)
		if file != "" {
			all.Files = append(all.Files, file)
		}
		for _, budget := range d.Budgets {
			budget.File = file
			all.Budgets = append(all.Budgets, budget)
		}
		for _, section := range d.Sections {
			section.File = file
			all.Sections = append(all.Sections, section)
		}
		all.NewPack, all.Growth, all.Notes = all.NewPack && d.NewPack, max(all.Growth, d.Growth), slices.Compact(slices.Sorted(slices.Values(append(all.Notes, d.Notes...))))
	}
	return all, nil
}

func compare(ctx context.Context, before, after builder.Source, base string, options lint.Options) (*Diff, error) {
	d := &Diff{NewPack: before.Pack == nil}
	before, after = before.Ready(), after.Ready()
	budgets := slices.Clone(cmp.Or(after.Pack, before.Pack).Budgets)
	for _, budget := range cmp.Or(before.Pack, after.Pack).Budgets {
		if find(budgets, budget) == nil {
			budgets = append(budgets, budget)
		}
	}
	budgets = append(budgets, largest)

	older, newer, err := measureBoth(ctx, before, after, base, budgets, options)
	if err != nil {
		return nil, err
	}
	d.today = newer
	var exhaustive *bool
	if older.searched() || newer.searched() {
		exhaustive = new(false)
	}
	for i, budget := range budgets {
		old, now := older.worst[i], newer.worst[i]
		d.Growth = max(d.Growth, now.chars-old.chars)
		if isExtra := i == len(budgets)-1 && i > 0; !isExtra && (old.measured || now.measured) {
			d.Budgets = append(d.Budgets, BudgetChange{
				ID: budget.ID, Unit: budget.Unit, Before: old.size, After: now.size, Ceiling: now.ceiling,
				Of: cmp.Or(now.of, old.of), Encoding: budget.Encoding, Estimate: old.estimate || now.estimate, Exhaustive: exhaustive,
				UnderBefore: old.under, Under: now.under, Moved: moves(old, now, budget.Unit),
			})
		}
	}
	d.Notes, d.Growth = newer.notes(), max(d.Growth, pairRequests(older, newer))
	d.Cost = costOf(older.worst[len(budgets)-1], newer.worst[len(budgets)-1], options.Counter.Encoding())
	return d, d.compareText(ctx, older, newer, options.Counter)
}

func find(budgets []builder.Budget, like builder.Budget) *builder.Budget {
	if i := slices.IndexFunc(budgets, func(b builder.Budget) bool { return b.ID == like.ID && b.Unit == like.Unit }); i >= 0 {
		return &budgets[i]
	}
	return nil
}

func moves(old, now worst, unit builder.Unit) []Move {
	before, after := withoutKeptParagraphs(old.sections, now.sections), withoutKeptParagraphs(now.sections, old.sections)
	all, index := []Move{}, map[string]int{}
	for _, section := range after {
		index[section.ID], all = len(all), append(all, Move{ID: section.ID, After: section.In(unit)})
	}
	for _, section := range before {
		if i, ok := index[section.ID]; ok {
			all[i].Before = section.In(unit)
		} else {
			all = append(all, Move{ID: section.ID, Before: section.In(unit)})
		}
	}
	return slices.DeleteFunc(all, func(m Move) bool { return m.Before == m.After })
}
