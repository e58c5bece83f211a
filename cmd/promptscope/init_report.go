package main

import (
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/scaffold"
	"github.com/remoteclaw/promptscope/lint/table"
)

func (a *app) scaffold(flags *sourceFlags, work func(context.Context, lint.Options) (*scaffold.Report, error)) (*scaffold.Report, error) {
	counter, err := tokens.New(tokens.Encodings()[0])
	if err != nil {
		return nil, err
	}
	ctx, stop := a.interruptible()
	defer stop()
	progress, eraseProgress := a.progress(flags)
	defer eraseProgress()
	return work(ctx, lint.Options{Counter: counter, Progress: progress})
}

func (a *app) printNewPack(dir, flags string, made *scaffold.Report) error {
	variants := text.Plural(made.Lint.Variants, "variant")
	if made.Lint.Searched > 0 {
		variants = "a search of " + text.Plural(made.Lint.Searched, "variant")
	}
	a.print("Wrote %s, with %s\n  %s, %s of them required, in %s", path.Join(text.Relative(dir), builder.ManifestName), made.Origin,
		text.Plural(made.Sections, "section"), text.Number(made.Required), variants)
	a.printSent(made)
	if len(made.FixedBools) > 0 {
		a.print("  these bools keep their samples, as they could not be toggles: %s", strings.Join(made.FixedBools, ", "))
	}
	if len(made.Secrets) > 0 {
		a.print("  these look like secrets, so the pack has made-up values in their place: %s", text.Inline(strings.Join(made.Secrets, ", ")))
	}
	if made.Unguarded != "" {
		a.print("  made up no values, since %s", made.Unguarded)
	}
	a.printExploring(made)
	if note := made.Lint.Unplaced; note != "" {
		a.print("  %s", note)
	}
	if made.Explored != nil {
		reach, largest, size := "made", made.Lint.Budgets[0], "is"
		if found := made.Lint.Reach; found != nil {
			reach = (&lint.Reach{Passages: found.Passages, Reached: found.Reached, Unknown: found.Unknown}).String() + " with"
		}
		if largest.Exhaustive != nil {
			size = "is at least"
		}
		a.print("  %s %s; the largest prompt %s %s chars", reach, text.Plural(made.Toggles, "toggle"), size, text.Number(largest.Worst))
	}
	a.printUnseen(made.Listed)
	a.print("  gate it:     promptscope lint %s\n  preview it:  promptscope %[1]s", flags)
	return a.printFindings(made.Lint)
}

func (a *app) printSent(made *scaffold.Report) {
	if made.Sent == 0 {
		return
	}
	whole, tools := made.Largest.Of(builder.OfRequest), made.Largest.Of(builder.OfTools)
	a.print("  saw %s, %s of them distinct", text.Plural(made.Sent, "request"), text.Number(made.Lint.Variants))
	share := "it has no tools"
	if count := len(made.Largest.Tools); count > 0 {
		share = fmt.Sprintf("%s of that is %s", table.Percent(table.Share(tools.Chars, whole.Chars)), text.Plural(count, "tool"))
	}
	a.print("  the largest has %s and %s tokens; %s", text.Plural(whole.Chars, "char"), tokens.Figure(whole.Tokens, tools.Chars > 0), share)
}

func (a *app) printExploring(made *scaffold.Report) {
	if made.Explored != nil {
		a.printExplored(made.Explored)
	}
	for _, change := range made.Changes {
		a.print("  %s", text.Inline(a.masked(change)))
	}
	a.printFirst("these values are in no variant, since the guard refused what they led to:", made.Refused)
}

func (a *app) printExplored(found *project.Explored) {
	a.print("  explored in %s, which called your code with made-up values", text.Plural(found.Runs, "run"))
	if found.Cut {
		a.print("  it stopped at its limit of runs or restarts; init --update goes on from the pack")
	}
	if len(found.Filled) > 0 {
		a.print("  without these it fails or prints junk, so they have made-up samples: %s", text.Inline(strings.Join(found.Filled, ", ")))
	}
}

func (a *app) printUnseen(passages []lint.Unseen) {
	var lines []string
	for _, p := range passages {
		line := fmt.Sprintf(`%s:%d: "%s", %s`, p.At.File.Name, p.At.Line(), p.Excerpt(), p.Condition)
		lines = append(lines, strings.TrimSuffix(line, ", "))
	}
	a.printFirst("no variant shows these, so they were added to "+builder.UnseenName+":", lines)
}

// printFirst prints a short list whole, and the start of a long one.
func (a *app) printFirst(title string, lines []string) {
	const listed = 20
	if len(lines) > 0 {
		a.print("  %s", title)
	}
	for _, line := range lines[:min(listed, len(lines))] {
		a.print("    %s", text.Inline(a.masked(line)))
	}
	if more := len(lines) - listed; more > 0 {
		a.print("    and %s more", text.Number(more))
	}
}

func (a *app) printFindings(result *lint.Result) error {
	if len(result.Findings) == 0 {
		return nil
	}
	a.print("\nAs your code is today, lint will report:\n")
	return report.Write(a.stdout, "text", result, report.Options{})
}

func (a *app) updatePack(dir string, flags *sourceFlags) error {
	made, err := a.scaffold(flags, func(ctx context.Context, options lint.Options) (*scaffold.Report, error) {
		return scaffold.Update(ctx, dir, &flags.Project, options)
	})
	if err != nil {
		return err
	}
	if made.Changes == nil {
		a.print("Found nothing new for pack %s", text.Relative(dir))
	} else {
		a.print("Updated pack %s", text.Relative(dir))
	}
	a.printExploring(made)
	for _, now := range made.Lint.Budgets {
		for _, was := range made.Before {
			if gauge := now.Gauge(); was.ID == now.ID && was.Unit == now.Unit && made.Changes != nil {
				a.print("  budget %s: %s → %s %s, %s", now.ID, was.Gauge().Figure(), gauge.Figures(), gauge.UnitName(), gauge.Margin())
			}
		}
	}
	a.printUnseen(made.Listed)
	if made.Lint.Reach != nil {
		a.print("  %s", made.Lint.Reach)
	}
	return a.printFindings(made.Lint)
}
