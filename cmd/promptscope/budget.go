package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/review"
)

func (a *app) budgetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "budget [ID|FILE]",
		Short: "Show what each budget's worst variant is made of",
		Long:  "Show each budget's worst variant by section, with its headroom. A broken budget does not fail here; lint is the gate.",
		Example: `  promptscope budget line
  promptscope budget --all --format html > review.html
  promptscope budget --window 32000 --format markdown >> "$GITHUB_STEP_SUMMARY"`,
		Args: cobra.MaximumNArgs(1),
	}
	flags, out := a.addSourceFlags(cmd), addOutputFlags(cmd, review.Formats()...)
	flags.addPromptFlag(cmd)
	flags.addAllFlag(cmd)
	window := defaultWindow
	addNumberFlag(cmd, &window, "window", 1, "the context window, in tokens, to give shares of")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		id, files := strings.Join(args, ""), []string(nil)
		if id != "" && namesFiles(flags, id) {
			id, files = "", args
		}
		jobs, err := a.jobs(flags, files, lint.Options{})
		if err != nil {
			return err
		}
		results, err := runJobs(a, jobs, func(ctx context.Context, j *job) (*review.Budgets, error) {
			sources, err := a.sourcesToShow(ctx, j)
			if err != nil {
				return nil, err
			}
			return j.budgets(ctx, sources, id, window, out.has("html"))
		})
		if err != nil {
			return err
		}
		failure := couldNotRun(results)
		err = out.write(a.stdout, func(w io.Writer, format string) error {
			return review.WriteAll(w, format, results, review.Entries{}, failure == nil)
		})
		return cmp.Or(err, failure)
	}
	return cmd
}

// namesFiles is false for a budget's id, even if a file has that name.
func namesFiles(flags *sourceFlags, arg string) bool {
	if _, err := os.Stat(arg); err != nil && arg != "-" {
		return false
	}
	pack, err := flags.LoadPack()
	return err != nil || !slices.ContainsFunc(pack.Budgets, func(b builder.Budget) bool { return b.ID == arg })
}

// sourcesToShow falls back to the built-in pack with a remark, where a gate would refuse to.
func (a *app) sourcesToShow(ctx context.Context, j *job) (sources []builder.Source, err error) {
	if j.files != nil || j.Run != nil || j.err != nil {
		return a.sources(ctx, j)
	}
	sources = make([]builder.Source, 1)
	sources[0], j.options.Counter, err = a.open(j.sourceFlags)
	return sources, err
}

func (j *job) budgets(ctx context.Context, sources []builder.Source, id string, window int, withFindings bool) (all *review.Budgets, err error) {
	for _, source := range sources {
		one, err := review.OfBudgets(ctx, source, id, window, j.options)
		if err != nil {
			return nil, err
		}
		if all == nil {
			all = one
		} else {
			all.Budgets = append(all.Budgets, one.Budgets...)
		}
	}
	if withFindings {
		all.Lint, err = j.lint(ctx, sources)
	}
	return all, err
}
