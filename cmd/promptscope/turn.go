package main

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder/host/turn"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/table"
)

// addTurnFlags describes a turn, for the turn command and for the previewer.
func (f *sourceFlags) addTurnFlags(cmd *cobra.Command) {
	f.Window = defaultWindow
	cmd.Flags().StringVar(&f.History, "history", "", "the turn's earlier messages, a `FILE` of JSON Lines with role and content")
	addNumberFlag(cmd, &f.Window, "window", 1, "the context window, in tokens")
	addNumberFlag(cmd, &f.Reserve, "reserve", 0, "tokens of the window to keep for the answer")
	cmd.Flags().BoolVar(&f.Heartbeat, "heartbeat", false, "make the new message a heartbeat poll")
}

func (a *app) turnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "turn",
		Short: "Show what one pass of the agent loop sends",
		Long: `Show the system prompt, the history and the new message against a context window. A history that
does not fit loses whole exchanges, the oldest first; its file is never changed.
Exit status 1 means that the system prompt and the new message alone do not fit.`,
		Example: "  promptscope turn --pack assistant --message msg.json --history chat.jsonl --window 32000 --reserve 4000",
		Args:    cobra.NoArgs,
	}
	flags, format := a.addSourceFlags(cmd), addChoiceFlag(cmd, "format", "text", "json")
	flags.addTurnFlags(cmd)
	summarize := cmd.Flags().String("summarize", "", "pipe the dropped messages, as JSON Lines, through `CMD` and insert its answer")
	cmd.RunE = func(*cobra.Command, []string) error {
		source, counter, err := a.open(flags)
		if err != nil {
			return err
		}
		if source, err = a.captureAlone(flags, project.FollowMessage(source)); err != nil {
			return err
		}
		request, err := flags.Turn(source)
		if err != nil {
			return err
		}
		ctx, stop := a.interruptible()
		defer stop()
		prompt, err := source.Prompt(ctx, nil)
		if err = a.settled(err); err != nil {
			return err
		}
		request.System, request.Tools = prompt.Text, prompt.Tools
		if *summarize != "" {
			request.Summarize = func(dropped []turn.Message) (string, error) { return flags.summarize(ctx, *summarize, dropped) }
		}
		planned, err := turn.Plan(request, counter.Count)
		if err != nil {
			return err
		}
		return a.reportTurn(planned, source.Pack.Name, counter.Encoding(), format.value)
	}
	return cmd
}

func (f *sourceFlags) summarize(ctx context.Context, command string, dropped []turn.Message) (string, error) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, message := range dropped {
		if err := encoder.Encode(message); err != nil {
			return "", err
		}
	}
	output, err := f.Pipe(ctx, command, lines.Bytes())
	if err != nil {
		return "", err
	}
	return output.Content(), nil
}

func (a *app) reportTurn(planned turn.Turn, pack, encoding, format string) error {
	if format == "json" {
		err := report.JSON(a.stdout, struct {
			Pack     string `json:"pack"`
			Encoding string `json:"encoding"`
			Estimate bool   `json:"estimate,omitempty"`
			turn.Turn
		}{pack, encoding, tokens.Estimated(encoding), planned})
		if err != nil {
			return err
		}
	} else {
		a.printTurn(planned, pack, encoding)
	}
	for _, warning := range planned.Warnings {
		a.say("warning: %s", warning)
	}
	if !planned.Fits {
		a.say("the system prompt and the new message take %s, but there is room for %s", text.Plural(planned.Tokens, "token"), text.Number(planned.Room()))
		return errFindings
	}
	return nil
}

func (a *app) printTurn(planned turn.Turn, pack, encoding string) {
	a.print("pack %s (%s): a window of %s tokens, less %s for the answer\n", text.Inline(pack), encoding, text.Number(planned.Window), text.Number(planned.Reserve))
	t := table.New("lrrl", "part", "tokens", "share", "")
	for _, part := range append(planned.Parts, turn.Part{Name: "total", Tokens: planned.Tokens}) {
		estimate := tokens.Estimated(encoding) || len(planned.Tools) > 0 && (part.Name == "tools" || part.Name == "total")
		if share := table.Share(part.Tokens, planned.Room()); part.Tokens > 0 {
			t.Add(part.Name, tokens.Figure(part.Tokens, estimate), table.Percent(share), table.Bar(share, 40))
		}
		for i := 0; part.Name == "tools" && i < len(planned.Tools); i++ {
			t.Add("  "+planned.Tools[i].Name, tokens.Figure(planned.Tools[i].Tokens, true))
		}
	}
	a.print("%s\n%s sent after the system prompt, %s dropped", t.Text(""), text.Plural(len(planned.Messages), "message"), text.Number(planned.Dropped))
	if planned.Dropped > 0 && len(planned.Messages) > 0 && planned.Messages[0].Role == "system" {
		a.print("%s", planned.Messages[0].Content)
	}
}
