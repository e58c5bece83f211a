// Package request reads the JSON body that an agent sends to a model's provider, and lists
// of tools, and knows what each provider refuses.
package request

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Request is the part of a body that is the same for every conversation.
type Request struct {
	System text.Traced
	Tools  []Tool
	Envelope
}

// An Envelope is what a provider sees of a request, beside its system text and its tools.
type Envelope struct {
	// Provider is the one that the shape tells, if any.
	Provider string
	// HalfPair is where a string has half of a surrogate pair.
	HalfPair text.Place

	// owner is the provider that the model's name tells, if any.
	owner string
	body  value.Value
	blank []text.Place
	marks []value.Value
	// alike are other requests with the same prompt, and said has the strings of them all.
	alike []*Request
	said  map[string]int
}

// Shown joins all the text that a builder has given: the system text, the tools' strings, and
// then the request's other strings, such as its model's name, though those are no part of the prompt.
func (e Envelope) Shown(system string, tools []Tool) string {
	parts := []string{system}
	for _, tool := range tools {
		parts = append(parts, tool.Strings.Text)
	}
	shown := strings.Join(parts, "\n\n")
	said := e.said
	if said == nil {
		said = stringsIn(e.body)
	}
	var rest strings.Builder
	for _, s := range slices.Sorted(maps.Keys(said)) {
		if !strings.Contains(shown, strings.TrimSpace(strings.ReplaceAll(s, "\r\n", "\n"))) {
			rest.WriteString(strings.Repeat("\n\n"+s, said[s])) // each may be written in a place of its own
		}
	}
	return shown + rest.String()
}

// HasBlankBlock reports whether a system block has no text, which some providers refuse.
func (e Envelope) HasBlankBlock() bool { return e.blank != nil }

// read returns nil for a value that has neither system blocks nor tools.
func read(body value.Value) (*Request, error) {
	for _, key := range []string{"body", "params"} { // a line of a batch
		if inner := body.Get(key); inner.Kind == value.Object && (body.Get("custom_id").Scalar() || body.Get("url").Scalar()) {
			body = inner
		}
	}
	if body.Kind == value.List {
		body = value.Value{}.With(map[bool]string{true: "tools", false: "messages"}[slices.ContainsFunc(body.Items, looksLikeTool)], body)
	}
	return readWith(body, systemParts(body))
}

// readWith takes the parts of the prompt.
func readWith(body value.Value, parts []value.Value) (*Request, error) {
	blank, listed, formats := blankBlocks(body), listedTools(body), answerFormats(body)
	if parts == nil && blank == nil && (formats == nil || !hasConversation(body)) && !slices.ContainsFunc(listed, looksLikeTool) {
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
	r := &Request{System: w.Traced(), Tools: append(tools, formats...)}
	r.Provider, r.body, r.blank = providerOf(body, tools), body, blank
	r.marks = cacheMarks(slices.Concat(body.Get("system").Items, body.Get("messages").Items)...)
	r.owner = ownerOf(cmp.Or(body.Get(modelInPath).Text, body.Get("model").Text, body.Get("modelId").Text))
	return r, err
}

func blankBlocks(body value.Value) (places []text.Place) {
	for _, block := range body.Get("system").Items {
		if words, ok := block.Lookup("text"); ok && strings.TrimSpace(words.Text) == "" {
			places = append(places, words.At)
		}
	}
	return places
}

func listedTools(body value.Value) []value.Value {
	listed := slices.Concat(toolsIn(body.Get("tools")), body.Get("functions").Items, toolsIn(body.Get("config").Get("tools")), body.Get("toolConfig").Get("tools").Items)
	for _, item := range body.Get("input").Items {
		if item.Get("type").Text == "additional_tools" {
			listed = append(listed, item.Get("tools").Items...)
		}
	}
	return listed
}

func providerOf(body value.Value, tools []Tool) string {
	system := body.Get("system")
	switch {
	case hasAny(body, "systemInstruction", "system_instruction", "contents") || hasAny(body.Get("config"), "systemInstruction", "system_instruction"):
		return gemini
	case hasAny(body, "messages") && hasAny(body, "options", "keep_alive"): // Ollama
		return another
	case providerOfTools(tools) != "":
		return providerOfTools(tools)
	case slices.ContainsFunc(system.Items, func(block value.Value) bool { return hasAny(block, "type") }), hasAny(body, "system") && hasAny(body, "max_tokens"):
		return anthropic
	case slices.ContainsFunc(system.Items, func(block value.Value) bool { return hasAny(block, "text", "cachePoint") }):
		return bedrock
	case system.Kind == value.Null && hasAny(body, "messages", "instructions", "input") && len(tools) == 0:
		return openAI
	}
	return ""
}

// systemParts returns the system text, in the order in which a model gets it.
func systemParts(body value.Value) (parts []value.Value) {
	for _, holder := range []value.Value{body, body.Get("config")} {
		parts = slices.Concat(parts, textsOf(holder.Get("systemInstruction")), textsOf(holder.Get("system_instruction")))
	}
	parts = append(parts, textsOf(body.Get("system"))...)
	// A list of plain strings under this key is more likely a recipe than a request.
	if given := body.Get("instructions"); !slices.ContainsFunc(given.Items, value.Value.Scalar) || body.Get("input").Kind != value.Null {
		parts = append(parts, textsOf(given)...)
	}
	for _, message := range slices.Concat(body.Get("messages").Items, body.Get("input").Items, body.Get("instructions").Items, body.Get("system").Items) {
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
