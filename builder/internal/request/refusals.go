package request

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Refusal is a reason for which some providers would refuse a request.
type Refusal struct {
	Providers []string
	// Tool is the one at fault, if any, and Path the place in its schema.
	Tool        *Tool
	Path        string
	At          text.Place
	Cause, Cure string
}

// Refusals checks a request for some providers, or with none for the one that its shape
// tells. If it tells none, the tools are held to every provider's limits on names and on a schema's root.
func (e Envelope) Refusals(tools []Tool, providers []string) (all []Refusal) {
	asked := providers
	e.Provider = cmp.Or(e.Provider, providerOfTools(tools))
	known := len(providers) > 0 || e.Provider != ""
	if len(providers) == 0 {
		providers = slices.DeleteFunc(Providers(), func(name string) bool { return known && name != e.Provider })
	}
	seen := map[[3]any]int{}
	for _, name := range providers {
		c := check{limits: limitsOf[name], known: known}
		c.request(e, tools)
		for _, r := range c.found {
			key := [3]any{r.Tool, r.At, r.Path + r.Cause}
			if _, shared := seen[key]; !shared {
				seen[key], all = len(all), append(all, r)
			}
			all[seen[key]].Providers = append(all[seen[key]].Providers, c.title)
		}
	}
	for _, other := range e.alike {
		for _, r := range other.Refusals(other.Tools, asked) {
			if i := slices.IndexFunc(tools, func(t Tool) bool { return r.Tool != nil && t.Name == r.Tool.Name }); i >= 0 {
				r.Tool = &tools[i]
			}
			all = append(all, r)
		}
	}
	return all
}

type check struct {
	limits
	// known means that the request is for this provider.
	known bool
	tool  *Tool
	found []Refusal
	// properties and options count those of a strict tool.
	properties, options int
}

func (c *check) refuse(at text.Place, path, cause, cure string) {
	const most = 1000
	if len(c.found) < most {
		c.found = append(c.found, Refusal{Tool: c.tool, Path: path, At: at, Cause: cause, Cure: cure})
	}
}

func (c *check) request(e Envelope, tools []Tool) {
	names, strict, marks := map[string]bool{}, 0, []value.Value(nil)
	for i := range tools {
		c.tool = &tools[i]
		whole := c.tool.whole
		if c.tool.IsFormat {
			if c.known && c.formatsAsTools {
				c.root(schemaOf(whole))
			}
			continue
		}
		if name := whole.Get("name"); name.Scalar() {
			if !c.name().MatchString(name.Text) {
				c.refuse(name.At, "", "its name is not allowed", "use "+c.nameRule)
			}
			if names[name.Text] && c.uniqueNames {
				c.refuse(name.At, "", "another tool has the same name", "rename one of them")
			}
			names[name.Text] = true
		}
		if schema := schemaOf(whole); schema.Kind != value.Null && schema.Key != "format" {
			c.root(schema)
		}
		if c.known && i == c.mostTools && i > 0 {
			c.refuse(c.tool.At, "", fmt.Sprintf("there are %d tools", len(tools)), fmt.Sprintf("send at most %d", c.mostTools))
		}
		if whole.Get("strict").Truthy() {
			if strict++; c.known && c.strict.mostTools > 0 && strict == c.strict.mostTools+1 {
				c.refuse(c.tool.At, "", "too many tools are strict", fmt.Sprintf("keep strict: true for at most %d", c.strict.mostTools))
			}
		}
		marks = append(marks, cacheMarks(value.Value{Items: []value.Value{whole}})...)
	}
	if c.tool = nil; c.known {
		c.blocks(e, append(marks, e.marks...))
	}
}

// blocks takes the cache marks in the order of the prefix: tools, system, messages.
func (c *check) blocks(e Envelope, marks []value.Value) {
	for _, at := range e.blank {
		if c.needsText {
			c.refuse(at, "", "a system block is blank", "leave the block out when it has no text")
		}
	}
	if c.needsWholePairs && e.HalfPair.File != nil {
		c.refuse(e.HalfPair, "", "a string ends in half of an emoji, which makes the JSON invalid", "cut text by code points, not by UTF-16 units")
	}
	if c.mostMarks == 0 {
		return
	}
	if len(marks) > c.mostMarks {
		c.refuse(marks[c.mostMarks].At, "", fmt.Sprintf("it has %d cache marks", len(marks)), fmt.Sprintf("keep cache_control on at most %d blocks, tools and messages included", c.mostMarks))
	}
	for i := 1; i < len(marks); i++ {
		if marks[i].Get("ttl").Text == "1h" && marks[i-1].Get("ttl").Text != "1h" {
			c.refuse(marks[i].At, "", "a 1-hour cache mark follows a 5-minute one", "put the longer ones first, in the order tools, system, messages")
		}
	}
}

func isType(schema value.Value, name string) bool {
	return slices.ContainsFunc(append(slices.Clip(schema.Get("type").Items), schema.Get("type")), func(v value.Value) bool { return strings.EqualFold(v.Text, name) })
}

func (c *check) root(schema value.Field) {
	const cure = `make it "type": "object", and put the alternatives in its properties`
	isOther := slices.ContainsFunc([]string{"array", "string", "number", "integer", "boolean", "null"}, func(name string) bool { return isType(schema.Value, name) })
	union := slices.IndexFunc(c.notAtRoot, func(key string) bool { return schema.Get(key).Kind != value.Null })
	switch {
	case union >= 0:
		c.refuse(schema.Get(c.notAtRoot[union]).At, schema.Key+"."+c.notAtRoot[union], "a schema's root cannot have "+c.notAtRoot[union], cure)
	case c.notAtRoot != nil && !isType(schema.Value, "object") && (isOther || c.known && schema.Get("properties").Kind != value.Null):
		c.refuse(schema.At, schema.Key, "a schema's root must be an object", `give it "type": "object"`)
	}
	if !c.known {
		return
	}
	for _, property := range schema.Get("properties").Fields {
		if c.propertyName != nil && !c.propertyName().MatchString(property.Key) {
			c.refuse(property.KeyAt, schema.Key+".properties."+property.Key, "a property's name is not allowed", "use at most 64 letters, digits and _ . -")
		}
	}
	c.properties, c.options = 0, 0
	walk(schema.Value, schema.Key, 1, func(s value.Value, path string, level int) {
		c.schema(s, path, schema.Key)
		if c.tool.whole.Get("strict").Truthy() {
			c.strictSchema(s, schema.Value, path, level)
		}
	})
}

// walk visits a schema and all that it holds. Level counts the objects around one, and itself.
func walk(s value.Value, path string, level int, visit func(s value.Value, path string, level int)) {
	if s.Kind != value.Object {
		return
	}
	visit(s, path, level)
	for _, field := range s.Fields {
		switch inner := path + "." + field.Key; field.Key {
		case "properties", "patternProperties", "$defs", "definitions":
			for _, named := range field.Fields {
				walk(named.Value, inner+"."+named.Key, level+1, visit)
			}
		case "items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf", "not":
			walk(field.Value, inner, level, visit)
			for i, item := range field.Items {
				walk(item, fmt.Sprintf("%s[%d]", inner, i), level, visit)
			}
		}
	}
}

func (c *check) schema(s value.Value, path, under string) {
	if c.needsItems && isType(s, "array") && s.Get("items").Kind == value.Null && plainKey(under) != "parametersjsonschema" {
		c.refuse(s.At, path, "an array has no items", `add "items", as in {"type": "string"}`)
	}
	if field, ok := s.Lookup("additionalProperties"); ok && c.noAdditionalProperties && under == "parameters" {
		c.refuse(field.KeyAt, path+".additionalProperties", "parameters cannot have this keyword", "remove it, or send the schema as parametersJsonSchema")
	}
}

func (c *check) strictSchema(s, root value.Value, path string, level int) {
	limits, properties := c.strict, s.Get("properties").Fields
	if open, isBool := s.Get("additionalProperties").Boolean(); limits.closed && isType(s, "object") && (open || !isBool) {
		c.refuse(s.At, path, "an object of a strict tool is open", `add "additionalProperties": false`)
	}
	required := map[string]bool{}
	for _, name := range s.Get("required").Items {
		required[name.Text] = true
	}
	for _, property := range properties {
		if limits.allRequired && !required[property.Key] {
			c.refuse(property.KeyAt, path+".properties."+property.Key, "a property of a strict tool is not required", `list it in "required", and let its type be null too`)
		}
	}
	for _, key := range limits.unsupported {
		if field, ok := s.Lookup(key); ok {
			c.refuse(field.KeyAt, path+"."+key, "a strict tool cannot have "+key, "say it in the description")
		}
	}
	if ref := s.Get("$ref"); limits.noRecursion && ref.Scalar() && leadsTo(root, ref.Text, ref.Text, map[string]bool{}) {
		c.refuse(ref.At, path+".$ref", "a strict tool's schema is recursive", "unroll it, or remove strict")
	}
	passes := func(count *int, more, most int) bool {
		*count += more
		return most > 0 && *count > most && *count-more <= most
	}
	if passes(&c.properties, len(properties), limits.mostProperties) || passes(&c.options, len(s.Get("enum").Items), limits.mostOptions) ||
		limits.mostLevels > 0 && level == limits.mostLevels+1 && isType(s, "object") {
		c.refuse(s.At, path, "a strict tool's schema is too large",
			fmt.Sprintf("keep to %d properties, %d levels and %d enum values", limits.mostProperties, limits.mostLevels, limits.mostOptions))
	}
}

// leadsTo reports whether the schema that one $ref names holds another, however many steps away.
func leadsTo(root value.Value, from, to string, seen map[string]bool) (found bool) {
	target := root
	for _, key := range strings.Split(from, "/")[1:] {
		target = target.Get(key)
	}
	seen[from] = true
	walk(target, "", 0, func(s value.Value, _ string, _ int) {
		if ref := s.Get("$ref").Text; ref != "" && !found {
			found = ref == to || !seen[ref] && leadsTo(root, ref, to, seen)
		}
	})
	return found
}
