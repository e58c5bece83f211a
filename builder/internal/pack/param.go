package pack

import (
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // a bare container has no zone files

	"github.com/remoteclaw/promptscope/builder/internal/template"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Param declares a value that templates may use.
type Param struct {
	Name     string
	At       text.Place
	Required bool
	// Untrusted text is typed by a stranger. It is also set if a field's is.
	Untrusted bool
	// NamesTools means that it lists the tools that a variant has.
	NamesTools bool
	// Secret text is only ever the key of a hash.
	Secret bool
	// PerMessage means that the value differs from one message to the next.
	PerMessage bool
	// Loaded means that the value comes from the pack's Inputs, within their limits.
	Loaded bool
	// Toggles are the indexes in Pack.Toggles of those that can change it.
	Toggles []int

	kind value.Kind
	// untyped values go to a builder as they are.
	untyped  bool
	verbatim bool
	quoted   bool
	timezone bool
	oneOf    []string
	// options are oneOf with their places.
	options []value.Value
	// fields are those of an object, or of each item of a list.
	fields             []Param
	maxChars, maxItems int
	longest, fallback  value.Value
	// freeText is false where the pack itself lists every value: its toggles do.
	freeText bool
}

// List reports whether the param is a list.
func (p *Param) List() bool { return p.kind == value.List }

// Plain reports whether a value can be typed as lines of text: it has no fields.
func (p *Param) Plain() bool { return p.kind != value.Object && p.fields == nil && !p.untyped }

// Unbounded reports whether the param takes free text of no declared size.
func (p *Param) Unbounded() bool { return p.freeText && !p.sized() }

func (p *Param) sized() bool {
	switch {
	case p.longest.Kind != value.Null, p.kind == value.Bool:
		return true
	case p.kind == value.List && p.maxItems == 0:
		return false
	case p.fields != nil:
		return !slices.ContainsFunc(p.fields, func(field Param) bool { return !field.sized() })
	}
	return p.maxChars > 0 || p.oneOf != nil
}

// grows reports whether values=longest can change the param.
func (p *Param) grows() bool {
	return p.maxChars > 0 || p.maxItems > 0 || p.longest.Kind != value.Null ||
		slices.ContainsFunc(p.fields, func(field Param) bool { return field.grows() })
}

func (p *Param) field(name string) *Param {
	if i := slices.IndexFunc(p.fields, func(field Param) bool { return field.Name == name }); i >= 0 {
		return &p.fields[i]
	}
	return nil
}

func namesOf(params []Param) []string {
	names := make([]string, len(params))
	for i := range params {
		names[i] = params[i].Name
	}
	return names
}

func typesOf(params []Param) map[string]template.Type {
	types := make(map[string]template.Type, len(params))
	for _, p := range params {
		t := template.Type{Kind: p.kind, Secret: p.Secret}
		if p.fields != nil {
			t.Fields = typesOf(p.fields)
		}
		types[p.Name] = t
	}
	return types
}

// conform checks a value against the declaration, and gives it the declared type.
func (p *Param) conform(r *value.Reader, v value.Value, path string) value.Value {
	switch {
	case v.Kind == value.Null, p.untyped:
	case p.kind == value.List && v.ChangesList():
		v.Fields = slices.Clone(v.Fields)
		r.Object(v, path, []string{value.AddItems, value.RemoveItems, value.EachItem})
		for i, change := range v.Fields {
			if change.Key == value.EachItem {
				v.Fields[i].Value = p.conformObject(r, change.Value, path)
			} else {
				v.Fields[i].Value = p.conform(r, change.Value, path)
			}
		}
	case p.kind == value.List:
		v.Items = slices.DeleteFunc(slices.Clone(r.Items(v, path)), func(item value.Value) bool { return item.Kind == value.Null })
		for i, item := range v.Items {
			if p.fields != nil {
				v.Items[i] = p.conformObject(r, item, path)
			} else if item.Scalar() || p.maxChars > 0 || p.verbatim {
				v.Items[i] = p.conformText(r, item, "an item of "+path)
			}
		}
	case p.kind == value.Object:
		return p.conformObject(r, v, path)
	case p.kind == value.Bool:
		return value.NewBool(r.Bool(v, path), v.At)
	case p.kind == value.Number:
		if _, ok := v.Float(); !ok {
			r.Mismatch(v, path, "a number")
		}
		v.Kind = value.Number
	default:
		return p.conformText(r, v, path)
	}
	return v
}

func (p *Param) conformObject(r *value.Reader, v value.Value, path string) value.Value {
	v.Fields = slices.Clone(r.Fields(v, path))
	if p.fields == nil {
		return v
	}
	r.Object(v, path, namesOf(p.fields))
	for i, given := range v.Fields {
		if field := p.field(given.Key); field != nil {
			v.Fields[i].Value = field.conform(r, given.Value, path+"."+given.Key)
		}
	}
	return v
}

func (p *Param) conformText(r *value.Reader, v value.Value, path string) value.Value {
	s := strings.TrimSpace(r.String(v, path))
	switch {
	case s == "":
	case p.oneOf != nil:
		return value.NewString(r.Choice(v, path, p.oneOf), v.At)
	case p.timezone:
		// "Local" is Go's name for this machine's zone.
		if _, err := time.LoadLocation(s); err != nil || s == "Local" {
			r.Fail(v.At, "%s: unknown timezone %q; use an IANA name such as Asia/Tokyo", path, text.Head(s, 80, text.Chars))
		}
	}
	v.Kind = value.String
	return v
}

// firstMissing returns the path of a required value that v lacks, if any.
func (p *Param) firstMissing(v value.Value, path string) string {
	if v.Kind != value.Object && isBlank(v) {
		if p.Required {
			return path
		}
		return ""
	}
	objects := v.Items
	if v.Kind == value.Object {
		objects = []value.Value{v}
	}
	for _, object := range objects {
		for i := range p.fields {
			field := &p.fields[i]
			if missing := field.firstMissing(object.Get(field.Name), path+"."+field.Name); missing != "" {
				return missing
			}
		}
	}
	return ""
}
