package pack

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/environ"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Params are values for a pack's params.
type Params struct {
	values value.Value
	env    environ.Changes
}

// ParseParams reads values from JSON or YAML, and checks them against the pack.
func (p *Pack) ParseParams(file *text.File) (*Params, error) {
	given, err := value.Parse(file)
	if err != nil {
		return nil, err
	}
	if given.Kind == value.Null {
		return nil, given.At.Errorf("the params file is empty")
	}
	var r value.Reader
	return &Params{values: p.conform(&r, given, "params").Indexed()}, r.Err
}

// TakesAnyParams reports whether the pack is plain, once WithParamsOf has declared its params.
func (p *Pack) TakesAnyParams() bool { return p.takesAny }

// WithParamsOf returns a copy of a pack without params that declares those of a file, of any type.
func (p *Pack) WithParamsOf(file *text.File) (*Pack, error) {
	given, err := value.Parse(file)
	next := *p
	next.paramIndex, next.takesAny = map[string]int{}, true
	for i, field := range given.Fields {
		next.paramIndex[field.Key] = i
		next.Params = append(slices.Clip(next.Params), Param{Name: field.Key, At: field.KeyAt, untyped: true, freeText: true})
	}
	return &next, err
}

// NewParams takes values from anything that encoding/json writes as an object,
// such as a struct or a map, and checks them against the pack.
func (p *Pack) NewParams(values any) (*Params, error) {
	encoded, err := json.Marshal(values)
	if err != nil {
		return nil, err
	}
	params, err := p.ParseParams(&text.File{Name: "<params>", Text: string(encoded)})
	if fault, ok := errors.AsType[*text.Error](err); ok {
		fault.At = text.Place{} // nobody wrote this JSON
	}
	if err != nil {
		return nil, err
	}
	params.values.At = text.Place{}
	return params, nil
}

// MarshalJSON writes the values in the order of their declaration or file.
func (p *Params) MarshalJSON() ([]byte, error) { return p.values.AppendJSON(nil), nil }

// Lines returns a text param as one line, and a list of texts as a line each.
func (p *Params) Lines(name string) []string {
	v := p.values.Get(name)
	if v.Scalar() {
		return []string{v.Text}
	}
	lines := make([]string, len(v.Items))
	for i, item := range v.Items {
		lines[i] = item.Text
	}
	return lines
}

// WithValue returns a copy of the pack in which a param has a fixed value,
// whatever the toggles say. A list takes a line for each item; no text removes
// the value.
func (p *Pack) WithValue(name string, lines ...string) (*Pack, error) {
	param := p.Param(name)
	if param == nil {
		return nil, errors.New(text.Unknown("param", name, p.paramNames()))
	}
	if !param.Plain() {
		return nil, fmt.Errorf("%s has fields of its own; give it in a params file", name)
	}
	given := value.NewString(strings.Join(lines, "\n"), text.Place{})
	if param.List() {
		given = value.Value{Kind: value.List}
		for _, line := range lines {
			given.Items = append(given.Items, value.NewString(line, text.Place{}))
		}
	}
	if isBlank(given) {
		given = value.Value{}
	}
	var r value.Reader
	given = param.conform(&r, given, name)
	if param.Required && isBlank(given) {
		r.Fail(text.Place{}, "%s is required", name)
	}
	return p.withFixed(name, given), r.Err
}

func (p *Pack) withFixed(name string, v value.Value) *Pack {
	next := *p
	next.fixed = value.Value{Fields: slices.DeleteFunc(slices.Clone(p.fixed.Fields), func(f value.Field) bool { return f.Key == name })}
	next.fixed.Fields = append(next.fixed.Fields, value.Field{Key: name, Value: v})
	return &next
}

// Param returns the declaration of a param, or nil.
func (p *Pack) Param(name string) *Param {
	if i, ok := p.paramIndex[name]; ok {
		return &p.Params[i]
	}
	return nil
}

func (p *Pack) paramNames() []string { return namesOf(p.Params) }

// conform checks an object of values, or a toggle's patch, against the params.
func (p *Pack) conform(r *value.Reader, given value.Value, what string) value.Value {
	given.Fields = slices.Clone(r.Fields(given, what))
	for i, field := range given.Fields {
		if param := p.Param(field.Key); param != nil {
			given.Fields[i].Value = param.conform(r, field.Value, field.Key)
		} else {
			r.Fail(field.KeyAt, "%s", text.Unknown("param", field.Key, p.paramNames()))
		}
	}
	return given
}
