package review

import (
	"fmt"
	"slices"

	"github.com/remoteclaw/promptscope/builder/text"
)

// nothingChanged claims no more than the comparison has seen.
func nothingChanged(all []promptVerdict) string {
	if slices.ContainsFunc(all, func(v promptVerdict) bool { return v.Diff.partial }) {
		return "No change was found, but not everything could be compared. See the notes."
	}
	return "Nothing has changed in the text, the tools or the limits."
}

// limitsAnswer says whether anything is over its limit, or unable to run.
func limitsAnswer(all []promptVerdict) (lead string, points []string) {
	var budgets []BudgetChange
	over, failed := 0, 0
	for _, v := range all {
		if v.Err != nil {
			failed++
			points = append(points, v.about("could not run: "+v.Err.Error()))
		} else if v.Diff != nil {
			budgets = append(budgets, v.Diff.Budgets...)
		}
		for _, b := range v.Over {
			over++
			points = append(points, v.about(fmt.Sprintf("budget %s is %s %s, and must be under %s",
				inFile(b.ID, b.File), b.now().Figures(), b.now().UnitName(), text.Number(b.Under))))
		}
	}
	switch {
	case failed > 0 && over > 0:
		lead = fmt.Sprintf("Unable to run: %s. Over the limit: %s.", text.Plural(failed, "prompt"), text.Plural(over, "budget"))
	case failed > 0:
		lead = "Unable to run: " + text.Plural(failed, "prompt") + "."
	case over > 0:
		lead = "Over the limit: " + text.Plural(over, "budget") + "."
	case !slices.ContainsFunc(budgets, func(b BudgetChange) bool { return b.Under > 0 }):
		lead = "No limit applies."
	case slices.ContainsFunc(budgets, func(b BudgetChange) bool { return b.Exhaustive != nil }):
		lead = "No variant that was tried is over its limit."
	default:
		lead = "Nothing is over its limit."
	}
	return lead, points
}

// gateAnswer says whether the gate was loosened.
func gateAnswer(all []promptVerdict) (lead string, points []string) {
	for _, v := range all {
		if v.Status == removed {
			points = append(points, v.about("the prompt was removed, so nothing checks it"))
		} else if v.Diff != nil {
			for _, loosening := range v.Diff.Loosened {
				points = append(points, v.about(loosening.Message))
			}
		}
	}
	switch {
	case len(points) > 0:
		return "The gate was loosened in " + text.Plural(len(points), "way") + ".", points
	case slices.ContainsFunc(all, func(v promptVerdict) bool { return v.Err != nil }):
		return "Whether the gate was loosened is not known for a prompt that could not run.", nil
	}
	return "The gate was not loosened.", nil
}

// about puts the prompt's name, if it has one, before a remark.
func (v promptVerdict) about(remark string) string {
	if v.Name == "" {
		return remark
	}
	return v.Name + ": " + remark
}

// marks is the status, with the reasons why the prompt needs attention.
func (v promptVerdict) marks() string {
	marks := v.Status
	if len(v.Over) > 0 {
		marks += ", over its limit"
	}
	if v.Diff != nil && v.Diff.isLoosened() {
		marks += ", gate loosened"
	}
	return marks
}
