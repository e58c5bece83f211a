package request

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Sent reads the bodies that a run has sent, and returns one request for each distinct prompt
// with its tools. The order of the bodies changes nothing. The name stands for them in findings.
func Sent(name string, bodies [][]byte) ([]*Request, error) {
	var all []*Request
	byPrompt, seen := map[[sha256.Size]byte]*Request{}, map[[sha256.Size]byte]bool{}
	for _, body := range slices.SortedFunc(slices.Values(bodies), bytes.Compare) {
		r, err := readSent(&text.File{Name: name, Text: string(body), Private: true, IsOutput: true})
		if err != nil {
			return nil, err
		}
		if r == nil {
			continue
		}
		key, identity := r.promptKey(), r.identity()
		first := byPrompt[key]
		if first == nil {
			first, byPrompt[key], all = r, r, append(all, r)
			first.said = map[string]int{}
		} else if !seen[identity] {
			first.alike = append(first.alike, r)
		}
		seen[identity] = true
		for s, count := range stringsIn(r.body) {
			first.said[s] = max(first.said[s], count)
		}
	}
	return all, nil
}

// modelInPath is the key under which a body gets the name of a model that was in its request's path.
const modelInPath = "modelInPath"

// WithModel adds to a body the model that its request's path has named, if any.
func WithModel(body []byte, model string) []byte {
	open, isObject := bytes.CutSuffix(bytes.TrimSpace(body), []byte("}"))
	if model == "" || !isObject || bytes.HasSuffix(bytes.TrimSpace(open), []byte("{")) {
		return body
	}
	name := value.NewString(model, text.Place{}).AppendJSON(nil)
	return fmt.Appendf(nil, "%s,%q:%s}", open, modelInPath, name)
}

// readSent takes the first user message for the prompt where there is no system text. That
// is never done with a file, in which it may be a customer's words.
func readSent(file *text.File) (*Request, error) {
	body, err := parse(file, 0, len(file.Text))
	if err != nil {
		return nil, err
	}
	parts := systemParts(body)
	if parts == nil {
		parts = firstUserMessage(body)
	}
	r, err := readWith(body, parts)
	if at := HalfPair(file.Text); r != nil && at >= 0 {
		r.HalfPair = file.At(at)
	}
	return r, err
}

func firstUserMessage(body value.Value) []value.Value {
	for _, key := range []string{"input", "contents", "prompt"} {
		if lone := body.Get(key); lone.Kind == value.String {
			return textsOf(lone)
		}
	}
	for _, message := range slices.Concat(body.Get("messages").Items, body.Get("input").Items, itemsOf(body.Get("contents"))) {
		if role := message.Get("role").Text; role == "user" || role == "" {
			if texts := append(textsOf(message.Get("content")), textsOf(message.Get("parts"))...); texts != nil {
				return texts
			}
		}
	}
	return nil
}

func (r *Request) promptKey() [sha256.Size]byte {
	key := fmt.Appendf(nil, "%d %s", len(r.System.Text), r.System.Text)
	for _, tool := range r.Tools {
		key = fmt.Appendf(key, "%s%t", tool.Definition, tool.Deferred)
	}
	return sha256.Sum256(key)
}

// stringsIn counts how often a value has each string.
func stringsIn(v value.Value) map[string]int {
	counts := map[string]int{}
	v.MapScalars(func(scalar value.Value) value.Value {
		if scalar.Kind == value.String {
			counts[scalar.Text]++
		}
		return scalar
	})
	return counts
}

// Size is the chars of a request that are counted.
func (r *Request) Size() int {
	size := text.Chars(r.System.Text)
	for _, tool := range r.Tools {
		size += text.Chars(tool.Counted())
	}
	return size
}
