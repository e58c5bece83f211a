package request

import (
	"cmp"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// formatPrefix starts the name of a row that is a schema for the answer.
const formatPrefix = "format:"

// answerFormats returns the schema that a body asks the answer to have, as a row beside its tools.
func answerFormats(body value.Value) []Tool {
	for _, holder := range formatHolders(body) {
		schema := holder.Get("schema")
		if schema.Kind == value.String { // Bedrock's is JSON within JSON
			inner := &text.File{Text: schema.Text}
			if parsed, err := parse(inner, 0, len(inner.Text)); err == nil {
				schema = placedIn(schema.Traced, parsed)
			}
		}
		if schema.Kind != value.Object {
			continue
		}
		name := cmp.Or(holder.Get("name").Text, schema.Get("title").Text, "answer")
		row := newTool(name, holder.With("schema", value.Value{}).With("parameters", schema))
		row.Name, row.IsFormat, row.At = formatPrefix+name, true, schema.At
		return []Tool{row}
	}
	return nil
}

// formatHolders returns the objects that have such a schema under "schema", in each provider's place for it.
func formatHolders(body value.Value) []value.Value {
	holders := []value.Value{
		body.Get("response_format").Get("json_schema"),
		body.Get("text").Get("format"),
		body.Get("output_config").Get("format"),
		body.Get("output_format"),
		body.Get("outputConfig").Get("textFormat").Get("structure").Get("jsonSchema"),
	}
	bare := []value.Value{body.Get("format")} // Ollama
	for _, key := range []string{"generationConfig", "generation_config", "config"} {
		for _, field := range body.Get(key).Fields {
			if key := plainKey(field.Key); key == "responseschema" || key == "responsejsonschema" {
				bare = append(bare, field.Value)
			}
		}
	}
	for _, schema := range bare {
		if schema.Kind == value.Object {
			holders = append(holders, value.Value{At: schema.At}.With("schema", schema))
		}
	}
	return holders
}
