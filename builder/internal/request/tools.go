package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/secrets"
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
	// Strings has the Description, and then its other strings and its properties' names.
	Strings text.Traced
	// Deferred means that the model gets it only once it has searched for it.
	Deferred bool
	// IsFormat means that it is no tool, but the schema that the answer must have. Its Name starts with "format:".
	IsFormat bool
	At       text.Place

	// provider is the one that its shape tells, and whole all of its JSON.
	provider string
	whole    value.Value
	// isWrapped means that it has the shape of Chat Completions.
	isWrapped bool
}

func (t Tool) isStrict() bool { return t.whole.Get("strict").Truthy() }

// MCPDescription returns the tool's own description, with which Description starts, if it has MCP's shape.
func (t Tool) MCPDescription() string {
	if t.provider != "" || !hasAny(t.whole, "inputSchema") {
		return ""
	}
	return strings.TrimSpace(unixLines(t.whole.Get("description").Traced).Text)
}

// Counted is the text that takes room in the first request.
func (t Tool) Counted() string {
	if t.Deferred {
		return ""
	}
	return t.Definition
}

// ID names the tool among a prompt's sections. It goes into reports, so a secret in the name is masked.
func (t Tool) ID() string {
	if t.IsFormat {
		return secrets.Mask(t.Name)
	}
	return "tool:" + secrets.Mask(t.Name)
}

// ParseTools reads a list of tools: bare, in a request, or as the result of MCP's tools/list.
func ParseTools(file *text.File) ([]Tool, error) {
	start, end := bodyOf(file)
	v, err := parse(private(file), start, end)
	if err != nil {
		return nil, err
	}
	if fault := v.Get("error"); fault.Kind != value.Null {
		return nil, fault.At.Errorf("this is an error from the server, not a list of tools")
	}
	if result := v.Get("result"); result.Kind == value.Object {
		v = result
	}
	if next := v.Get("nextCursor"); next.Kind != value.Null { // even an empty one is a cursor
		return nil, next.At.Errorf("this is one page of a longer list of tools; save every page, and remove nextCursor from each")
	}
	if listed := listedTools(v); v.Get("name").Kind == value.Null && (listed != nil || v.Get("tools").Kind|v.Get("functions").Kind == value.List) {
		return readTools(listed)
	}
	if v.Kind != value.List && !looksLikeTool(v) {
		return nil, v.At.Errorf(`there are no tools here; give a list of them, or an object that has one under "tools"`)
	}
	return readTools(itemsOf(v))
}

// toolsIn also takes a map from each name to its tool, as Vercel's AI SDK has.
func toolsIn(v value.Value) (tools []value.Value) {
	isMap := slices.ContainsFunc(v.Fields, func(f value.Field) bool {
		return f.Get("name").Kind == value.Null && (f.Get("description").Scalar() || schemaOf(f.Value).Kind == value.Object)
	})
	if !isMap || v.Get("name").Scalar() {
		return itemsOf(v)
	}
	for _, field := range v.Fields {
		tool := field.With("name", value.NewString(field.Key, field.KeyAt)).With("type", value.Value{})
		tool.At = field.KeyAt
		tools = append(tools, tool)
	}
	return tools
}

// schemaOf returns a tool's schema, with the key that it is under.
func schemaOf(tool value.Value) (schema value.Field) {
	for _, key := range schemaKeys {
		if schema.Kind == value.Null {
			schema, _ = tool.Lookup(key)
		}
	}
	if inner := cmp.Or(schema.Get("json").Kind, schema.Get("jsonSchema").Kind); inner == value.Object && len(schema.Fields) == 1 { // Bedrock, Vercel
		schema.Value = schema.Fields[0].Value
	}
	return schema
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
			return f.Key == "toolSpec" || plainKey(f.Key) == "functiondeclarations" || slices.Contains(geminiBuiltins, plainKey(f.Key)) ||
				f.Kind == value.Object && slices.Contains(schemaKeys, f.Key) && v.Get("name").Text != ""
		})
}

func readTools(list []value.Value) (tools []Tool, err error) {
	for _, v := range list {
		kind, provider, mark := v.Get("type").Text, "", v.Get("cache_control")
		if v.Get("cachePoint").Kind != value.Null {
			continue
		}
		isWrapped := false
		if spec := v.Get("toolSpec"); spec.Kind == value.Object {
			v, provider = spec, bedrock
		} else if inner := v.Get(cmp.Or(kind, "function")); inner.Kind == value.Object { // Chat Completions
			v, provider, isWrapped = inner.With("cache_control", mark), openAI, true
		} else if v.Get("input_schema").Kind != value.Null {
			provider = anthropic
		} else if kind == "function" && v.Get("inputSchema").Kind == value.Null {
			provider = openAI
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
			provider = gemini
		}
		for i := range found {
			found[i].provider = cmp.Or(provider, found[i].provider)
			found[i].isWrapped = isWrapped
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
	schema, description := schemaOf(v).Value, v.Get("description")
	definition := value.Value{}.With("name", value.NewString(name, text.Place{})).With("description", description).With("parameters", schema).With("input_examples", v.Get("input_examples"))
	var w text.Writer
	w.Add(unixLines(description.Traced))
	w.AddFrom("\n", v.At)
	addDescriptions(&w, schema)
	t := Tool{Name: name, Definition: string(definition.AppendJSON(nil)), Description: w.Traced().TrimSpace(), Deferred: v.Get("defer_loading").Truthy(), At: v.At, whole: v}
	var all text.Writer
	all.Add(t.Description)
	all.AddFrom("\n", v.At) // and the next line break makes it a paragraph of its own
	addStrings(&all, value.Value{Items: []value.Value{v.Get("name"), v.Get("title"), schema, v.Get("input_examples")}}, false)
	t.Strings = all.Traced().TrimSpace()
	return t
}

// addStrings leaves out descriptions, and the words of JSON Schema itself.
func addStrings(w *text.Writer, v value.Value, keysAreNames bool) {
	if v.Kind == value.String {
		w.AddFrom("\n", v.At)
		w.Add(unixLines(v.Traced))
	}
	for _, item := range v.Items {
		addStrings(w, item, false)
	}
	for _, field := range v.Fields {
		if keysAreNames {
			addStrings(w, value.NewString(field.Key, field.KeyAt), false)
		}
		if keysAreNames || field.Kind == value.Object || !slices.Contains([]string{"description", "type", "required", "$schema", "$ref"}, field.Key) {
			addStrings(w, field.Value, !keysAreNames && field.Key == "properties")
		}
	}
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

// providerOfTools returns the first that a tool's shape tells, or "".
func providerOfTools(tools []Tool) string {
	if i := slices.IndexFunc(tools, func(t Tool) bool { return t.provider != "" }); i >= 0 {
		return tools[i].provider
	}
	return ""
}
