// Package host is all that promptscope knows of the chat host: its keys in a
// manifest, and the params that mean something to it by name. The packages below
// it follow what the host does with files, skills, messages and answers.
package host

import (
	"cmp"
	"strings"

	"github.com/remoteclaw/promptscope/builder/host/reply"
	"github.com/remoteclaw/promptscope/builder/host/turn"
	"github.com/remoteclaw/promptscope/builder/internal/value"
)

// The params that the host knows by name, in any pack.
const (
	// WorkspaceParam is the folder that the assistant works in.
	WorkspaceParam = "workspaceDir"

	// HintsParam tells the model what the channel can show.
	HintsParam = "messageToolHints"

	channelParam   = "channelName"
	guidanceParam  = "reactionGuidance"
	silentParam    = "silentToken"
	heartbeatParam = "heartbeatPrompt"
)

// Complete fills in what the host derives from other params: reaction guidance
// that names no channel is for the current one. A pack cannot say that itself,
// because a toggle can set a value but not copy one.
func Complete(params value.Value) value.Value {
	guidance := params.Get(guidanceParam)
	if guidance.Kind != value.Object || strings.TrimSpace(guidance.Get("channel").Text) != "" {
		return params
	}
	return params.With(guidanceParam, guidance.With("channel", params.Get(channelParam)))
}

// Lookup gives a param's value, a line for each item.
type Lookup func(param string) []string

func (l Lookup) text(param string) string { return strings.TrimSpace(strings.Join(l(param), "")) }

// ReplyOptions adds what the params say to a pack's reply settings.
func ReplyOptions(settings reply.Options, params Lookup) reply.Options {
	settings.Channel = params.text(channelParam)
	settings.SilentToken = cmp.Or(params.text(silentParam), settings.SilentToken)
	return settings
}

// Poll returns the message with which the host asks for a heartbeat.
func Poll(params Lookup) string {
	return turn.Mark(cmp.Or(params.text(heartbeatParam), "This is a heartbeat poll. If nothing needs attention, answer HEARTBEAT_OK."))
}

// ChannelToggle is the toggle that says which channel a message came by.
const ChannelToggle = "channel"
