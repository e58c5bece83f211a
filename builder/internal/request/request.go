// Package request reads the JSON body that an agent sends to OpenAI (Chat Completions
// or Responses), Anthropic or Gemini, and lists of tools in those shapes or MCP's.
package request

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// maxValues bounds the memory that a file of tiny values can take.
const maxValues = 1_000_000

// A Request is the part of a body that is the same for every conversation.
type Request struct {
	System text.Traced
	Tools  []Tool
}

// telltales are the keys of which a request has at least one.
var telltales = []string{`"system"`, `"developer"`, `"instructions"`, `"systemInstruction"`, `"system_instruction"`, `"tools"`, `"functions"`}

// Parse returns nil for a text that is no request: one with neither system text nor tools.
func Parse(file *text.File) (*Request, error) {
	source := strings.TrimSpace(file.Text)
	if !strings.HasPrefix(source, "{") || !slices.ContainsFunc(telltales, func(key string) bool { return strings.Contains(source, key) }) {
		return nil, nil
	}
	// Text that only starts like JSON is text, unless the file's name says otherwise.
	if !strings.EqualFold(path.Ext(file.Name), ".json") && !json.Valid([]byte(source)) {
		return nil, nil
	}
	body, err := parse(file)
	if err != nil {
		return nil, err
	}
	parts := systemParts(body)
	listed := slices.Concat(itemsOf(body.Get("tools")), body.Get("functions").Items)
	if parts == nil && !slices.ContainsFunc(listed, looksLikeTool) {
		return nil, nil
	}
	var w text.Writer
	for _, part := range parts {
		if w.Len() > 0 {
			w.AddFrom("\n\n", part.At)
		}
		w.Add(unixLines(part.Traced))
	}
	tools, err := readTools(listed)
	return &Request{System: w.Traced(), Tools: tools}, err
}

func parse(file *text.File) (value.Value, error) {
	return value.ParseJSONUpTo(&text.File{Name: file.Name, Text: file.Text, Private: true}, maxValues)
}

// systemParts returns the system text, in the order in which a model gets it.
func systemParts(body value.Value) (parts []value.Value) {
	for _, key := range []string{"system", "instructions", "systemInstruction", "system_instruction"} {
		// A list of plain strings under such a key is more likely a recipe than a request.
		if given := body.Get(key); strings.HasPrefix(key, "system") && key != "system" || !slices.ContainsFunc(given.Items, value.Value.Scalar) {
			parts = append(parts, textsOf(given)...)
		}
	}
	for _, message := range slices.Concat(body.Get("messages").Items, body.Get("input").Items, body.Get("instructions").Items) {
		if role := message.Get("role").Text; role == "system" || role == "developer" {
			parts = append(parts, textsOf(message.Get("content"))...)
		}
	}
	return parts
}

// textsOf reads a string, a block with text, or a list or the parts of those.
func textsOf(v value.Value) (texts []value.Value) {
	switch {
	case v.Kind == value.String && v.Text != "":
		return []value.Value{v}
	case v.Kind == value.Object && v.Get("parts").Kind != value.Null:
		return textsOf(v.Get("parts"))
	case v.Kind == value.Object:
		return textsOf(v.Get("text"))
	}
	for _, item := range v.Items {
		texts = append(texts, textsOf(item)...)
	}
	return texts
}

// unixLines reads a CRLF in a string as a file's is read.
func unixLines(t text.Traced) text.Traced {
	var w text.Writer
	from := 0
	for start := range text.Occurrences(t.Text, "\r\n") {
		w.Add(t.Slice(from, start))
		from = start + 1
	}
	w.Add(t.Slice(from, len(t.Text)))
	return w.Traced()
}
