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
}

var (
	resultRoles = []string{"tool", "toolResult", "tool_result", "function"}
	roles       = append([]string{"user", "assistant", "system", "developer", "toolCall", "tool_call"}, resultRoles...)
)

// ParseHistory reads JSON Lines of role and content. Content may be a list of
// blocks. Logs carry ids and times too, so other keys are passed over.
func ParseHistory(file *text.File) ([]Message, error) {
	history := make([]Message, 0, strings.Count(file.Text, "\n")+1)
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
		history = append(history, readMessage(&r, v))
		if r.Err != nil {
			return nil, r.Err
		}
	}
	return history, nil
}

func readMessage(r *value.Reader, v value.Value) Message {
	r.Fields(v, "a message")
	r.Required(v, "this message", "role")
	m := Message{Role: r.Choice(v.Get("role"), "role", roles), ToolCallID: r.String(v.Get("tool_call_id"), "tool_call_id")}
	if calls := v.Get("tool_calls"); calls.Kind != value.Null {
		m.ToolCalls = calls.AppendJSON(nil)
	}
	content, given := v.Lookup("content")
	if !given && m.ToolCalls == nil {
		r.Fail(v.At, "this message has no content")
	}
	if content.Kind == value.Object {
		content.Items = []value.Value{content.Value}
	}
	parts := []string{content.Text}
	for _, block := range content.Items {
		m.carriesResult = m.carriesResult || block.Get("type").Text == "tool_result"
		if block.Get("type").Text == "text" {
			parts = append(parts, block.Get("text").Text)
		} else {
			parts = append(parts, string(block.AppendJSON(nil)))
		}
	}
	m.Content = content.Text
	if len(parts) > 1 {
		m.Content = strings.Join(parts[1:], "\n")
	}
	return m
}
