package turn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// pictureTokens is what the host reckons for a picture of any size.
const pictureTokens = 1200

var (
	resultRoles = []string{"tool", "toolResult", "tool_result", "function"}
	roles       = append([]string{"user", "assistant", "system", "developer", "toolCall", "tool_call"}, resultRoles...)
	// hostRoles are those of notes that the host sends as the user's.
	hostRoles = []string{"bashExecution", "custom", "branchSummary", "compactionSummary"}
	// bookkeeping are the types of entries that are no messages.
	bookkeeping = []string{
		"session", "session_info", "model_change", "thinking_level_change", "compaction", "branch_summary", "custom", "custom_message", "label",
		"reasoning", "item_reference", "mcp_list_tools", "mcp_approval_request", "mcp_approval_response",
	}
	textBlocks    = []string{"text", "input_text", "output_text"}
	pictureBlocks = []string{"image", "image_url", "input_image", "computer_screenshot"}
)

// readEntry reads one line of a history: a message, an entry of the host's session file,
// or an item of OpenAI Responses. In a session file, any other type is bookkeeping.
func readEntry(r *value.Reader, v value.Value, inSession bool) (m Message, isMessage bool) {
	switch kind := v.Get("type").Text; {
	case v.Get("role").Kind != value.Null:
	case v.Get("message").Kind == value.Object: // whatever its type says, so that none is skipped unseen
		v = v.Get("message")
		if slices.Contains(hostRoles, v.Get("role").Text) {
			m = Message{Role: "user"}
			m.Content = cmp.Or(m.flatten(v.Get("content")), v.Get("summary").Text, v.Get("output").Text)
			return m, true
		}
	case strings.HasSuffix(kind, "_call"):
		m = Message{Role: "assistant"}
		if kind == "image_generation_call" {
			v, m.pictures = v.With("result", value.Value{}), 1
		}
		m.ToolCalls = value.Value{Kind: value.List, Items: []value.Value{v}}.AppendJSON(nil)
		return m, true
	case strings.HasSuffix(kind, "_call_output"):
		m = Message{Role: "tool", ToolCallID: v.Get("call_id").Text}
		m.Content = m.flatten(v.Get("output"))
		return m, true
	case slices.Contains(bookkeeping, kind) || inSession && kind != "" && kind != "message":
		return m, false
	}
	return readMessage(r, v), true
}

func readMessage(r *value.Reader, v value.Value) Message {
	r.Fields(v, "a message")
	r.Required(v, "this message", "role")
	m := Message{Role: r.Choice(v.Get("role"), "role", roles), ToolCallID: cmp.Or(r.String(v.Get("tool_call_id"), "tool_call_id"), v.Get("toolCallId").Text)}
	if calls := v.Get("tool_calls"); calls.Kind != value.Null {
		m.ToolCalls = calls.AppendJSON(nil)
	}
	content, given := v.Lookup("content")
	if !given && m.ToolCalls == nil {
		r.Fail(v.At, "this message has no content")
	}
	m.Content = m.flatten(content.Value)
	return m
}

// flatten returns content as text, and notes its results and pictures.
func (m *Message) flatten(content value.Value) string {
	blocks := content.Items
	if content.Kind == value.Object {
		blocks = []value.Value{content}
	} else if content.Kind != value.List {
		return content.Text
	}
	parts := make([]string, len(blocks))
	for i, block := range blocks {
		kind := block.Get("type").Text
		m.carriesResult = m.carriesResult || kind == "tool_result"
		switch block := m.withoutPictures(block); {
		case slices.Contains(textBlocks, kind):
			parts[i] = block.Get("text").Text
		case block.Kind == value.String:
			parts[i] = block.Text
		default:
			parts[i] = string(block.AppendJSON(nil))
		}
	}
	return strings.Join(parts, "\n")
}

// withoutPictures also looks into a tool's result, which may be a screenshot.
func (m *Message) withoutPictures(block value.Value) value.Value {
	if slices.Contains(pictureBlocks, block.Get("type").Text) {
		m.pictures++
		return value.NewString("[picture]", text.Place{})
	}
	if content := block.Get("content"); content.Kind == value.List {
		inner := value.Value{Kind: value.List}
		for _, item := range content.Items {
			inner.Items = append(inner.Items, m.withoutPictures(item))
		}
		return block.With("content", inner)
	}
	return block
}
