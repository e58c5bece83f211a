package request

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/text"
)

// shapes put a name and a schema into each provider's request.
var shapes = map[string]string{
	openAI:    `{"type": "function", "function": {"name": %q, "parameters": %s}}`,
	anthropic: `{"name": %q, "input_schema": %s}`,
	gemini:    `{"functionDeclarations": [{"name": %q, "parameters": %s}]}`,
	bedrock:   `{"toolSpec": {"name": %q, "inputSchema": {"json": %s}}}`,
	"mcp":     `{"name": %q, "inputSchema": %s}`,
}

func causes(t *testing.T, body string) (all []string) {
	t.Helper()
	r, err := Parse(&text.File{Name: "r.json", Text: body})
	require.NoError(t, err)
	require.NotNil(t, r, body)
	for _, refusal := range r.Refusals(r.Tools, nil) {
		all = append(all, refusal.Path+" "+refusal.Cause)
	}
	return all
}

func TestEachProviderRefusesWhatItsLimitsSay(t *testing.T) {
	const plain = `{"type": "object"}`
	for _, c := range []struct {
		name, schema string
		copies       int
		by, cause    string
	}{
		{"find", plain, 1, "", ""},
		{"orders/list", plain, 1, "openai anthropic gemini bedrock mcp", "its name"},
		{"a.b", plain, 1, "openai anthropic bedrock", "its name"},
		{strings.Repeat("a", 70), plain, 1, "openai bedrock", "its name"},
		{"1st", plain, 1, "gemini", "its name"},
		{"search", plain, 2, "anthropic gemini bedrock mcp", "same name"},
		{"find", `{"anyOf": [{"type": "object"}]}`, 1, "openai anthropic mcp", "root cannot have anyOf"},
		{"find", `{"type": "string"}`, 1, "openai anthropic mcp", "must be an object"},
		{"find", `{"type": "object", "properties": {"a": {"anyOf": [{"type": ["array", "null"]}]}}}`, 1, "openai gemini", "properties.a.anyOf[0] an array has no items"},
		{"find", `{"type": "object", "properties": {"$top": {}}}`, 1, "anthropic", "a property's name"},
		{"find", `{"type": "object", "properties": {"a": {"$ref": "#/$defs/b"}}}`, 1, "openai anthropic gemini bedrock mcp", "points at nothing"},
		{"find", `{"type": "object", "properties": {"a": {"$ref": "#/$defs/b~1%20c/anyOf/0"}}, "$defs": {"b/ c": {"anyOf": [{}]}}}`, 1, "", ""},
		{"find", `{"type": "object", "properties": {"a": {"$id": "a", "$ref": "#/$defs/b", "$defs": {"b": {}}}}}`, 1, "", ""},
		{"find", `{"type": "object", "properties": {"a": {"pattern": "^(?!x)"}}}`, 1, "openai", "lookaround"},
		{"find", `{"type": "object", "properties": {"a": {"pattern": "\\(?=(?:x)", "enum": ["1"]}}, "required": ["a"]}`, 1, "", ""},
		{"find", `{"type": "object", "properties": {"a": {"enum": [1]}}}`, 1, "gemini", "has a number"},
		{"find", `{"type": "object", "properties": {"a": {"const": "x"}}}`, 1, "gemini", "keyword"},
		{"find", `{"type": "object", "required": ["a"]}`, 1, "gemini", "not among the properties"},
		{"find", `{"type": "object", "additionalProperties": false}`, 1, "gemini", "keyword"},
		{"find", `{"type": "object", "properties": {"additionalProperties": {"default": {"type": "array"}}}}`, 1, "", ""},
	} {
		for provider, shape := range shapes {
			tool := fmt.Sprintf(shape, c.name, c.schema)
			got := causes(t, `{"tools": [`+tool+strings.Repeat(","+tool, c.copies-1)+`]}`)
			if !strings.Contains(c.by, provider) {
				assert.Empty(t, got, tool)
			} else if assert.Len(t, got, 1, tool) {
				assert.Contains(t, got[0], c.cause)
			}
		}
	}
}

func TestLimitsOnAWholeRequest(t *testing.T) {
	tools := func(n int, format string) string {
		all := make([]string, n)
		for i := range all {
			all[i] = fmt.Sprintf(format, fmt.Sprint("t", i), `{"type": "object", "additionalProperties": false}`)
		}
		return `{"tools": [` + strings.Join(all, ",") + `]}`
	}
	strict := func(shape, schema string) string {
		return `[` + strings.Replace(fmt.Sprintf(shapes[shape], "find", schema), `"name"`, `"strict": true, "name"`, 1) + `]`
	}
	const marked, closed = `{"type": "text", "text": "a", "cache_control": {"type": "ephemeral"}}`, `"type": "object", "additionalProperties": false`
	marks := func(n int) string {
		return `{"system": [` + marked + strings.Repeat(","+marked, n-2) + `], "messages": [{"role": "user", "content": [` + marked + `]}]}`
	}
	strictShape := `{"name": %q, "strict": true, "input_schema": %s}`
	nested := func(levels int) string {
		return strings.Repeat(`{`+closed+`, "required": ["a"], "properties": {"a": `, levels) + `{}` + strings.Repeat(`}}`, levels)
	}
	for body, want := range map[string]string{
		tools(128, shapes[openAI]): "", tools(129, shapes[openAI]): "129 tools", tools(129, shapes[anthropic]): "",
		tools(20, strictShape): "", tools(21, strictShape): "too many tools are strict",
		marks(4): "", marks(5): "5 cache marks",
		`{"system": [` + marked + `, {"type": "text", "text": "b", "cache_control": {"ttl": "1h"}}]}`: "1-hour",
		`{"system": [{"type": "text", "text": "b", "cache_control": {"ttl": "1h"}}, ` + marked + `]}`: "",
		`{"system": [{"type": "text", "text": "a"}, {"type": "text", "text": " "}]}`:                  "blank",
		`{"system": [{"text": "a"}, {"text": ""}]}`:                                                   "blank",
		`{"system": [{"text": "a"}, {"cachePoint": {}}]}`:                                             "",
		`{"system": "Hi \ud83d", "max_tokens": 1}`:                                                    "half of an emoji",
		`{"system": "Hi \ud83d\udc4b \\ud83d", "max_tokens": 1}`:                                      "",
		strict(openAI, `{"type": "object"}`):                                                          "is open",
		strict(openAI, `{`+closed+`, "properties": {"a": {}}}`):                                       "not required",
		strict(anthropic, `{`+closed+`, "properties": {"a": {}}}`):                                    "",
		strict(anthropic, `{`+closed+`, "properties": {"a": {"minimum": 1}}}`):                        "minimum",
		strict(anthropic, `{`+closed+`, "properties": {"a": {"$ref": "#"}}}`):                         "recursive",
		strict(openAI, nested(10)):                                                                    "", strict(openAI, nested(11)): "too large",
	} {
		got := strings.Join(causes(t, body), "; ")
		assert.True(t, strings.Contains(got, want) && (got == "") == (want == ""), "%s gave %q", body[:min(len(body), 200)], got)
	}
}

func TestOneHourCacheMarksMayFollowEachOther(t *testing.T) {
	const block = `{"type": "text", "text": "a", "cache_control": {"type": "ephemeral", "ttl": "1h"}}`
	assert.Empty(t, causes(t, `{"system": [`+block+`, `+block+`]}`))
}
