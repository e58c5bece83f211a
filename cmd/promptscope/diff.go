package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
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
	flags, format := addSourceFlags(cmd), addChoiceFlag(cmd, "format", review.Formats()...)
	maxGrowth := -1
	addNumberFlag(cmd, &maxGrowth, "max-growth", 0, "fail if a worst case grew by more chars than this")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 || args[0] == "" {
			return errors.New("diff needs one BASE: a git revision or a pack folder")
		}
		if flags.exec != "" {
			return errors.New("diff does not work with --exec: it would have to check out and run the base's builder, and it never touches the work tree")
		}
		flags.gating = true
		after, counter, err := a.open(flags)
		if err != nil {
			return err
		}
		ctx, stop := interruptible()
		defer stop()
		before, err := a.baseSource(ctx, args[0], after.Pack, flags)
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

// baseSource has no pack if the base has none.
func (a *app) baseSource(ctx context.Context, base string, current *builder.Pack, flags *sourceFlags) (builder.Source, error) {
	pack, err := basePack(ctx, base, current)
	if err != nil || pack == nil {
		return builder.Source{}, err
	}
	source, err := a.sourceFor(pack, flags)
	if err != nil {
		return source, fmt.Errorf("in the base %s: %w", base, err)
	}
	return source, nil
}

func basePack(ctx context.Context, base string, current *builder.Pack) (*builder.Pack, error) {
	if holdsPack(base) {
		return builder.Load(base)
	}
	pack, err := review.PackAt(ctx, current, base)
	switch twin := filepath.Join(base, current.Name); {
	case err == nil || !isFolder(base):
		return pack, err
	case filepath.IsLocal(current.Name) && holdsPack(twin): // a second checkout
		return builder.Load(twin)
	}
	return nil, nil
}
