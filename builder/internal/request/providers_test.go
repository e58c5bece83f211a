package request

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/text"
)

// verdict is "certain", "likely" or "" for a body that has at most one fault.
func verdict(t *testing.T, body string, providers ...string) string {
	t.Helper()
	r, err := Parse(&text.File{Name: "r.json", Text: body})
	require.NoError(t, err)
	require.NotNil(t, r, body)
	refusals := r.Refusals(r.Tools, providers)
	if refusals == nil {
		return ""
	}
	require.Len(t, refusals, 1, body)
	return map[bool]string{true: "certain", false: "likely"}[refusals[0].Certain]
}

func chat(model, name, schema string) string {
	return fmt.Sprintf(`{"model": %q, "messages": [], "tools": [`+shapes[openAI]+`]}`, model, name, schema)
}

func TestARefusalIsCertainOnlyForAKnownProvider(t *testing.T) {
	for want, models := range map[string][]string{
		"certain": {"gpt-4o", "o3", "ft:gpt-4.1:shop", "claude-haiku-4-5", "models/gemini-2.5-pro", "us.meta.llama3-3-70b-v1:0"},
		"likely":  {"", "production", "openai/gpt-4o"},
		"":        {"llama3.3:70b", "gpt-oss-120b", "deepseek-chat", "Qwen/Qwen3.5-27B", "shop:latest"},
	} {
		for _, model := range models {
			body := chat(model, "a/b", `{"type": "object"}`)
			assert.Equal(t, want, verdict(t, body), model)
			assert.Equal(t, "certain", verdict(t, body, openAI), model)
		}
	}
	assert.Equal(t, "likely", verdict(t, chat("gpt-4o", "a", `{"type": "object", "properties": {"a": {"type": "array"}}}`)))
}

func TestAModelInThePathTellsTheProvider(t *testing.T) {
	body := `{"contents": [], "tools": [` + fmt.Sprintf(shapes[gemini], "1st", `{}`) + "]}\n"
	assert.Equal(t, "likely", verdict(t, string(WithModel([]byte(body), ""))))
	assert.Equal(t, "certain", verdict(t, string(WithModel([]byte(body), "gemini-2.5-flash"))))
	assert.Equal(t, "{ }", string(WithModel([]byte("{ }"), "gemini-2.5-flash")))
}

func TestLimitsDependOnTheAPI(t *testing.T) {
	const flat = `{"type": "function", "name": %q, "parameters": {"type": "object"}}`
	long := strings.Repeat("a", 70)
	assert.Equal(t, "certain", verdict(t, chat("gpt-5", long, `{"type": "object"}`)))
	assert.Equal(t, "likely", verdict(t, `[`+fmt.Sprintf(shapes["mcp"], long, `{}`)+`]`, openAI))
	for _, body := range []string{
		`{"model": "gpt-5", "input": "hi", "tools": [` + strings.Repeat(fmt.Sprintf(flat+",", long), 130) + `{"type": "tool_search"}]}`,
		`{"system_instruction": "Be brief.", "input": "hi", "tools": [` + fmt.Sprintf(flat, "files.read") + `]}`,
		`{"options": {}, "messages": [], "tools": [` + fmt.Sprintf(shapes[openAI], "files.read", `{}`) + `]}`,
		`{"contents": "hi", "config": {"tools": [` + fmt.Sprintf(shapes[gemini], "a", `{"additionalProperties": false}`) + `]}}`,
	} {
		assert.Empty(t, verdict(t, body), body[:80])
	}
}

func TestRefusalsOverTheConversation(t *testing.T) {
	const system, jsonMode = `{"role": "system", "content": "Sort it."}`, `"model": "gpt-4o", "response_format": {"type": "json_object"}`
	const responses = `"model": "gpt-4o", "instructions": "Sort it.", "input": "hi", "text": {"format": {"type": "json_object"}}`
	for _, c := range [][2]string{
		{jsonMode + `, "messages": [` + system + `]`, "certain"},
		{jsonMode + `, "messages": [` + system + `, {"role": "user", "content": [{"text": "In Json"}]}]`, ""},
		{responses, "certain"},
		{responses + `, "previous_response_id": "r"`, ""},
		{`"model": "qwen3.5:9b", "messages": [` + system + `,` + system + `]`, "likely"},
		{`"model": "qwen3.5:9b", "messages": [` + system + `]`, ""},
		{`"model": "qwen2.5:7b", "messages": [` + system + `,` + system + `]`, ""},
		{`"model": "gpt-4o", "messages": [` + system + `,` + system + `]`, ""},
	} {
		assert.Equal(t, c[1], verdict(t, "{"+c[0]+"}"), c[0])
	}
}

func TestABatchKeepsARequestWhoseConversationIsRefused(t *testing.T) {
	const line = `{"model": "gpt-4o", "response_format": {"type": "json_object"}, "messages": [` +
		`{"role": "system", "content": "Sort it."}, {"role": "user", "content": %q}]}` + "\n"
	all, err := ParseAll(&text.File{Name: "b.jsonl", Text: fmt.Sprintf(line+line+line, "json", "JSON", "hi")})
	require.NoError(t, err)
	assert.Len(t, all, 2)
}

func TestAnthropicsLimitsOnMarksAndTools(t *testing.T) {
	const mark = `"cache_control": {"type": "ephemeral"}`
	const loaded, deferred = `{"name": "a", "input_schema": {}}`, `{"name": "b", "input_schema": {}, "defer_loading": true`
	marks := func(n int) string {
		return mark + `, "system": [` + strings.Repeat(`{"type": "text", "text": "a", `+mark+`},`, n) + `{"text": "b"}]`
	}
	strict := func(optional int, schema string) string {
		properties := make([]string, optional)
		for i := range properties {
			properties[i] = fmt.Sprintf(`"p%d": %s`, i, schema)
		}
		return `"tools": [{"name": "a", "strict": true, "input_schema": {"type": "object", "additionalProperties": false, ` +
			`"properties": {` + strings.Join(properties, ",") + `}}}]`
	}
	for _, c := range [][2]string{
		{marks(3), ""}, {marks(4), "likely"}, {marks(5), "certain"},
		{`"tools": [` + loaded + `,` + deferred + `}]`, ""},
		{`"tools": [` + loaded + `,` + deferred + `,` + mark + `}]`, "likely"},
		{`"tools": [` + deferred + `}]`, "likely"},
		{strict(24, `{}`), ""}, {strict(25, `{}`), "likely"},
		{strict(1, `{"maxItems": 3}`), "likely"}, {strict(1, `{"maximum": 3}`), "certain"},
	} {
		assert.Equal(t, c[1], verdict(t, `{"model": "claude-haiku-4-5", "messages": [], `+c[0]+`}`), c[0])
	}
}
