package request

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

var (
	plainProperty = text.LazyRegexp(`^[\w.-]{1,64}$`)
	looksAround   = text.LazyRegexp(`(?:^|[^\\])(?:\\\\)*\(\?<?[=!]`)
)

func (c *check) root(schema value.Field) {
	isOther := slices.ContainsFunc([]string{"array", "string", "number", "integer", "boolean", "null"},
		func(name string) bool { return isType(schema.Value, name) })
	switch union := slices.IndexFunc(c.notAtRoot, func(key string) bool { return hasAny(schema.Value, key) }); {
	case union >= 0:
		key := c.notAtRoot[union]
		c.refuse(rootUnion, schema.Get(key).At, schema.Key+"."+key, "a schema's root cannot have "+key,
			`make it "type": "object", and put the alternatives in its properties`)
	case !isType(schema.Value, "object") && (isOther || c.isTold && hasAny(schema.Value, "properties")):
		c.refuse(rootType, schema.At, schema.Key, "a schema's root must be an object", `give it "type": "object"`)
	}
	for _, property := range schema.Get("properties").Fields {
		if !plainProperty().MatchString(property.Key) {
			c.refuse(propertyName, property.KeyAt, schema.Key+".properties."+property.Key,
				"a property's name is not allowed", "use at most 64 letters, digits and _ . -")
		}
	}
	c.refs(schema)
	c.properties, c.options = 0, 0
	walk(schema.Value, schema.Key, 1, func(s value.Value, path string, level int) {
		c.schema(s, path, schema.Key)
		if c.tool.provider == gemini && schema.Key == "parameters" {
			c.geminiSchema(s, path)
		}
		if c.tool.isStrict() {
			c.strictSchema(s, schema.Value, path)
			c.strictSize(s, path, level)
		}
	})
}

// refs passes over a schema with an inner $id, which changes what its pointers start from.
func (c *check) refs(schema value.Field) {
	found, hasInnerID := len(c.found), false
	walk(schema.Value, schema.Key, 1, func(s value.Value, path string, _ int) {
		hasInnerID = hasInnerID || path != schema.Key && hasAny(s, "$id")
		if ref := s.Get("$ref"); strings.HasPrefix(ref.Text, "#/") && pointedAt(schema.Value, ref.Text).Kind == value.Null {
			c.refuse(danglingRef, ref.At, path+".$ref", "a $ref points at nothing", "define it in this schema, or inline it")
		}
	})
	if hasInnerID {
		c.found = c.found[:found]
	}
}

func (c *check) schema(s value.Value, path, under string) {
	if isType(s, "array") && !hasAny(s, "items") && plainKey(under) != "parametersjsonschema" {
		fault := noItems
		if c.tool.isStrict() {
			fault = strictNoItems
		}
		c.refuse(fault, s.At, path, "an array has no items", `add "items", as in {"type": "string"}`)
	}
	if pattern := s.Get("pattern"); looksAround().MatchString(pattern.Text) {
		c.refuse(lookaround, pattern.At, path+".pattern", "a pattern has lookaround", "say it in the description")
	}
}

// geminiSchema is for Gemini's own kind of schema, which is not JSON Schema.
func (c *check) geminiSchema(s value.Value, path string) {
	const orJSONSchema = ", or send the schema as parametersJsonSchema"
	for _, key := range []string{"additionalProperties", "$schema", "const"} {
		// Google's SDK takes a config, and rewrites the schemas in it.
		if field, ok := s.Lookup(key); ok && !hasAny(c.request.body, "config") {
			c.refuse(foreignKeyword, field.KeyAt, path+"."+key, "parameters cannot have this keyword", "remove it"+orJSONSchema)
		}
	}
	properties := s.Get("properties").Indexed()
	for i, name := range s.Get("required").Items {
		if _, ok := properties.Lookup(name.Text); !ok {
			c.refuse(unknownRequired, name.At, fmt.Sprintf("%s.required[%d]", path, i),
				"a required name is not among the properties", "add the property, or remove the name")
		}
	}
	enum, _ := s.Lookup("enum")
	if slices.ContainsFunc(enum.Items, func(v value.Value) bool { return v.Kind == value.Number }) {
		c.refuse(numberInEnum, enum.KeyAt, path+".enum", "an enum has a number", "write its values as strings"+orJSONSchema)
	}
}

var notInStrict = map[string]faults{
	"oneOf": strictKeyword, "not": strictKeyword, "maxItems": strictKeyword,
	"minimum": strictBounds, "maximum": strictBounds, "multipleOf": strictBounds,
	"exclusiveMinimum": strictBounds, "exclusiveMaximum": strictBounds,
}

func (c *check) strictSchema(s, root value.Value, path string) {
	if open, isBool := s.Get("additionalProperties").Boolean(); isType(s, "object") && (open || !isBool) {
		c.refuse(strictOpen, s.At, path, "an object of a strict tool is open", `add "additionalProperties": false`)
	}
	required := map[string]bool{}
	for _, name := range s.Get("required").Items {
		required[name.Text] = true
	}
	for _, property := range s.Get("properties").Fields {
		if required[property.Key] {
			continue
		}
		inner := path + ".properties." + property.Key
		c.refuse(strictOptional, property.KeyAt, inner, "a property of a strict tool is not required",
			`list it in "required", and let its type be null too`)
		if passes(&c.optional, 1, c.strict.mostOptional) {
			c.refuse(manyOptional, property.KeyAt, inner, "the strict tools have too many optional parameters",
				fmt.Sprintf("require all but %d of them", c.strict.mostOptional))
		}
	}
	for _, field := range s.Fields {
		if fault, ok := notInStrict[field.Key]; ok {
			c.refuse(fault, field.KeyAt, path+"."+field.Key, "a strict tool cannot have "+field.Key, "say it in the description")
		}
	}
	matters := (c.certain|c.likely)&strictRecursion != 0
	if ref := s.Get("$ref"); matters && ref.Scalar() && leadsTo(root, ref.Text, ref.Text, map[string]bool{}) {
		c.refuse(strictRecursion, ref.At, path+".$ref", "a strict tool's schema is recursive", "unroll it, or remove strict")
	}
}

func (c *check) strictSize(s value.Value, path string, level int) {
	most := c.strict
	if passes(&c.properties, len(s.Get("properties").Fields), most.mostProperties) ||
		passes(&c.options, len(s.Get("enum").Items), most.mostOptions) ||
		level == most.mostLevels+1 && isType(s, "object") {
		c.refuse(strictSize, s.At, path, "a strict tool's schema is too large", fmt.Sprintf(
			"keep to %d properties, %d levels and %d enum values", most.mostProperties, most.mostLevels, most.mostOptions))
	}
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// pointedAt returns what a $ref such as #/$defs/Address names.
func pointedAt(root value.Value, ref string) value.Value {
	if plain, err := url.PathUnescape(ref); err == nil {
		ref = plain
	}
	for _, key := range strings.Split(strings.TrimSuffix(ref, "/"), "/")[1:] {
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(root.Items) {
			root = root.Items[i]
		} else {
			root = root.Get(pointerEscapes.Replace(key))
		}
	}
	return root
}

func isType(schema value.Value, name string) bool {
	return slices.ContainsFunc(append(slices.Clip(schema.Get("type").Items), schema.Get("type")), func(v value.Value) bool { return strings.EqualFold(v.Text, name) })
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

// leadsTo reports whether the schema that one $ref names holds another, however many steps away.
func leadsTo(root value.Value, from, to string, seen map[string]bool) (found bool) {
	seen[from] = true
	walk(pointedAt(root, from), "", 0, func(s value.Value, _ string, _ int) {
		if ref := s.Get("$ref").Text; ref != "" && !found {
			found = ref == to || !seen[ref] && leadsTo(root, ref, to, seen)
		}
	})
	return found
}
