package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/review"
)

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff BASE",
		Short: "Show what changed against a git revision or another pack folder",
		Example: `  promptscope diff origin/main --format markdown
  promptscope diff HEAD --max-growth 200`,
	}
	flags, format := a.addSourceFlags(cmd), addChoiceFlag(cmd, "format", review.Formats()...)
	maxGrowth := -1
	addNumberFlag(cmd, &maxGrowth, "max-growth", 0, "fail if a worst case grew by more chars than this")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 || args[0] == "" {
			return errors.New("diff needs one BASE: a git revision or a pack folder")
		}
		if flags.Exec != "" {
			return errors.New("diff does not work with --exec: it would have to check out and run the base's builder, and it never touches the work tree")
		}
		flags.Gating = true
		after, counter, err := a.open(flags)
		if err != nil {
			return err
		}
		ctx, stop := interruptible()
		defer stop()
		before, err := flags.Base(ctx, args[0], after.Pack)
		if err != nil {
			return err
		}
		diff, err := review.Compare(ctx, before, after, args[0], counter)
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
