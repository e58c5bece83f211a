package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder/host/reply"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/lint/report"
)

func (a *app) replyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reply [FILE|-]",
		Short: "Show what the host would do with a model's answer",
		Example: `  echo 'Which size? [[quick_replies: Small, Large]]' | promptscope reply
  promptscope reply answer.txt --channel telegram --heartbeat`,
		Args: cobra.MaximumNArgs(1),
	}
	flags, format := a.addSourceFlags(cmd), addChoiceFlag(cmd, "format", "text", "json")
	heartbeat := cmd.Flags().Bool("heartbeat", false, "the answer is to a heartbeat poll")
	showOnly(cmd, "pack", "set", "channel", "params", "value", "message")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		source, _, err := a.open(flags)
		if err != nil {
			return err
		}
		options, err := project.FollowMessage(source).ReplyOptions(nil)
		if err != nil {
			return err
		}
		answer, err := a.stdin.ReadText(cmp.Or(strings.Join(args, ""), "-"))
		if err != nil {
			return err
		}
		options.Heartbeat = *heartbeat
		verdict := reply.Parse(answer.Content(), options)
		if format.value == "json" {
			return report.JSON(a.stdout, struct {
				Pack string `json:"pack"`
				reply.Verdict
			}{source.Pack.Name, verdict})
		}
		a.print("%s\n(pack %s, on %s)", verdict, source.Pack.Name, cmp.Or(options.Channel, "line"))
		return nil
	}
	return cmd
}
