package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/review"
)

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff BASE [FILE...]",
		Short: "Show what changed against a git revision or a folder",
		Example: `  promptscope diff origin/main --builder src/prompt.ts --format markdown
  promptscope diff HEAD --max-growth 200
  promptscope diff HEAD~3 prompts/system.md`,
	}
	flags, out := a.addSourceFlags(cmd), addOutputFlags(cmd, review.Formats()...)
	flags.addPromptFlag(cmd)
	flags.addAllFlag(cmd)
	maxGrowth := -1
	addNumberFlag(cmd, &maxGrowth, "max-growth", 0, "fail if a worst case grew by more chars than this")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 || args[0] == "" {
			return errors.New("diff needs a BASE: a git revision or a folder")
		}
		jobs, err := a.jobs(flags, args[1:], lint.Options{})
		if err != nil {
			return err
		}
		entries, err := changedEntries(flags, args[0])
		if err != nil {
			return err
		}
		results, err := runJobs(a, jobs, func(ctx context.Context, j *job) (*review.Diff, error) {
			return a.compare(ctx, j, args[0], out.has("html"))
		})
		if err != nil {
			return err
		}
		failure := couldNotRun(results)
		for _, p := range results {
			if p.Err == nil && maxGrowth >= 0 && p.Result.Growth > maxGrowth {
				a.say("%sa worst case grew by %s, more than --max-growth %d", strings.TrimPrefix(p.Name+": ", ": "), text.Plural(p.Result.Growth, "char"), maxGrowth)
				failure = cmp.Or(failure, errFindings)
			}
		}
		err = out.write(a.stdout, func(w io.Writer, format string) error {
			return review.WriteAll(w, format, results, entries, failure == nil)
		})
		return cmp.Or(err, failure)
	}
	return cmd
}

func changedEntries(flags *sourceFlags, base string) (review.Entries, error) {
	if !flags.all {
		return review.Entries{}, nil
	}
	before, err := flags.repository.NamesAt(context.Background(), base)
	only := func(these, others []string) (names []string) {
		for _, name := range these {
			if !slices.Contains(others, name) {
				names = append(names, name)
			}
		}
		return names
	}
	return review.Entries{Added: only(flags.repository.Names(), before), Removed: only(before, flags.repository.Names())}, err
}

func (a *app) compare(ctx context.Context, j *job, base string, forPage bool) (*review.Diff, error) {
	after, err := a.sources(ctx, j)
	if err != nil {
		return nil, err
	}
	before, err := j.Base(ctx, base, after...)
	if err != nil {
		return nil, err
	}
	diff, err := review.CompareAll(ctx, append(before.Sources, before.Deleted...), slices.Concat(after, make([]builder.Source, len(before.Deleted))), base, j.options)
	if err != nil {
		return nil, err
	}
	if diff.Notes = append(before.Notes, diff.Notes...); forPage {
		diff.After, err = j.budgets(ctx, after, "", defaultWindow, true)
	}
	return diff, err
}
