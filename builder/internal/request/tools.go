package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Tool is the definition of something that a model may call.
type Tool struct {
	Name string
	// Definition is the compact JSON of its name, description and schema, which is what
	// is counted. Providers render tools their own way, so that count is an estimate.
	Definition string
	// Description has the tool's own, and then those in its schema, a line each.
	Description text.Traced
	At          text.Place
}

// ID names the tool among a prompt's sections.
func (t Tool) ID() string { return "tool:" + t.Name }

// ParseTools reads a list of tools: bare, in a request, or as the result of MCP's tools/list.
func ParseTools(file *text.File) ([]Tool, error) {
	v, err := parse(file)
	if err != nil {
		return nil, err
	}
	if fault := v.Get("error"); fault.Kind != value.Null {
		return nil, fault.At.Errorf("this is an error from the server, not a list of tools")
	}
	if result := v.Get("result"); result.Kind == value.Object {
		v = result
	}
	if next := v.Get("nextCursor"); next.Text != "" {
		return nil, next.At.Errorf("this is one page of a longer list of tools; save every page, and remove nextCursor from each")
	}
	for _, key := range []string{"tools", "functions"} {
		if list, ok := v.Lookup(key); ok && v.Get("name").Kind == value.Null {
			return readTools(itemsOf(list.Value))
		}
	}
	if v.Kind != value.List && !looksLikeTool(v) {
		return nil, v.At.Errorf(`there are no tools here; give a list of them, or an object that has one under "tools"`)
	}
	return readTools(itemsOf(v))
}

// itemsOf takes a lone object as a list of one, as Gemini does.
func itemsOf(v value.Value) []value.Value {
	if v.Kind == value.Object {
		return []value.Value{v}
	}
	return v.Items
}

var (
	schemaKeys = []string{"parameters", "input_schema", "inputSchema", "parametersJsonSchema", "parameters_json_schema", "format"}
	// geminiBuiltins are the keys of its tools that have no schema, without their underscores.
	geminiBuiltins = []string{
		"googlesearch", "googlesearchretrieval", "codeexecution", "urlcontext", "googlemaps", "filesearch", "computeruse", "retrieval", "enterprisewebsearch",
		"mcpservers", "parallelaisearch",
	}
	builtinTypes = []string{
		"function", "custom", "namespace", "mcp", "web_", "file_search", "code_", "computer", "image_generation", "local_shell", "shell", "apply_patch",
		"bash_", "text_editor_", "memory_", "tool_search",
	}
)

func plainKey(key string) string { return strings.ToLower(strings.ReplaceAll(key, "_", "")) }

// looksLikeTool tells a request's tools from some other list under that name.
func looksLikeTool(v value.Value) bool {
	return slices.ContainsFunc(builtinTypes, func(prefix string) bool { return strings.HasPrefix(v.Get("type").Text, prefix) }) ||
		slices.ContainsFunc(v.Fields, func(f value.Field) bool {
			return plainKey(f.Key) == "functiondeclarations" || slices.Contains(geminiBuiltins, plainKey(f.Key)) ||
				f.Kind == value.Object && slices.Contains(schemaKeys, f.Key) && v.Get("name").Text != ""
		})
}

func readTools(list []value.Value) (tools []Tool, err error) {
	for _, v := range list {
		kind := v.Get("type").Text
		if inner := v.Get(cmp.Or(kind, "function")); inner.Kind == value.Object { // Chat Completions
			v = inner
		}
		var found []Tool
		switch name := cmp.Or(v.Get("name").Text, v.Get("server_label").Text); {
		case kind == "namespace":
			found, err = readTools(v.Get("tools").Items)
		case name != "":
			found = []Tool{newTool(name, v)}
		case kind != "" && kind != "function" && kind != "custom":
			found = []Tool{newTool(kind, v)}
		default:
			found, err = readGeminiTools(v)
		}
		if err != nil {
			return nil, err
		}
		tools = append(tools, found...)
	}
	return tools, nil
}

func readGeminiTools(v value.Value) (tools []Tool, err error) {
	for _, field := range v.Fields {
		switch {
		case plainKey(field.Key) == "functiondeclarations":
			declared, err := readTools(itemsOf(field.Value))
			if err != nil {
				return nil, err
			}
			tools = append(tools, declared...)
		case plainKey(field.Key) == "mcpservers", field.Kind == value.Object && !slices.Contains(schemaKeys, field.Key):
			tools = append(tools, newTool(field.Key, value.Value{At: field.KeyAt}))
		case field.Kind != value.Null:
			return nil, v.At.Errorf("this tool has no name")
		}
	}
	if v.Kind != value.Object {
		return nil, v.At.Errorf("a tool must be an object with a name, not %s", v.Kind)
	}
	return tools, nil
}

func newTool(name string, v value.Value) Tool {
	var schema value.Value
	for _, key := range schemaKeys {
		if schema.Kind == value.Null {
			schema = v.Get(key)
		}
	}
	description := v.Get("description")
	definition := value.Value{}.With("name", value.NewString(name, text.Place{})).With("description", description).With("parameters", schema)
	var w text.Writer
	w.Add(unixLines(description.Traced))
	w.AddFrom("\n", v.At)
	addDescriptions(&w, schema)
	return Tool{Name: name, Definition: string(definition.AppendJSON(nil)), Description: w.Traced().TrimSpace(), At: v.At}
}

func addDescriptions(w *text.Writer, schema value.Value) {
	for _, field := range schema.Fields {
		if field.Key == "description" && field.Kind == value.String {
			w.AddFrom("\n", field.At)
			w.Add(unixLines(field.Traced))
		}
		addDescriptions(w, field.Value)
	}
	for _, item := range schema.Items {
		addDescriptions(w, item)
	}
}
