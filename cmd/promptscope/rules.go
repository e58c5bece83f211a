package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/table"
)

func (a *app) rulesCommand() *cobra.Command {
	rules := lint.Rules()
	cmd := &cobra.Command{
		Use:     "rules [ID]",
		Short:   "List the rules, or explain one",
		Example: "  promptscope rules cache-prefix",
		Args:    cobra.MaximumNArgs(1),
	}
	for _, rule := range rules {
		cmd.ValidArgs = append(cmd.ValidArgs, rule.ID)
	}
	format := addChoiceFlag(cmd, "format", "text", "json")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 1 {
			i := slices.Index(cmd.ValidArgs, args[0])
			if i < 0 {
				return errors.New(text.Unknown("rule", args[0], cmd.ValidArgs))
			}
			rules = rules[i : i+1]
		}
		switch {
		case format.value == "json":
			return report.JSON(a.stdout, map[string][]lint.Rule{"rules": rules})
		case len(args) == 1:
			a.explain(rules[0])
			return nil
		}
		t := table.New("lll", "rule", "default", "finds")
		for _, rule := range rules {
			t.Add(rule.ID, string(rule.Severity), rule.Summary)
		}
		_, err := fmt.Fprint(a.stdout, t.Text(""))
		return err
	}
	return cmd
}

func (a *app) explain(rule lint.Rule) {
	indent := func(s string) string { return "  " + strings.ReplaceAll(s, "\n", "\n  ") }
	a.print("%s (%s): %s\n\n%s\n\nBad:\n%s\n\nGood:\n%s\n", rule.ID, rule.Severity, rule.Summary, rule.Details, indent(rule.Bad), indent(rule.Good))
	a.print("Set its severity in prompt.yaml with rules: {%s: error | warning | off}.", rule.ID)
}
