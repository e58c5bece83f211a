package request

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// maxValues bounds the memory that a file of tiny values can take.
const maxValues = 1_000_000

// telltales are the keys of which a request has at least one, and how JSON starts in base64.
// They have no closing quote, which a log may have escaped.
var telltales = []string{
	`"system`, `"developer`, `"instructions`, `"tools`, `"functions`, `"name`, `"type`, `eclarations`, `"model`, `"ey`, `"ew`,
}

// wrapping is what people save around JSON: comments above it, and a Markdown fence.
var wrapping = text.LazyRegexp("\\A(?:\\s+|//.*|#.*|/\\*(?s:.*?)\\*/|```\\w*)*")

// bodyOf returns the range of a file that is left without that.
func bodyOf(file *text.File) (start, end int) {
	start, end = len(wrapping().FindString(file.Text[:min(len(file.Text), 8<<10)])), len(strings.TrimRight(file.Text, " \t\n"))
	if strings.Contains(file.Text[:start], "```") && strings.HasSuffix(file.Text[:end], "```") {
		end -= len("```")
	}
	return start, max(start, end)
}

func parse(file *text.File, start, end int) (value.Value, error) {
	return value.ParseJSONUpTo(file, start, end, maxValues)
}

// private keeps the conversation out of the snippets in a report.
func private(file *text.File) *text.File {
	return &text.File{Name: file.Name, Text: file.Text, Private: true, IsOutput: file.IsOutput}
}

func isNamed(file *text.File, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(file.Name)))
}

// Parse returns nil for a text that is no request: one with neither system text nor tools.
// Of a batch, it returns the first.
func Parse(file *text.File) (*Request, error) {
	all, err := ParseAll(file)
	if len(all) == 0 {
		return nil, err
	}
	return all[0], err
}

// ParseAll also reads a batch or a log. Requests that differ only in their conversation count once.
func ParseAll(file *text.File) ([]*Request, error) {
	start, end := bodyOf(file)
	source := file.Text[start:end]
	isTelling := slices.ContainsFunc(telltales, func(key string) bool { return strings.Contains(source, key) })
	if !isNamed(file, ".har") && (strings.IndexAny(source, "{[") != 0 || !isTelling) {
		return nil, nil
	}
	hidden := private(file)
	var log logReader
	var all distinct
	for _, at := range recordsOf(file, start, end) {
		// Text that only starts like JSON is text, unless the file's name says otherwise.
		if !isNamed(file, ".json", ".jsonl", ".har") && !json.Valid([]byte(file.Text[at[0]:at[1]])) {
			return nil, nil
		}
		requests, err := log.record(hidden, at[0], at[1])
		if err != nil {
			return nil, err
		}
		all.add(requests)
	}
	// As text, such a log would show its headers and responses.
	if all.requests == nil && (isNamed(file, ".har") || log.bodies > 0 && exchange().MatchString(source)) {
		return nil, hidden.At(start).Errorf("no request in this log has system text or tools")
	}
	fence(hidden, log.quotes)
	return all.requests, nil
}

var exchange = text.LazyRegexp(`(?i)(?:headers|response\w*)"\s*:`)

// recordsOf returns the range of each line of JSON Lines, and of all else the whole.
func recordsOf(file *text.File, start, end int) (ranges [][2]int) {
	source := file.Text[start:end]
	first, _, more := strings.Cut(source, "\n")
	if !more || json.Valid([]byte(source)) || !json.Valid([]byte(first)) || first[0] != '{' && !isNamed(file, ".jsonl") {
		return [][2]int{{start, end}}
	}
	for line := range strings.Lines(source) {
		if start += len(line); strings.TrimSpace(line) != "" {
			ranges = append(ranges, [2]int{start - len(line), start})
		}
	}
	return ranges
}

// distinct keeps the first of the requests that are alike.
type distinct struct {
	requests []*Request
	seen     map[[sha256.Size]byte]bool
}

func (d *distinct) add(requests []*Request) {
	for _, r := range requests {
		if d.requests == nil { // a builder's run has only one, which needs no hash
			d.requests = []*Request{r}
			continue
		}
		if d.seen == nil {
			d.seen = map[[sha256.Size]byte]bool{d.requests[0].identity(): true}
		}
		if identity := r.identity(); !d.seen[identity] {
			d.seen[identity], d.requests = true, append(d.requests, r)
		}
	}
}

func (r *Request) identity() [sha256.Size]byte {
	key := fmt.Appendf(nil, "%q %s %d %t", r.System.Text, r.Provider, len(r.blank), r.HalfPair.File != nil)
	_, isUnsaid := unsaidJSON(r.body)
	_, isLate := lateSystemMessage(r.body)
	key = fmt.Appendf(key, " %s %t %t %t", r.owner, isUnsaid, isLate && r.owner == qwen, hasAny(r.body, "cache_control"))
	for _, tool := range r.Tools {
		key = tool.whole.AppendJSON(key)
	}
	return sha256.Sum256(value.Value{Kind: value.List, Items: r.marks}.AppendJSON(key))
}

var escapes = text.LazyRegexp(`\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(\\u[dD][89a-fA-F]\w\w)`)

// HalfPair returns the offset at which JSON has half of a surrogate pair, or -1.
func HalfPair(source string) int {
	if strings.Contains(source, `\ud`) || strings.Contains(source, `\uD`) {
		for _, m := range escapes().FindAllStringSubmatchIndex(source, -1) {
			if m[2] >= 0 {
				return m[2]
			}
		}
	}
	return -1
}

var conversational = text.LazyRegexp(`"(?:messages|chat_history|contents)"\s*:\s*\[\s*[{\[]|"role"\s*:\s*"(?:system|user|assistant|human)"|"tools"\s*:\s*[\[{][^\]]{0,400}"description"`)

var message = text.LazyRegexp(`"role"\s*:\s*"(?:system|developer|user)"`)

// HasMessages reports whether a file is JSON that holds a conversation, or is named as a log.
func HasMessages(file *text.File) bool {
	return isNamed(file, ".ndjson", ".log") || Resembles(file) && message().MatchString(file.Text)
}

// Resembles reports whether a file that is no request is JSON with messages or tools all the same.
func Resembles(file *text.File) bool {
	start, end := bodyOf(file)
	first, _, _ := strings.Cut(file.Text[start:end], "\n")
	return strings.IndexAny(first, "{[") == 0 && conversational().MatchString(file.Text) && (json.Valid([]byte(file.Text[start:end])) || json.Valid([]byte(first)))
}
