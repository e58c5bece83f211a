package main

import (
	"errors"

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
	flags, format := a.addSourceFlags(cmd), addChoiceFlag(cmd, "format", review.Formats()...)
	maxGrowth := -1
	addNumberFlag(cmd, &maxGrowth, "max-growth", 0, "fail if a worst case grew by more chars than this")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 || args[0] == "" {
			return errors.New("diff needs a BASE: a git revision or a folder")
		}
		diff, err := a.compare(flags, args[0], args[1:])
		if err != nil {
			return err
		}
		if err := diff.Write(a.stdout, format.value); err != nil {
			return err
		}
		if maxGrowth >= 0 && diff.Growth > maxGrowth {
			a.say("a worst case grew by %s, more than --max-growth %d", text.Plural(diff.Growth, "char"), maxGrowth)
			return errFindings
		}
		return nil
	}
	return cmd
}

func (a *app) compare(flags *sourceFlags, base string, files []string) (*review.Diff, error) {
	after, err := flags.OpenAll(files)
	if err != nil {
		return nil, err
	}
	counter, err := a.admit(flags, after[0])
	if err != nil {
		return nil, err
	}
	ctx, stop := a.interruptible()
	defer stop()
	before, err := flags.Base(ctx, base, after...)
	if err != nil {
		return nil, err
	}
	progress, eraseProgress := a.progress(flags)
	for _, deleted := range before.Deleted {
		before.Sources, after = append(before.Sources, deleted), append(after, builder.Source{})
	}
	diff, err := review.CompareAll(ctx, before.Sources, after, base, lint.Options{Counter: counter, Progress: progress})
	eraseProgress()
	if err != nil {
		return nil, err
	}
	diff.Notes = append(before.Notes, diff.Notes...)
	return diff, flags.Finish()
}
