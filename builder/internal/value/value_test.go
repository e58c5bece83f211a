package value

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/text"
)

func parse(t *testing.T, source string) Value {
	t.Helper()
	v, err := Parse(&text.File{Name: "f.yaml", Text: source})
	require.NoError(t, err)
	return v
}

func TestDataReadsAsTyped(t *testing.T) {
	for source, want := range map[string]string{
		"ids: [+15550100, 007, 1234567890123456789]": `{"ids":["+15550100","007",1234567890123456789]}`,
		"on: off\nyes: True":                         `{"on":"off","yes":true}`,
		"{\n\t\"a\": \"\\ud83d\\ude42 \\/\"\n}":      `{"a":"🙂 /"}`,
		`{"a": [1, 2,],}`:                            `{"a":[1,2]}`,
		"a: &x {k: 1, j: 2}\nb: {<<: *x, k: 3}":      `{"a":{"k":1,"j":2},"b":{"k":3,"j":2}}`,
		"---\na: 2026-01-02\n---\n":                  `{"a":"2026-01-02"}`,
		"# nothing\n":                                `null`,
	} {
		assert.Equal(t, want, string(parse(t, source).AppendJSON(nil)), source)
	}
}

func TestValuesKnowTheirPlace(t *testing.T) {
	v := parse(t, "名前: \"a b\"\nblock: |\n  one\n  two three\n")
	assert.Equal(t, "f.yaml:1:8", v.Get("名前").SpanAt(2).From.String())
	assert.Equal(t, "f.yaml:4:7", v.Get("block").SpanAt(8).From.String())
	assert.Equal(t, "f.yaml:2:11", parse(t, "{\n \"a\": [1, 2]}").Get("a").Items[1].At.String())
}

func TestFaultsNameThePlaceAndTheCause(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	for source, want := range map[string]string{
		"a: 1\nb: 2\na: 3":            `f.yaml:3:1: repeated key "a"; it is already set on line 1`,
		`{"a": 1, "a": 2}`:            `f.yaml:1:10: repeated key "a"`,
		"a:\n\tb: 1":                  "f.yaml:2:1: invalid YAML: this line is indented with a tab",
		"a: 1\nb: Use when: it rains": "f.yaml:2:1: invalid YAML: a colon inside an unquoted value",
		"a: 1\nb: *nope":              "f.yaml:2:4: invalid YAML: unknown anchor",
		"a: 1\nb: x\x1b":              "f.yaml:2:5: invalid YAML: control characters",
		"a: !important":               "!important is a YAML tag",
		"a: {{name}}":                 "a key must be plain text",
		"a: 1\n---\nb: 2":             "f.yaml:3:1: a second YAML document",
		"{\n// note\n\"a\": 1}":       "f.yaml:",
		"a:\u00a0x\nb: 1":             "f.yaml:1:2: invalid YAML: a key must be followed by a plain colon and space",
		"```yaml\na: 1\n```":          "f.yaml:1:1: invalid YAML: remove the Markdown code fence",
		"a: &x [*x]":                  "limit of 64 levels",
		bomb:                          "aliases expand over the limit",

		strings.Repeat("[", 65) + strings.Repeat("]", 65):       "limit of 64 levels",
		strings.Repeat("[", 20000) + strings.Repeat("]", 20000): "limit of 64 levels",
	} {
		_, err := Parse(&text.File{Name: "f.yaml", Text: source})
		require.ErrorContains(t, err, want)
	}
	assert.Equal(t, List, parse(t, strings.Repeat("[", 64)+strings.Repeat("]", 64)).Kind)

	_, err := Parse(&text.File{Name: "f.json", Text: "{\n  // note\n  \"a\": 1}"})
	assert.ErrorContains(t, err, "f.json:2:3: invalid JSON: invalid character '/' looking for beginning of object key string; JSON has no comments")
}

func TestPatchFollowsRFC7386(t *testing.T) {
	base := parse(t, "{a: {b: 1, c: 2}, list: [1], gone: x}")
	patched := base.Patch(parse(t, "{a: {b: null, d: 3}, list: [2], gone: null, new: {x: null}}"))
	assert.JSONEq(t, `{"a":{"c":2,"d":3},"list":[2],"new":{}}`, string(patched.AppendJSON(nil)))
	assert.JSONEq(t, `{"a":{"b":1,"c":2},"list":[1],"gone":"x"}`, string(base.AppendJSON(nil)))
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a": [1, "b", null]}`, "a: &x {b: 007}\nc: *x\n", "a: |\n  x\n  y\n", "? [a]\n: b", "a: \"x\u2028y\"\nb: 1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		file, err := text.Decode("f", []byte(source))
		if err != nil {
			return
		}
		v, err := Parse(file)
		if err != nil {
			require.Regexp(t, `^f:\d+:\d+: `, err.Error())
			return
		}
		require.True(t, json.Valid(v.AppendJSON(nil)))
		v.MapScalars(func(s Value) Value {
			for _, span := range s.Spans {
				require.Positive(t, s.SpanAt(span.End-1).From.Column())
			}
			return s
		})
	})
}
