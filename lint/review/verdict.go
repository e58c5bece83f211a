package review

import (
	"slices"

	"github.com/remoteclaw/promptscope/lint/report"
)

// The statuses that a prompt has beside added, removed and changed.
const (
	unchanged = "unchanged"
	broken    = "broken"
)

// A promptVerdict is what every report of a change opens with.
type promptVerdict struct {
	Name string
	// Status is "changed", "unchanged", "added", "removed" or "broken".
	Status string
	// Diff is nil for a prompt that is removed or broken, and Err is why it is broken.
	Diff *Diff
	Err  error
	// Over lists the budgets that are at or past their limit now, or whose ceiling is.
	Over []BudgetChange
}

// verdicts judges each prompt, the removed ones too. Those that need attention come first.
func verdicts(prompts []report.Prompt[Diff], entries Entries) (all []promptVerdict) {
	for _, prompt := range prompts {
		v := promptVerdict{Name: prompt.Name, Status: broken, Err: prompt.Err}
		if d := prompt.Result; prompt.Err == nil {
			v.Diff, v.Over, v.Status = d, d.over(), d.status()
			if slices.Contains(entries.Added, prompt.Name) {
				v.Status = added
			}
		}
		all = append(all, v)
	}
	for _, name := range entries.Removed {
		all = append(all, promptVerdict{Name: name, Status: removed})
	}
	slices.SortStableFunc(all, func(a, b promptVerdict) int { return a.rank() - b.rank() })
	return all
}

// needsNothing is the rank of a prompt that is unchanged and fits.
const needsNothing = 4

// rank is lowest for the prompt that needs attention most.
func (v promptVerdict) rank() int {
	return slices.Index([]bool{
		v.Status == broken,
		len(v.Over) > 0,
		v.Status == removed || v.Diff != nil && v.Diff.isLoosened(),
		v.Status != unchanged,
		true,
	}, true)
}

func (d *Diff) isLoosened() bool { return len(d.Loosened) > 0 }

func (d *Diff) over() []BudgetChange {
	return slices.DeleteFunc(slices.Clone(d.Budgets), func(b BudgetChange) bool { return !b.now().Over() })
}

// status is unchanged only if no text, size or limit differs, and the gate is as tight as it was.
func (d *Diff) status() string {
	differs := func(b BudgetChange) bool { return b.Before != b.After || b.UnderBefore != b.Under }
	switch {
	case d.NewPack:
		return added
	case len(d.Changes)+len(d.Sections)+len(d.Passages) > 0, d.isLoosened():
		return changed
	case d.Cost.Before != d.Cost.After, slices.ContainsFunc(d.Budgets, differs):
		return changed
	}
	return unchanged
}
