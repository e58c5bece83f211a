package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
)

func (a *app) renderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render [FILE]",
		Short: "Print the prompt of one variant",
		Example: `  promptscope render --channel line --reactions minimal
  promptscope render --params request.json --format json
  promptscope render batch.jsonl --set request=2`,
		Args: cobra.MaximumNArgs(1),
	}
	flags, format := a.addSourceFlags(cmd), addChoiceFlag(cmd, "format", "text", "json")
	flags.addPromptFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		files, err := flags.TakePack(args)
		if err != nil {
			return err
		}
		flags.File = strings.Join(files, "")
		flags, err := a.only(flags)
		if err != nil {
			return err
		}
		source, counter, err := a.open(flags)
		if err != nil {
			return err
		}
		if source, err = a.captureAlone(flags, project.FollowMessage(source)); err != nil {
			return err
		}
		if format.value == "text" {
			counter = nil // plain text needs no vocabulary
		}
		measured, err := a.measureStart(source, counter)
		if err != nil {
			return err
		}
		a.warnOf(measured, source)
		if format.value == "json" {
			return report.JSON(a.stdout, describePrompt(source, measured, counter))
		}
		if measured.Unguarded != "" {
			a.say("the builder ran unguarded: %s", measured.Unguarded)
		}
		if isTerminal(a.stderr) || flags.Pack == "" && source.Pack.Dir != "" {
			a.say("pack %s: %s", source.Pack.Name, source.Pack.Describe(source.Start()))
		}
		if tools := len(measured.Tools); tools > 0 {
			a.say("this is only the system text, without %s or any conversation; --format json lists the tools", text.Plural(tools, "tool"))
		} else if measured.Request {
			a.say("this is only the system text, without any conversation")
		}
		if a.outIsTerminal {
			measured.Text = text.Visible(measured.Text)
		}
		_, err = fmt.Fprintln(a.stdout, measured.Text)
		return err
	}
	return cmd
}

// warnOf says what lint would find fault with.
func (a *app) warnOf(measured lint.Measured, source builder.Source) {
	for _, gauge := range measured.Gauges(source.Pack, source.Start()) {
		if gauge.Over() {
			a.say("warning: over budget %s: %s %s, which must be under %s",
				gauge.ID, gauge.Figures(), gauge.UnitName(), text.Number(gauge.Under))
		}
	}
	for _, refusal := range measured.Refused {
		a.say("warning: the builder went on, but %s", refusal)
	}
}

// measureStart builds and measures the variant that the flags select.
func (a *app) measureStart(source builder.Source, counter *tokens.Counter) (lint.Measured, error) {
	ctx, stop := a.interruptible()
	defer stop()
	prompt, err := source.Draft(ctx, nil) // no place is shown
	if err = a.settled(err); err != nil {
		return lint.Measured{}, err
	}
	stop()
	return lint.Measure(prompt, counter), nil
}
