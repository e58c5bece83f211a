package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/turn"
	"github.com/remoteclaw/promptscope/tui"
)

func (a *app) previewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "promptscope [FILE]",
		Short: "Preview a chat agent's system prompt, and gate it in CI",
		Long: `promptscope assembles a chat agent's system prompt from sections, shows it with char and token
counts, and fails CI when any combination of settings breaks a budget or a rule.

With no command it opens the previewer, on a pack or on a prompt FILE. When stdout is no terminal,
it prints the table of sections once.`,
		Example: `  promptscope                       preview the nearest pack, or the built-in one
  promptscope system.md             preview a prompt that something else produced
  promptscope init prompt           start a pack of your own
  promptscope lint --pack ./prompt  check every variant of it`,
		Args: cobra.ArbitraryArgs,
	}
	flags, format := addSourceFlags(cmd), addChoiceFlag(cmd, "format", "text", "json")
	turnFlags := addTurnFlags(cmd, flags)
	watch := cmd.Flags().StringArray("watch", nil, "also reload when a file that matches `GLOB` changes; repeatable")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := takePromptFile(cmd, flags, args); err != nil {
			return err
		}
		source, counter, err := a.open(flags)
		if err != nil {
			return err
		}
		source = followMessage(source)
		if a.outIsTerminal && format.value == "text" {
			return a.preview(source, flags, turnFlags, *watch)
		}
		return a.printSections(source, counter, format.value)
	}
	return cmd
}

func (a *app) preview(source builder.Source, flags *sourceFlags, turnFlags *turnFlags, globs []string) error {
	for _, glob := range globs {
		if matches, err := doublestar.FilepathGlob(glob, doublestar.WithNoFollow()); err != nil || len(matches) == 0 {
			return fmt.Errorf("--watch %s: no files match", glob)
		}
	}
	if source.Program == nil {
		// A prompt that cannot be built at all is told on the command line.
		if _, err := source.Prompt(context.Background(), nil); err != nil {
			return err
		}
	}
	request := func(source builder.Source) (turn.Request, error) {
		return a.turnRequest(turnFlags, source, flags.message != "")
	}
	if _, err := request(source); err != nil {
		return err
	}
	files, skillFolders := flags.watched(source.Pack)
	later := *flags
	later.sets = nil // they only say where the toggles start
	return tui.Run(context.Background(), tui.Config{
		Source: source, Encoding: flags.encoding.value, Command: flags.reproduce, Globs: globs, SkillFolders: skillFolders, Turn: request,
		Files:  slices.DeleteFunc(append(files, flags.file, flags.params, turnFlags.history), func(name string) bool { return name == "" || name == "-" }),
		Reload: func(pack *builder.Pack) (builder.Source, error) { return a.sourceFor(pack, &later) },
	})
}

func takePromptFile(cmd *cobra.Command, flags *sourceFlags, args []string) error {
	if len(args) > 0 && args[0] != "-" && !exists(args[0]) && !strings.ContainsAny(args[0], `./\`) {
		var names []string
		for _, sub := range cmd.Commands() {
			names = append(names, sub.Name())
		}
		return fmt.Errorf("there is no such file, and %s", text.Unknown("command", args[0], names))
	}
	files, err := flags.takePack(args)
	if len(files) > 1 {
		return errors.New("the previewer shows one file at a time; lint and count take several")
	}
	flags.file = strings.Join(files, "")
	return err
}
