package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
)

func (a *app) renderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render",
		Short: "Print the prompt of one variant",
		Example: `  promptscope render --channel line --reactions minimal
  promptscope render --params request.json --format json`,
		Args: cobra.NoArgs,
	}
	flags, format := addSourceFlags(cmd), addChoiceFlag(cmd, "format", "text", "json")
	cmd.RunE = func(*cobra.Command, []string) error {
		source, counter, err := a.open(flags)
		if err != nil {
			return err
		}
		if source = followMessage(source); format.value == "text" {
			counter = nil // plain text needs no vocabulary
		}
		measured, err := measureStart(source, counter)
		if err != nil {
			return err
		}
		for _, gauge := range measured.Gauges(source.Pack, source.Start()) {
			if gauge.Over() {
				a.say("warning: over budget %s: %s %s, which must be under %s", gauge.ID, text.Number(gauge.Used), gauge.Unit, text.Number(gauge.Under))
			}
		}
		if format.value == "json" {
			return report.JSON(a.stdout, describePrompt(source, measured, counter))
		}
		if isTerminal(a.stderr) || flags.pack == "" && source.Pack.Dir != "" {
			a.say("pack %s: %s", source.Pack.Name, source.Pack.Describe(source.Start()))
		}
		if a.outIsTerminal {
			measured.Text = text.Visible(measured.Text)
		}
		_, err = fmt.Fprintln(a.stdout, measured.Text)
		return err
	}
	return cmd
}

// measureStart builds and measures the variant that the flags select.
func measureStart(source builder.Source, counter *tokens.Counter) (lint.Measured, error) {
	ctx, stop := interruptible()
	defer stop()
	prompt, err := source.Prompt(ctx, nil)
	if err != nil {
		return lint.Measured{}, err
	}
	stop()
	return lint.Measure(prompt, counter), nil
}

type promptJSON struct {
	Pack     string          `json:"pack"`
	Encoding string          `json:"encoding"`
	Variant  builder.Variant `json:"variant"`
	Text     string          `json:"text"`
	builder.Size
	Sections []sectionJSON `json:"sections"`
}

type sectionJSON struct {
	ID       string `json:"id"`
	Included bool   `json:"included"`
	Reason   string `json:"reason,omitempty"`
	Text     string `json:"text"`
	builder.Size
	Parts []partJSON `json:"parts,omitempty"`
}

// A partJSON is a workspace file or a skill.
type partJSON struct {
	Name      string `json:"name"`
	File      string `json:"file"`
	Reason    string `json:"reason,omitempty"`
	RawChars  int    `json:"rawChars,omitempty"`
	Truncated bool   `json:"truncated,omitempty"`
	builder.Size
}

func describePrompt(source builder.Source, m lint.Measured, counter *tokens.Counter) promptJSON {
	out := promptJSON{Pack: source.Pack.Name, Encoding: counter.Encoding(), Variant: source.Start(), Text: m.Text, Size: m.Total}
	for i, section := range m.Sections {
		described := sectionJSON{ID: section.ID, Included: section.Included(), Reason: section.Reason, Text: section.Text, Size: m.Sizes[i]}
		for _, part := range source.Parts(section) {
			size := lint.SizeOf(section.Text[part.Start:part.End], counter)
			described.Parts = append(described.Parts, partJSON{part.Name, part.At.File.Name, part.Reason, part.Raw, part.Truncated, size})
		}
		out.Sections = append(out.Sections, described)
	}
	return out
}
