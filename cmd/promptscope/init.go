package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "init DIR",
		Short:   "Copy a built-in pack to edit",
		Long:    "Copy a built-in pack into DIR. If any of its files is already there, nothing is written.",
		Example: "  promptscope init prompt",
	}
	from := addChoiceFlag(cmd, "from", builder.Builtins()...)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 || args[0] == "" {
			return errors.New("init needs one folder to write to, as in: promptscope init prompt")
		}
		if err := builder.Init(args[0], from.value); err != nil {
			return err
		}
		dir := project.Quote(args[0])
		if slices.Contains(builder.Builtins(), dir) {
			dir = "./" + dir
		}
		a.print("Copied pack %s to %s\n  preview it:  promptscope --pack %[2]s\n  gate it:     promptscope lint --pack %[2]s", from.value, dir)
		return nil
	}
	return cmd
}
