package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/scaffold"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init DIR",
		Short: "Write a pack: for your own builder, or a copy of a built-in one",
		Long: `With --builder, --worker or --exec, explore your builder and write a pack that gates it: a toggle for each
param that takes a branch, its headings as sections, and budgets a little above today's worst case.
Exploring calls your code with values that you did not write. Without a builder, copy a built-in pack to edit.
Only --update changes a pack that is there already.`,
		Example: `  promptscope init prompt --builder src/prompt.ts
  promptscope init prompt --builder src/prompt.ts --params sample.json
  promptscope init prompt --builder src/prompt.ts --update
  promptscope init prompt`,
	}
	from, flags := addChoiceFlag(cmd, "from", append(builder.Builtins(), builder.Plain)...), a.addBuilderFlags(cmd)
	cmd.Flags().StringVar(&flags.Params, "params", "", "a JSON or YAML `FILE` with a sample of your builder's params, to start from")
	noExplore := cmd.Flags().Bool("no-explore", false, "make up no values: only the sample's bools become toggles")
	update := cmd.Flags().Bool("update", false, "explore again, and add what is new to the pack in DIR")
	for _, other := range []string{"from", "params", "no-explore"} {
		cmd.MarkFlagsMutuallyExclusive("update", other)
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 || args[0] == "" {
			return errors.New("init needs one folder to write to, as in: promptscope init prompt")
		}
		dir := project.Quote(args[0])
		if slices.Contains(builder.Builtins(), dir) {
			dir = "./" + dir
		}
		write, borrowed := scaffold.Explore, ""
		if *noExplore {
			write = scaffold.Write
		}
		if cmd.Flags().Changed("from") {
			borrowed = from.value
		}
		switch {
		case *update && !flags.HasBuilder():
			return errors.New("--update explores your own builder; name that with --builder, --worker or --exec")
		case *update:
			return a.updatePack(args[0], flags)
		case flags.HasBuilder():
			made, err := a.scaffold(flags, func(ctx context.Context, options lint.Options) (*scaffold.Report, error) {
				return write(ctx, args[0], borrowed, &flags.Project, options)
			})
			if err != nil {
				return err
			}
			return a.printNewPack(args[0], "--pack "+dir+" "+flags.BuilderFlags(), made)
		case flags.Params != "":
			return errors.New("--params is a sample for your own builder; name that with --builder, --worker or --exec")
		}
		if err := builder.Init(args[0], from.value); err != nil {
			return err
		}
		a.print("Copied pack %s to %s\n  preview it:  promptscope --pack %[2]s\n  gate it:     promptscope lint --pack %[2]s", from.value, dir)
		return nil
	}
	return cmd
}
