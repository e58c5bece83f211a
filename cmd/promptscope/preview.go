package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/tui"
)

func (a *app) previewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "promptscope [FILE]",
		Short: "Preview a chat agent's system prompt, and gate it in CI",
		Long: `promptscope finds every variant of the system prompt that your code builds, and fails CI when one
breaks a budget or a rule, or when a branch is added that nobody has seen.

With no command it opens the previewer, on a pack or on a prompt FILE. When stdout is no terminal,
it prints the table of sections once.`,
		Example: `  promptscope init prompt --builder src/prompt.ts --prompt chat   gate the prompt that your code builds
  promptscope lint --all                                          check every variant of every prompt
  promptscope diff main --all --format html > review.html         show a reviewer what changed
  promptscope --all                                               preview them
  promptscope init prompt --from starter                          start from nothing`,
		Args: cobra.ArbitraryArgs,
	}
	flags, format := a.addSourceFlags(cmd), addChoiceFlag(cmd, "format", "text", "json")
	flags.addTurnFlags(cmd)
	flags.addPromptFlag(cmd)
	flags.addAllFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if flags.all || flags.prompt != "" && len(args) > 0 {
			return a.previewAll(flags, args, format.value)
		}
		if err := takePromptFile(cmd, flags, args); err != nil {
			return err
		}
		flags, err := a.only(flags)
		if err != nil {
			return err
		}
		source, counter, err := a.open(flags)
		if err != nil {
			return err
		}
		source = project.FollowMessage(source)
		if a.outIsTerminal && format.value == "text" {
			return a.preview(source, flags)
		}
		if source, err = a.captureAlone(flags, source); err != nil {
			return err
		}
		return a.printSections(source, counter, format.value)
	}
	return cmd
}

func (a *app) preview(source builder.Source, flags *sourceFlags) error {
	if !flags.RunsCode() {
		// A prompt that cannot be built at all is told on the command line.
		if _, err := source.Prompt(context.Background(), nil); err != nil {
			return err
		}
	}
	if _, err := flags.Turn(source); err != nil {
		return err
	}
	return tui.Run(context.Background(), tui.Config{Source: source, Project: &flags.Project, Encoding: flags.encoding.value, Notice: flags.Overlooked(source.Pack)})
}

func takePromptFile(cmd *cobra.Command, flags *sourceFlags, args []string) error {
	if len(args) > 0 && isUnknownWord(args[0]) {
		var names []string
		for _, sub := range cmd.Commands() {
			names = append(names, sub.Name())
		}
		return fmt.Errorf("there is no such file, and %s", text.Unknown("command", args[0], names))
	}
	files, err := flags.TakePack(args)
	if len(files) > 1 {
		return errors.New("the previewer shows one file at a time; lint and count take several")
	}
	flags.File = strings.Join(files, "")
	return err
}

func isUnknownWord(arg string) bool {
	_, err := os.Lstat(arg)
	return err != nil && arg != "-" && !strings.ContainsAny(arg, `./\`)
}
