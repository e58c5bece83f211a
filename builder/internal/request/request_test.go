package request

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/text"
)

const (
	schema     = `{"type":"object","properties":{"q":{"type":"string","description":"What for."}}}`
	definition = `{"name":"find","description":"Find it.","parameters":` + schema + `}`
)

var bodies = map[string]string{
	"chat": `{"messages": [{"role": "system", "content": "One."}, {"role": "user", "content": "private"}, {"role": "developer", "content": [{"type": "text", "text": "Two."}]}],
		"tools": [{"type": "function", "function": ` + definition + `}, {"type": "web_search"}]}`,
	"responses": `{"instructions": "One.", "input": [{"role": "developer", "content": [{"type": "input_text", "text": "Two."}]}, {"type": "function_call_output", "output": "private"}],
		"tools": [{"type": "function", "strict": true, ` + definition[1:] + `, {"type": "web_search"}]}`,
	"anthropic": `{"system": [{"type": "text", "text": "One."}, {"type": "text", "text": "Two.", "cache_control": {"type": "ephemeral"}}],
		"tools": [{"name": "find", "description": "Find it.", "input_schema": ` + schema + `}, {"type": "web_search_20250305", "name": "web_search", "max_uses": 2}]}`,
	"gemini": `{"systemInstruction": {"parts": [{"text": "One."}, {"text": "Two."}]}, "tools": [{"functionDeclarations": [` + definition + `]}, {"web_search": {}}]}`,
	"gemini in snake case": `{"system_instruction": {"parts": {"text": "One.\r\n\r\nTwo."}},
		"tools": {"function_declarations": [{"name": "find", "description": "Find it.", "parameters_json_schema": ` + schema + `}], "web_search": {}}}`,
}

func TestEveryShapeReadsTheSame(t *testing.T) {
	for shape, body := range bodies {
		r, err := Parse(&text.File{Name: "r.json", Text: body})
		require.NoError(t, err, shape)
		assert.Equal(t, "One.\n\nTwo.", r.System.Text, shape)
		assert.Equal(t, strings.Index(body, "Two."), r.System.SpanAt(6).From.Offset, shape)
		require.Len(t, r.Tools, 2, shape)
		assert.Equal(t, []string{definition, "Find it.\n\nWhat for.", `{"name":"web_search"}`}, []string{r.Tools[0].Definition, r.Tools[0].Description.Text, r.Tools[1].Definition}, shape)
	}
}

func TestOtherJSONIsNoRequest(t *testing.T) {
	for _, body := range []string{`{"system": {"os": "linux"}}`, `{"tools": ["saw"]}`, `{"tools": [{"name": "saw", "price": 3}]}`, `{"instructions": ["mix", "bake"]}`, `[{"system": "a"}]`} {
		r, err := Parse(&text.File{Name: "r.json", Text: body})
		require.NoError(t, err)
		assert.Nil(t, r, body)
	}
}

func TestListsOfTools(t *testing.T) {
	mcp := `{"tools": [{"name": "find", "description": "Find it.", "inputSchema": ` + schema + `}]}`
	for _, list := range []string{mcp, `{"jsonrpc": "2.0", "id": 1, "result": ` + mcp + `}`, "[" + definition + "]"} {
		tools, err := ParseTools(&text.File{Name: "t.json", Text: list})
		require.NoError(t, err)
		assert.Equal(t, definition, tools[0].Definition) //nolint:testifylint // the exact bytes are what is counted
	}
	for list, want := range map[string]string{
		`{"a": 1}`: "t.json:1:1: there are no tools", `["a"]`: "1:2: a tool must be an object", `[{"description": "a"}]`: "has no name",
		`{"error": {"code": 1}}`: "an error from the server", `{"tools": [], "nextCursor": "2"}`: "one page",
		strings.Repeat("[", 99) + strings.Repeat("]", 99): "64 levels", "[" + strings.Repeat("0,", maxValues) + "0]": "1,000,000 values",
	} {
		_, err := ParseTools(&text.File{Name: "t.json", Text: list})
		assert.ErrorContains(t, err, want)
	}
}

func FuzzRequest(f *testing.F) {
	for _, body := range bodies {
		f.Add(body)
	}
	f.Add(`{"system": "a\u00e9\ud83d\ude42\ud83d\n"}`)
	f.Fuzz(func(t *testing.T, body string) {
		file, err := text.Decode("r.json", []byte(body))
		if err != nil {
			return
		}
		_, _ = ParseTools(file)
		if r, _ := Parse(file); r != nil {
			for _, span := range r.System.Spans {
				require.True(t, !span.Copied || strings.HasPrefix(file.Text[span.From.Offset:], r.System.Text[span.Start:span.End]))
			}
		}
	})
}

func FuzzRefusals(f *testing.F) {
	for _, body := range bodies {
		f.Add(body)
	}
	f.Add("// a\n```json\n" + `[{"name": "a", "strict": true, "input_schema": {"$ref": "#/$defs/a", "$defs": {"a": {"$ref": "#"}}}}]` + "\n```")
	f.Add(`{"custom_id": "1", "body": {"system": "a"}}` + "\n" + `{"tools": {"a": {"description": "\ud83d"}}}`)
	f.Fuzz(func(t *testing.T, body string) {
		file := &text.File{Name: "r.json", Text: strings.ToValidUTF8(body, "")}
		all, _ := ParseAll(file)
		for _, r := range all {
			for _, refusal := range r.Refusals(r.Tools, Providers()) {
				require.NotNil(t, refusal.At.File)
			}
		}
		Resembles(file)
	})
}
