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
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/table"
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
	watch := cmd.Flags().StringArray("watch", nil, "also reload when a file that matches `GLOB` changes; repeatable")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := takePromptFile(cmd, flags, args); err != nil {
			return err
		}
		source, counter, err := a.open(flags)
		if err != nil {
			return err
		}
		if a.outIsTerminal && format.value == "text" {
			return a.preview(source, flags, *watch)
		}
		return a.printSections(source, counter, format.value)
	}
	return cmd
}

func (a *app) preview(source builder.Source, flags *sourceFlags, globs []string) error {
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
	later := *flags
	later.sets = nil // they only say where the toggles start
	return tui.Run(context.Background(), tui.Config{
		Source: source, Encoding: flags.encoding.value, Command: flags.reproduce, Globs: globs,
		Files:  slices.DeleteFunc([]string{flags.file, flags.params}, func(name string) bool { return name == "" || name == "-" }),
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

func (a *app) printSections(source builder.Source, counter *tokens.Counter, format string) error {
	measured, err := measureStart(source, counter)
	if err != nil {
		return err
	}
	prompt := describePrompt(source, measured, counter)
	if format == "json" {
		return report.JSON(a.stdout, prompt)
	}
	subject := source.Pack.Describe(prompt.Variant)
	if source.File != nil {
		subject = source.File.Name
	}
	a.print("pack %s (%s): %s\n", text.Inline(prompt.Pack), prompt.Encoding, text.Inline(subject))
	t := table.New("lrrl", "section", "chars", "tokens", "")
	for _, section := range prompt.Sections {
		if section.Included {
			t.Add(section.ID, text.Number(section.Chars), text.Number(section.Tokens), table.Bar(table.Share(section.Chars, prompt.Chars), 40))
		} else {
			t.Add(section.ID, "-", "-", "omitted: "+section.Reason)
		}
	}
	t.Add("total", text.Number(prompt.Chars), text.Number(prompt.Tokens))
	a.print("%s", t.Text(""))
	for _, gauge := range measured.Gauges(source.Pack, prompt.Variant) {
		a.print("budget %s: %s of %s %s, %s", gauge.ID, text.Number(gauge.Used), text.Number(gauge.Under), gauge.Unit, gauge.Margin())
	}
	return nil
}
