package turn

import (
	"encoding/json"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Message is one entry of a conversation.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
	// ToolCalls is kept as it was written, and is counted.
	ToolCalls  json.RawMessage `json:"tool_calls,omitempty"`
	ToolCallID string          `json:"tool_call_id,omitempty"`

	// carriesResult marks a user message that holds a tool's result.
	carriesResult bool
	// pictures each stand in the content as a mark, and cost a flat sum.
	pictures int
}

// ParseHistory reads JSON Lines of role and content, the host's session file, or items
// of OpenAI Responses. Content may be a list of blocks.
// Logs carry ids and times too, so other keys are passed over.
func ParseHistory(file *text.File) ([]Message, error) {
	history := make([]Message, 0, strings.Count(file.Text, "\n")+1)
	inSession := false
	for line := range text.Lines(file.Text) {
		if line.Blank() {
			continue
		}
		if trimmed := strings.TrimSpace(line.Text); trimmed[0] == '[' || trimmed == "{" {
			return nil, file.At(line.Start).Errorf("a history is JSON Lines: one whole message on each line, and no list around them")
		}
		v, err := value.ParseJSON(file, line.Start, line.End())
		if err != nil {
			return nil, err
		}
		var r value.Reader
		inSession = inSession || v.Get("type").Text == "session"
		if m, isMessage := readEntry(&r, v, inSession); isMessage {
			history = append(history, m)
		}
		if r.Err != nil {
			return nil, r.Err
		}
	}
	return history, nil
}
