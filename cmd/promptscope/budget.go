package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/review"
)

func (a *app) budgetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "budget [ID]",
		Short: "Show what each budget's worst variant is made of",
		Long:  "Show each budget's worst variant by section, with its headroom. A broken budget does not fail here; lint is the gate.",
		Example: `  promptscope budget line
  promptscope budget --window 32000 --format markdown >> "$GITHUB_STEP_SUMMARY"`,
		Args: cobra.MaximumNArgs(1),
	}
	flags, format := a.addSourceFlags(cmd), addChoiceFlag(cmd, "format", review.Formats()...)
	window := defaultWindow
	addNumberFlag(cmd, &window, "window", 1, "the context window, in tokens, to give shares of")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		source, counter, err := a.open(flags)
		if err != nil {
			return err
		}
		ctx, stop := a.interruptible()
		defer stop()
		progress, eraseProgress := a.progress(flags)
		budgets, err := review.OfBudgets(ctx, source, strings.Join(args, ""), window, lint.Options{Counter: counter, Progress: progress})
		eraseProgress()
		if err = a.settled(err); err != nil {
			return err
		}
		return budgets.Write(a.stdout, format.value)
	}
	return cmd
}
