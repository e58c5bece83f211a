// Package inbound turns an incoming message into two texts that never mix: trusted
// metadata for the system prompt, and a stranger's strings for the user's turn.
package inbound

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Message has the host's own field names.
type Message struct {
	Body string

	ChatType, Provider, Surface, OriginatingChannel, OriginatingTo string

	MessageSid, MessageSidFull string
	ConversationLabel          string
	GroupSubject, GroupChannel string
	GroupSpace, ThreadLabel    string
	IsForum, WasMentioned      bool

	SenderID, SenderName, SenderUsername, SenderTag, SenderE164 string

	ThreadStarterBody                     string
	ReplyToID, ReplyToSender, ReplyToBody string
	ReplyToIsQuote                        bool

	ForwardedFrom, ForwardedFromType, ForwardedFromUsername           string
	ForwardedFromTitle, ForwardedFromSignature, ForwardedFromChatType string
	// ForwardedDate is in milliseconds.
	ForwardedDate int64

	InboundHistory []HistoryEntry

	flagsInUserTurn bool
}

// WithFlagsInUserTurn returns a copy whose trusted block is the same for every message of a chat.
func (m *Message) WithFlagsInUserTurn() *Message {
	moved := *m
	moved.flagsInUserTurn = true
	return &moved
}

// A HistoryEntry is an earlier message of the chat.
type HistoryEntry struct {
	Sender string
	// Timestamp is in milliseconds.
	Timestamp int64
	Body      string
}

// unusedFields start the names of the host's fields that feed neither text. A
// message may have them; any other key is taken for a typo.
var unusedFields = strings.Fields(`AccountId BodyFor BodyStripped BotUsername Command ForwardedFromId ForwardedFromMessageId From
	GatewayClientScopes GroupMembers GroupSystemPrompt HookMessages IsFirstThreadTurn IsNewSession
	SessionId LinkUnderstanding MaxChars Media MessageSidFirst MessageSidLast
	MessageSids MessageThreadId Output OwnerAllowFrom ParentSessionKey Prompt RawBody ReplyToForwarded ReplyToIdFull
	SessionKey Sticker ThreadHistoryBody Timestamp To Transcript UntrustedContext`)

// Parse reads a message from JSON or YAML.
func Parse(file *text.File) (*Message, error) {
	v, err := value.Parse(file)
	if err != nil {
		return nil, err
	}
	var r value.Reader
	if v.Kind == value.Null {
		r.Fail(v.At, "the message file is empty")
	}
	v.Fields = slices.DeleteFunc(v.Fields, func(f value.Field) bool {
		return slices.ContainsFunc(unusedFields, func(prefix string) bool { return strings.HasPrefix(f.Key, prefix) })
	})
	var m Message
	fill(&r, v, "the message", &m, func(field string) string { return strings.Replace(field, "ID", "Id", 1) })
	if trim(m.ChatType) != "" { // a slip here would turn a direct chat into a group
		r.Choice(v.Get("ChatType"), "ChatType", []string{"direct", "dm", "group", "channel"})
	}
	for _, item := range r.Items(v.Get("InboundHistory"), "InboundHistory") {
		var entry HistoryEntry
		fill(&r, item, "an entry of InboundHistory", &entry, strings.ToLower)
		m.InboundHistory = append(m.InboundHistory, entry)
	}
	return &m, r.Err
}

// fill sets the scalar fields of a struct. It is no job for a decoder, which
// would turn the id 007 into 7.
func fill(r *value.Reader, v value.Value, what string, into any, keyOf func(field string) string) {
	var keys []string
	for field, target := range reflect.ValueOf(into).Elem().Fields() {
		if !field.IsExported() {
			continue
		}
		key := keyOf(field.Name)
		keys = append(keys, key)
		switch given := v.Get(key); target := target.Addr().Interface().(type) {
		case *string:
			*target = r.String(given, key)
		case *bool:
			*target = r.Bool(given, key)
		case *int64:
			var err error
			if *target, err = strconv.ParseInt(given.Text, 10, 64); err != nil && given.Kind != value.Null {
				r.Mismatch(given, key, "a whole number of milliseconds")
			}
		}
	}
	r.Object(v, what, keys)
}
