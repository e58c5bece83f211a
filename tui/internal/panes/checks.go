package panes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

// Checks is what lint says: of the pack as CI would see it, and of the text shown.
type Checks struct {
	Result  *lint.Result
	Err     error
	Running bool

	Progress  chan ProgressMsg
	Runs      ProgressMsg
	WantWorst bool
}

// ProgressMsg says how many of a builder's runs are done.
type ProgressMsg struct{ Done, Total int }

// Marks returns where the findings of one severity are in the text.
func (p *Preview) Marks(findings []lint.Finding, severity lint.Severity) Extents {
	var all, merged Extents
	for _, f := range findings {
		if e, ok := p.ExtentOf(f); ok && f.Severity == severity && e.End > e.Start {
			all = append(all, e)
		}
	}
	slices.SortFunc(all, func(a, b Extent) int { return a.Start - b.Start })
	for _, e := range all {
		if last := len(merged) - 1; last >= 0 && e.Start <= merged[last].End {
			merged[last].End = max(merged[last].End, e.End)
		} else {
			merged = append(merged, e)
		}
	}
	return merged
}

// ExtentOf places a finding in the prompt. It is empty for one about a whole section.
func (p *Preview) ExtentOf(f lint.Finding) (Extent, bool) {
	for _, section := range p.Sections {
		if section.ID == f.Section {
			return Extent{section.Offset + min(f.Start, len(section.Text)), section.Offset + min(f.End, len(section.Text))}, true
		}
	}
	return Extent{}, false
}

// LintStatus is lint's verdict in a few words.
func (s Scene) LintStatus() string {
	c, t := s.Checks, s.Theme
	switch {
	case c.Running && c.Runs.Total > 0:
		return t.Dim.Render(fmt.Sprintf("lint: run %s of %s…", text.Number(c.Runs.Done), text.Number(c.Runs.Total)))
	case c.Running || c.Result == nil && c.Err == nil:
		return t.Dim.Render("lint: checking…")
	case c.Err != nil:
		return t.Bad.Render("✗ lint could not run")
	}
	errors, warnings, reach := c.Result.Count(lint.Error), c.Result.Count(lint.Warning), ""
	if r := c.Result.Reach; r != nil {
		reach = t.Dim.Render(fmt.Sprintf(", reached %d/%d", r.Reached, r.Passages))
	}
	switch {
	case errors > 0:
		return t.Bad.Render(fmt.Sprintf("✗ lint: %s, %s", text.Plural(errors, "error"), text.Plural(warnings, "warning"))) + reach
	case warnings > 0:
		return t.Warn.Render("! lint: "+text.Plural(warnings, "warning")) + reach
	}
	return t.good.Render("✓ lint ok") + cmp.Or(reach, t.Dim.Render(", "+text.Plural(c.Result.Variants, "variant")))
}
