package pack

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/host"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

const schemaFile = "../../packs/prompt.schema.json"

func TestSchemaHasTheLoadersKeys(t *testing.T) {
	type object struct{ Properties map[string]json.RawMessage }
	var schema struct {
		object
		Definitions map[string]object
	}
	data, err := os.ReadFile(schemaFile)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &schema))
	schema.Definitions["manifest"] = schema.object
	all := host.Keys()
	maps.Copy(all, manifestKeys)
	for kind, keys := range all {
		assert.ElementsMatch(t, keys, slices.Collect(maps.Keys(schema.Definitions[kind].Properties)), kind)
	}
}

func TestSchemaAndLoaderAgree(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	require.NoError(t, err)
	validate := func(manifest *text.File) error {
		parsed, err := value.Parse(manifest)
		require.NoError(t, err)
		instance, err := jsonschema.UnmarshalJSON(bytes.NewReader(parsed.AppendJSON(nil)))
		require.NoError(t, err)
		return schema.Validate(instance)
	}
	for _, name := range []string{"remoteclaw", "assistant"} {
		pack, err := Load(os.DirFS("../../packs/"+name), name)
		require.NoError(t, err)
		assert.NoError(t, validate(pack.Files[0]), name)
	}
	for addition, valid := range map[string]bool{
		"params: {a: , b: {type: number, sample: 1, changes: session}}": true,
		"sections: [{id: a, heading: A, locked: true, mustContain: x}]": true,
		"forbidden: [7, {regex: a, message: b}]":                        true,
		"waivers: [{rule: secret, file: a, line: 3, reason: b}]":        true,
		"params: {a: {type: text}}":                                     false,
		"params: {a: {maxChars: 0}}":                                    false,
		"params: {a: {changes: often}}":                                 false,
		"params: {a: {type: object, fields: {b: {sample: 1}}}}":         false,
		"sections: [{id: a}]":                                           false,
		"toggles: {t: {}}":                                              false,
		"budgets: [{id: a, under: {}}]":                                 false,
		"budgets: [{id: a, under: 5}]":                                  false,
		"forbidden: [{text: a, regex: b}]":                              false,
		"rules: {secret: loud}":                                         false,
		"waivers: [{rule: secret, file: a, reason: b}]":                 false,
		"extra: 1": false,
	} {
		manifest := "version: 1\n" + addition
		_, err := Load(fstest.MapFS{ManifestName: {Data: []byte(manifest)}}, ".")
		assert.Equal(t, valid, err == nil, "loader: %s: %v", addition, err)
		assert.Equal(t, valid, validate(&text.File{Text: manifest}) == nil, "schema: %s", addition)
	}
}
