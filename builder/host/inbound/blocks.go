package inbound

import (
	"cmp"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// trimmed is a string that is written without outer blanks, or not at all.
type trimmed string

func (t trimmed) IsZero() bool { return trim(string(t)) == "" }

func (t trimmed) MarshalText() ([]byte, error) { return []byte(trim(string(t))), nil }

func trim(s string) string { return strings.TrimSpace(s) }

func first(candidates ...string) string {
	for _, candidate := range candidates {
		if trim(candidate) != "" {
			return trim(candidate)
		}
	}
	return ""
}

// Channel returns the channel that the message came by, if it is known.
func (m *Message) Channel() string {
	if channel := first(m.OriginatingChannel, m.Surface); channel != "" || trim(m.Provider) == "webchat" {
		return channel
	}
	return trim(m.Provider)
}

func (m *Message) chatType() string {
	if kind := strings.ToLower(trim(m.ChatType)); kind != "dm" {
		return cmp.Or(kind, "direct")
	}
	return "direct"
}

func (m *Message) isGroup() bool { return m.chatType() != "direct" }

// Trusted returns the fenced JSON for the system prompt. It holds no name, subject
// or body, and no message id. Only its flags change from one message to the next.
func (m *Message) Trusted() string {
	type flags struct {
		IsGroupChat         bool `json:"is_group_chat,omitzero"`
		WasMentioned        bool `json:"was_mentioned,omitzero"`
		HasReplyContext     bool `json:"has_reply_context"`
		HasForwardedContext bool `json:"has_forwarded_context"`
		HasThreadStarter    bool `json:"has_thread_starter"`
		HistoryCount        int  `json:"history_count"`
	}
	var own *flags
	if !m.flagsInUserTurn {
		f := m.flags()
		own = &flags{f.IsGroupChat, m.WasMentioned, f.HasReplyContext, f.HasForwardedContext, f.HasThreadStarter, f.HistoryCount}
	}
	return fenced(struct {
		Schema   string  `json:"schema"`
		ChatID   trimmed `json:"chat_id,omitzero"`
		Channel  string  `json:"channel,omitzero"`
		Provider trimmed `json:"provider,omitzero"`
		Surface  trimmed `json:"surface,omitzero"`
		ChatType string  `json:"chat_type"`
		Flags    *flags  `json:"flags,omitzero"`
	}{
		"promptscope.inbound.v1", trimmed(m.OriginatingTo), m.Channel(), trimmed(m.Provider), trimmed(m.Surface), m.chatType(), own,
	})
}

// FlagsAt returns where the flags start in a trusted block, or -1 if it has none.
func FlagsAt(trusted string) int { return strings.Index(trusted, `"flags": {`) }

// movedFlags are the flags as the user's turn has them: only those that are set.
type movedFlags struct {
	IsGroupChat         bool `json:"is_group_chat,omitzero"`
	HasReplyContext     bool `json:"has_reply_context,omitzero"`
	HasForwardedContext bool `json:"has_forwarded_context,omitzero"`
	HasThreadStarter    bool `json:"has_thread_starter,omitzero"`
	HistoryCount        int  `json:"history_count,omitzero"`
}

func (m *Message) flags() movedFlags {
	return movedFlags{m.isGroup(), trim(m.ReplyToBody) != "", m.forwarded() != "", trim(m.ThreadStarterBody) != "", len(m.history())}
}

// UserText returns the user's turn: each untrusted block that has content, and
// then the body.
func (m *Message) UserText() string {
	var parts []string
	for _, block := range [][2]string{
		{"Conversation", m.conversation()},
		{"Sender", m.sender()},
		{"Thread starter", fenced(quote{Body: trimmed(m.ThreadStarterBody)})},
		{"Replied message", m.replied()},
		{"Forwarded message", m.forwarded()},
		{"Chat history", fenced(m.history())},
	} {
		if block[1] != "" {
			parts = append(parts, block[0]+" (untrusted, for context only):\n"+block[1])
		}
	}
	return trim(strings.Join(append(parts, trim(m.Body)), "\n\n"))
}

func (m *Message) conversation() string {
	fullID, label := m.MessageSidFull, m.ConversationLabel
	if trim(fullID) == trim(m.MessageSid) {
		fullID = ""
	}
	if !m.isGroup() {
		label = ""
	}
	var moved movedFlags
	if m.flagsInUserTurn {
		moved = m.flags()
	}
	return fenced(struct {
		MessageID         trimmed `json:"message_id,omitzero"`
		MessageIDFull     trimmed `json:"message_id_full,omitzero"`
		ReplyToID         trimmed `json:"reply_to_id,omitzero"`
		SenderID          trimmed `json:"sender_id,omitzero"`
		ConversationLabel trimmed `json:"conversation_label,omitzero"`
		Sender            string  `json:"sender,omitzero"`
		GroupSubject      trimmed `json:"group_subject,omitzero"`
		GroupChannel      trimmed `json:"group_channel,omitzero"`
		GroupSpace        trimmed `json:"group_space,omitzero"`
		ThreadLabel       trimmed `json:"thread_label,omitzero"`
		IsForum           bool    `json:"is_forum,omitzero"`
		WasMentioned      bool    `json:"was_mentioned,omitzero"`
		movedFlags
	}{
		trimmed(m.MessageSid), trimmed(fullID), trimmed(m.ReplyToID), trimmed(m.SenderID), trimmed(label),
		first(m.SenderE164, m.SenderID, m.SenderUsername),
		trimmed(m.GroupSubject), trimmed(m.GroupChannel), trimmed(m.GroupSpace), trimmed(m.ThreadLabel), m.IsForum, m.WasMentioned, moved,
	})
}

func (m *Message) sender() string {
	if !m.isGroup() {
		return ""
	}
	return fenced(struct {
		Label    string  `json:"label,omitzero"`
		Name     trimmed `json:"name,omitzero"`
		Username trimmed `json:"username,omitzero"`
		Tag      trimmed `json:"tag,omitzero"`
		E164     trimmed `json:"e164,omitzero"`
	}{
		first(m.SenderName, m.SenderUsername, m.SenderTag, m.SenderE164),
		trimmed(m.SenderName), trimmed(m.SenderUsername), trimmed(m.SenderTag), trimmed(m.SenderE164),
	})
}

// A quote is somebody's earlier message.
type quote struct {
	SenderLabel trimmed `json:"sender_label,omitzero"`
	IsQuote     bool    `json:"is_quote,omitzero"`
	Sender      trimmed `json:"sender,omitzero"`
	TimestampMS int64   `json:"timestamp_ms,omitzero"`
	Body        trimmed `json:"body,omitzero"`
}

func (m *Message) replied() string {
	if trim(m.ReplyToBody) == "" {
		return ""
	}
	return fenced(quote{SenderLabel: trimmed(m.ReplyToSender), IsQuote: m.ReplyToIsQuote, Body: trimmed(m.ReplyToBody)})
}

func (m *Message) forwarded() string {
	return fenced(struct {
		From      trimmed `json:"from,omitzero"`
		Type      trimmed `json:"type,omitzero"`
		Username  trimmed `json:"username,omitzero"`
		Title     trimmed `json:"title,omitzero"`
		Signature trimmed `json:"signature,omitzero"`
		ChatType  trimmed `json:"chat_type,omitzero"`
		DateMS    int64   `json:"date_ms,omitzero"`
	}{
		trimmed(m.ForwardedFrom), trimmed(m.ForwardedFromType), trimmed(m.ForwardedFromUsername), trimmed(m.ForwardedFromTitle),
		trimmed(m.ForwardedFromSignature), trimmed(m.ForwardedFromChatType), m.ForwardedDate,
	})
}

func (m *Message) history() []quote {
	quotes := []quote{}
	for _, entry := range m.InboundHistory {
		if first(entry.Sender, entry.Body) != "" {
			quotes = append(quotes, quote{Sender: trimmed(entry.Sender), TimestampMS: entry.Timestamp, Body: trimmed(entry.Body)})
		}
	}
	return quotes
}

// fenced writes a block, or nothing if it is empty. Backticks and invisible
// characters are JSON escapes in it, so no value can close the fence or hide.
func fenced(block any) string {
	encoded, _ := text.JSON(block) // strings, numbers and flags always encode
	if len(encoded) <= len("{}\n") {
		return ""
	}
	return "```json\n" + strings.ReplaceAll(encoded, "`", `\u0060`) + "```"
}
