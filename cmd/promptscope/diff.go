package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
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
		lineage, err := lineageOf(flags, args[0])
		if err != nil {
			return err
		}
		results, err := runJobs(a, jobs, func(ctx context.Context, j *job) (*review.Diff, error) {
			return a.compare(ctx, j, comparison{args[0], flags, lineage, out.has("html")})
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
			return review.WriteAll(w, format, results, lineage.entries(results), failure == nil)
		})
		return cmp.Or(err, failure)
	}
	return cmd
}

// A comparison is what the prompts of one diff share.
type comparison struct {
	base    string
	flags   *sourceFlags
	lineage lineage
	forPage bool
}

func (a *app) compare(ctx context.Context, j *job, c comparison) (*review.Diff, error) {
	after, err := a.sources(ctx, j)
	if err != nil {
		return nil, err
	}
	baseline := review.Baseline{Name: c.base, Options: j.options}
	var entry *project.Entry
	old, hasEntry := c.lineage.earlier[j.Prompt]
	if hasEntry {
		then := jobFor(old, c.flags, lint.Options{})
		entry, baseline.Options = &project.Entry{Project: then.Project, Files: then.files}, then.options
		if baseline.Options.Counter, err = tokens.New(then.encoding.value); err != nil {
			return nil, err
		}
	}
	before, err := j.Base(ctx, c.base, entry, after...)
	if err != nil {
		return nil, errors.New(j.WithoutCopies(err.Error()))
	}
	baseline.Sources, baseline.Pack, baseline.Fault = before.Sources, before.Pack, before.Fault
	if c.lineage.fault != nil {
		baseline.Unread = project.RepositoryName
	} else if before.BadPack {
		baseline.Unread = builder.ManifestName
	}
	diff, err := review.CompareWith(ctx, baseline, after, j.options)
	if err != nil {
		return nil, err
	}
	if fault := c.lineage.fault; fault != nil {
		before.Notes = append(before.Notes, "the base runs with today's entry, since its own cannot be read: "+fault.Error())
	}
	diff.Notes = append(before.Notes, diff.Notes...)
	if hasEntry {
		diff.Loosened = append(diff.Loosened, entryLoosenings(old, j.entry)...)
		if old.Prompt != j.Prompt {
			diff.Notes = append(diff.Notes, "this prompt was named "+old.Prompt)
		}
	}
	for i, note := range diff.Notes {
		diff.Notes[i] = a.masked(j.WithoutCopies(note))
	}
	for i, loosening := range diff.Loosened {
		diff.Loosened[i].Message = a.masked(loosening.Message)
	}
	if c.forPage {
		diff.After, err = j.budgets(ctx, after, "", defaultWindow, true)
	}
	return diff, err
}
