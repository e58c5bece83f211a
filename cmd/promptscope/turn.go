package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/program"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/turn"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/table"
)

const defaultPoll = "This is a heartbeat poll. If nothing needs attention, answer HEARTBEAT_OK."

// turnFlags describe a turn, for the turn command and for the previewer.
type turnFlags struct {
	history         string
	window, reserve int
	heartbeat       bool
}

func addTurnFlags(cmd *cobra.Command, source *sourceFlags) *turnFlags {
	f := &turnFlags{window: defaultWindow}
	source.anyPack = true
	cmd.Flags().StringVar(&f.history, "history", "", "the turn's earlier messages, a `FILE` of JSON Lines with role and content")
	addNumberFlag(cmd, &f.window, "window", 1, "the context window, in tokens")
	addNumberFlag(cmd, &f.reserve, "reserve", 0, "tokens of the window to keep for the answer")
	cmd.Flags().BoolVar(&f.heartbeat, "heartbeat", false, "make the new message a heartbeat poll")
	return f
}

// turnRequest gathers all of a turn but its system prompt.
func (a *app) turnRequest(f *turnFlags, source builder.Source, hasMessage bool) (request turn.Request, err error) {
	request = turn.Request{Window: f.window, Reserve: f.reserve}
	switch {
	case f.reserve >= f.window:
		return request, errors.New("--reserve leaves no room: it must be less than --window")
	case f.heartbeat && hasMessage:
		return request, errors.New("--heartbeat is the new message, so --message does not apply")
	case f.heartbeat:
		params, err := source.Values(nil)
		if err != nil {
			return request, err
		}
		request.Message = turn.Mark(cmp.Or(strings.Join(params.Lines("heartbeatPrompt"), ""), defaultPoll))
	case hasMessage:
		request.Message = source.Pack.Inputs.Message.UserText()
	}
	if f.history != "" {
		request.History, err = parseFile(a, f.history, turn.ParseHistory)
	}
	return request, err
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
	flags, format := addSourceFlags(cmd), addChoiceFlag(cmd, "format", "text", "json")
	turnFlags := addTurnFlags(cmd, flags)
	summarize := cmd.Flags().String("summarize", "", "pipe the dropped messages, as JSON Lines, through `CMD` and insert its answer")
	cmd.RunE = func(*cobra.Command, []string) error {
		source, counter, err := a.open(flags)
		if err != nil {
			return err
		}
		source = followMessage(source)
		request, err := a.turnRequest(turnFlags, source, flags.message != "")
		if err != nil {
			return err
		}
		ctx, stop := interruptible()
		defer stop()
		prompt, err := source.Prompt(ctx, nil)
		if err != nil {
			return err
		}
		request.System = prompt.Text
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
	output, err := program.Shell(ctx, command, lines.Bytes(), f.timeout)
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
			turn.Turn
		}{pack, encoding, planned})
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
		if share := table.Share(part.Tokens, planned.Room()); part.Tokens > 0 {
			t.Add(part.Name, text.Number(part.Tokens), table.Percent(share), table.Bar(share, 40))
		}
	}
	a.print("%s\n%s sent after the system prompt, %s dropped", t.Text(""), text.Plural(len(planned.Messages), "message"), text.Number(planned.Dropped))
	if planned.Dropped > 0 && len(planned.Messages) > 0 && planned.Messages[0].Role == "system" {
		a.print("%s", planned.Messages[0].Content)
	}
}
