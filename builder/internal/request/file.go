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

// telltales are the keys of which a request has at least one.
var telltales = []string{`"system"`, `"developer"`, `"instructions"`, `"systemInstruction"`, `"system_instruction"`, `"tools"`, `"functions"`, `"name"`, `"type"`, `eclarations"`}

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
	if len(all) > 1 {
		all[0].Batch = len(all)
	}
	return all[0], err
}

// ParseAll also reads a batch, which has a request on each line. Those that differ only in their conversation count once.
func ParseAll(file *text.File) (all []*Request, err error) {
	start, end := bodyOf(file)
	source := file.Text[start:end]
	if strings.IndexAny(source, "{[") != 0 || !slices.ContainsFunc(telltales, func(key string) bool { return strings.Contains(source, key) }) {
		return nil, nil
	}
	ranges := [][2]int{{start, end}}
	if first, _, more := strings.Cut(source, "\n"); more && !json.Valid([]byte(source)) && json.Valid([]byte(first)) && (first[0] == '{' || isNamed(file, ".jsonl")) {
		ranges = nil
		for line := range strings.Lines(source) {
			if start += len(line); strings.TrimSpace(line) != "" {
				ranges = append(ranges, [2]int{start - len(line), start})
			}
		}
	}
	hidden, seen := private(file), map[[sha256.Size]byte]bool{}
	for _, at := range ranges {
		// Text that only starts like JSON is text, unless the file's name says otherwise.
		if !isNamed(file, ".json", ".jsonl") && !json.Valid([]byte(file.Text[at[0]:at[1]])) {
			return nil, nil
		}
		r, err := parseOne(hidden, at[0], at[1])
		if err != nil {
			return nil, err
		}
		if r == nil {
			continue
		}
		if len(ranges) == 1 { // as each run of a builder is, with nothing to compare it with
			return []*Request{r}, nil
		}
		if identity := r.identity(); !seen[identity] {
			seen[identity], all = true, append(all, r)
		}
	}
	return all, nil
}

func parseOne(file *text.File, start, end int) (*Request, error) {
	body, err := parse(file, start, end)
	if err != nil {
		return nil, err
	}
	r, err := read(body)
	if at := HalfPair(file.Text[start:end]); r != nil && at >= 0 {
		r.HalfPair = file.At(start + at)
	}
	return r, err
}

func (r *Request) identity() [sha256.Size]byte {
	key := fmt.Appendf(nil, "%q %s %d %t", r.System.Text, r.Provider, len(r.blank), r.HalfPair.File != nil)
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

// HasMessages reports whether a file is JSON that holds a conversation.
func HasMessages(file *text.File) bool { return Resembles(file) && message().MatchString(file.Text) }

// Resembles reports whether a file that is no request is JSON with messages or tools all the same.
func Resembles(file *text.File) bool {
	start, end := bodyOf(file)
	first, _, _ := strings.Cut(file.Text[start:end], "\n")
	return strings.IndexAny(first, "{[") == 0 && conversational().MatchString(file.Text) && (json.Valid([]byte(file.Text[start:end])) || json.Valid([]byte(first)))
}
