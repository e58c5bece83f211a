package request

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// These checks read the whole conversation. They return only a place, so that none of it is shown.

// unsaidJSON finds a request for JSON mode in which no message has that word.
func unsaidJSON(body value.Value) (at text.Place, found bool) {
	for _, format := range []value.Value{body.Get("response_format"), body.Get("text").Get("format")} {
		// The provider may hold earlier messages itself.
		if format.Get("type").Text != "json_object" || hasAny(body, "previous_response_id", "conversation", "prompt") {
			continue
		}
		messages := []value.Value{body.Get("messages"), body.Get("input"), body.Get("instructions")}
		for said := range stringsIn(value.Value{Kind: value.List, Items: messages}) {
			if strings.Contains(strings.ToLower(said), "json") {
				return at, false
			}
		}
		return format.At, true
	}
	return at, false
}

// lateSystemMessage finds a system message that another message precedes.
func lateSystemMessage(body value.Value) (at text.Place, found bool) {
	for i, message := range body.Get("messages").Items {
		if role := message.Get("role"); i > 0 && role.Text == "system" {
			return role.At, true
		}
	}
	return at, false
}

func hasAny(v value.Value, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return v.Get(key).Kind != value.Null })
}
