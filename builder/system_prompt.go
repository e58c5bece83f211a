package builder

import (
	"context"
	"sync"
)

// SystemPromptParams are the params of the remoteclaw pack.
type SystemPromptParams struct {
	// ChannelName is required. Any name is valid.
	ChannelName string `json:"channelName"`
	// UserName is a stranger's text: it is quoted and cut to size.
	UserName string `json:"userName,omitempty"`
	AgentID  string `json:"agentId,omitempty"`
	// Timezone is an IANA name, such as "Asia/Tokyo".
	Timezone string `json:"timezone,omitempty"`
	// WorkspaceDir is required.
	WorkspaceDir      string   `json:"workspaceDir"`
	AuthorizedSenders []string `json:"authorizedSenders,omitempty"`
	// MessageToolHints go into the prompt unchanged, a line each.
	MessageToolHints []string          `json:"messageToolHints,omitempty"`
	ReactionGuidance *ReactionGuidance `json:"reactionGuidance,omitempty"`
}

// ReactionGuidance says how freely the agent reacts with emoji.
type ReactionGuidance struct {
	// Level is "minimal" or "extensive".
	Level string `json:"level"`
	// Channel is named in the guidance; ChannelName if empty.
	Channel string `json:"channel"`
}

var remoteclaw = sync.OnceValues(func() (*Pack, error) { return Builtin("remoteclaw") })

// BuildSystemPrompt renders the remoteclaw pack. A missing required param, an
// unknown timezone or an unknown reaction level is an error that names the field.
func BuildSystemPrompt(p SystemPromptParams) (string, error) {
	pack, err := remoteclaw()
	if err != nil {
		return "", err
	}
	params, err := pack.NewParams(p)
	if err != nil {
		return "", err
	}
	prompt, err := Source{Pack: pack, Params: params}.Prompt(context.Background(), nil)
	if err != nil {
		return "", err
	}
	return prompt.Text, nil
}
