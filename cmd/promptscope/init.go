package main

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/scaffold"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init DIR",
		Short: "Write a pack: for your own builder, or a copy of a built-in one",
		Long: `With --builder, --worker or --exec, run your builder and write a pack that gates it: its headings as
sections, and budgets a little above today's worst case. Otherwise, copy a built-in pack to edit.
If any of the pack's files is already in DIR, nothing is written.`,
		Example: `  promptscope init prompt --builder src/prompt.ts --params sample.json
  promptscope init prompt --builder src/prompt.ts --from remoteclaw
  promptscope init prompt`,
	}
	from, flags := addChoiceFlag(cmd, "from", append(builder.Builtins(), builder.Plain)...), a.addBuilderFlags(cmd)
	cmd.Flags().StringVar(&flags.Params, "params", "", "a JSON or YAML `FILE` with a sample of your builder's params; its bools become toggles")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 || args[0] == "" {
			return errors.New("init needs one folder to write to, as in: promptscope init prompt")
		}
		dir := project.Quote(args[0])
		if slices.Contains(builder.Builtins(), dir) {
			dir = "./" + dir
		}
		switch {
		case flags.HasBuilder() && !cmd.Flags().Changed("from"):
			return a.initForBuilder(args[0], dir, "", flags)
		case flags.HasBuilder():
			return a.initForBuilder(args[0], dir, from.value, flags)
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

func (a *app) initForBuilder(dir, quotedDir, from string, flags *sourceFlags) error {
	counter, err := tokens.New(tokens.Encodings()[0])
	if err != nil {
		return err
	}
	ctx, stop := a.interruptible()
	defer stop()
	progress, eraseProgress := a.progress(flags)
	made, err := scaffold.Write(ctx, dir, from, &flags.Project, lint.Options{Counter: counter, Progress: progress})
	eraseProgress()
	if err != nil {
		return err
	}
	a.print("Wrote %s, with %s\n  %s, %s of them required, in %s", path.Join(text.Relative(dir), builder.ManifestName), made.Origin,
		text.Plural(made.Sections, "section"), text.Number(made.Required), text.Plural(made.Lint.Variants, "variant"))
	if len(made.FixedBools) > 0 {
		a.print("  these bools keep their samples, as they could not be toggles: %s", strings.Join(made.FixedBools, ", "))
	}
	a.print("  gate it:     promptscope lint --pack %s %s\n  preview it:  promptscope --pack %[1]s %[2]s", quotedDir, flags.BuilderFlag())
	if len(made.Lint.Findings) == 0 {
		return nil
	}
	a.print("\nAs your builder is today, lint will report:\n")
	return report.Write(a.stdout, "text", made.Lint, report.Options{})
}
