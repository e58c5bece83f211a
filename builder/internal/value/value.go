// Package value holds JSON and YAML data together with where each part was
// written. Scalars keep their spelling, so an id such as 007 stays as typed.
package value

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Kind is the JSON type of a Value.
type Kind uint8

// The kinds. The zero Value is null, which also stands for absent.
const (
	Null Kind = iota
	String
	Number
	Bool
	List
	Object
)

func (k Kind) String() string {
	return [...]string{"nothing", "text", "a number", "true or false", "a list", "a map"}[k]
}

// A Value is a JSON value. Values are shared, and never changed in place.
type Value struct {
	Kind Kind
	// Traced is a scalar as it was typed.
	text.Traced
	Items  []Value
	Fields []Field
	At     text.Place

	// index finds the fields of a large object.
	index map[string]int
}

// A Field is one entry of an object.
type Field struct {
	Key   string
	KeyAt text.Place
	Value
	// Label, if set, is printed in place of the key.
	Label string
	// AnyKey makes the field answer a template's index for each key that has none.
	AnyKey bool
}

// NewString returns text that was written at a place, or nowhere.
func NewString(s string, at text.Place) Value { return scalar(String, s, at) }

// NewBool returns true or false.
func NewBool(b bool, at text.Place) Value { return scalar(Bool, strconv.FormatBool(b), at) }

// NewInt returns a number.
func NewInt(n int, at text.Place) Value { return scalar(Number, strconv.Itoa(n), at) }

// FromTraced returns text that keeps its spans.
func FromTraced(t text.Traced) Value { return Value{Kind: String, Traced: t, At: t.SpanAt(0).From} }

func scalar(kind Kind, s string, at text.Place) Value {
	span := text.Span{End: len(s), From: at}
	if at.File != nil {
		rest := at.File.Text[at.Offset:]
		if rest != "" && (rest[0] == '"' || rest[0] == '\'') {
			rest = rest[1:]
		}
		span.Copied = strings.HasPrefix(rest, s)
		if span.Copied {
			span.From.Offset = len(at.File.Text) - len(rest)
		}
	}
	return Value{Kind: kind, Traced: text.Traced{Text: s, Spans: []text.Span{span}}, At: at}
}

// Scalar reports whether v is text, a number, or true or false.
func (v Value) Scalar() bool { return v.Kind == String || v.Kind == Number || v.Kind == Bool }

// Lookup returns a field of an object, and whether the key is there.
func (v Value) Lookup(key string) (Field, bool) {
	if v.index != nil && len(v.index) == len(v.Fields) {
		if i, ok := v.index[key]; ok {
			return v.Fields[i], true
		}
		return Field{}, false
	}
	for i := range v.Fields {
		if v.Fields[i].Key == key {
			return v.Fields[i], true
		}
	}
	return Field{}, false
}

// Indexed returns an object whose fields are found at once, however many it has.
func (v Value) Indexed() Value {
	const few = 16
	if len(v.Fields) > few {
		v.index = make(map[string]int, len(v.Fields))
		for i, field := range v.Fields {
			v.index[field.Key] = i
		}
	}
	return v
}

// Get returns a field of an object, or null.
func (v Value) Get(key string) Value {
	field, _ := v.Lookup(key)
	return field.Value
}

// With returns the object v with a field set, or removed if the value is null.
func (v Value) With(key string, to Value) Value {
	fields := slices.Clone(v.Fields)
	i := slices.IndexFunc(fields, func(f Field) bool { return f.Key == key })
	switch {
	case i >= 0 && to.Kind == Null:
		fields = slices.Delete(fields, i, i+1)
	case i >= 0:
		fields[i].Value = to
	case to.Kind != Null:
		fields = append(fields, Field{Key: key, KeyAt: to.At, Value: to})
	}
	return Value{Kind: Object, Fields: fields, At: v.At}
}

// The keys of a patch that changes a list, and does not replace it.
const (
	AddItems    = "$add"
	RemoveItems = "$remove"
	EachItem    = "$each"
)

// ChangesList reports whether a patch has one of those keys.
func (v Value) ChangesList() bool {
	return v.Get(AddItems).Kind == List || v.Get(RemoveItems).Kind == List || v.Get(EachItem).Kind == Object
}

func (v Value) patchList(patch Value) Value {
	has := func(items []Value, item Value) bool {
		return slices.ContainsFunc(items, func(other Value) bool {
			return other.Text == item.Text && (item.Scalar() || bytes.Equal(other.AppendJSON(nil), item.AppendJSON(nil)))
		})
	}
	list := Value{Kind: List, At: patch.At}
	for _, item := range v.Items {
		if each := patch.Get(EachItem); each.Kind == Object {
			item = item.Patch(each)
		}
		if !has(patch.Get(RemoveItems).Items, item) {
			list.Items = append(list.Items, item)
		}
	}
	for _, item := range patch.Get(AddItems).Items {
		if !has(list.Items, item) {
			list.Items = append(list.Items, item)
		}
	}
	if v.Kind == Null && list.Items == nil {
		return v
	}
	return list
}

// Patch applies a JSON merge patch (RFC 7386), which may also change a list.
func (v Value) Patch(patch Value) Value {
	if patch.Kind != Object {
		return patch
	}
	if v.Kind != Object && patch.ChangesList() {
		return v.patchList(patch)
	}
	if v.Kind != Object {
		v = Value{Kind: Object, At: patch.At}
	}
	for _, field := range patch.Fields {
		v = v.With(field.Key, v.Get(field.Key).Patch(field.Value))
	}
	return v
}

// MapScalars returns v with every scalar in it replaced.
func (v Value) MapScalars(replace func(Value) Value) Value {
	if v.Scalar() {
		return replace(v)
	}
	v.Items, v.Fields = slices.Clone(v.Items), slices.Clone(v.Fields)
	for i, item := range v.Items {
		v.Items[i] = item.MapScalars(replace)
	}
	for i, field := range v.Fields {
		v.Fields[i].Value = field.MapScalars(replace)
	}
	return v
}

// Float reads a scalar as a finite number.
func (v Value) Float() (float64, bool) {
	f, err := strconv.ParseFloat(strings.TrimSpace(v.Text), 64)
	return f, err == nil && !math.IsNaN(f) && !math.IsInf(f, 0)
}

// Is reports whether a scalar is the number n, however it is spelt.
func (v Value) Is(n float64) bool {
	f, ok := v.Float()
	return ok && f == n
}

// Boolean reads a scalar as true or false, in any of YAML's spellings.
func (v Value) Boolean() (b, ok bool) {
	switch strings.ToLower(strings.TrimSpace(v.Text)) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// Truthy follows Go templates: false, 0 and whatever is empty are false.
func (v Value) Truthy() bool {
	switch v.Kind {
	case Bool:
		b, _ := v.Boolean()
		return b
	case Number:
		f, ok := v.Float()
		return !ok || f != 0
	default:
		return v.Text != "" || len(v.Items) > 0 || len(v.Fields) > 0
	}
}

// AppendJSON writes v with its fields in order. A number that JSON cannot spell
// as typed, such as +15550100, is written as a string.
func (v Value) AppendJSON(out []byte) []byte {
	switch {
	case v.Kind == Null:
		return append(out, "null"...)
	case v.Kind == Bool:
		return strconv.AppendBool(out, v.Truthy())
	case v.Kind == Number && json.Valid([]byte(v.Text)):
		return append(out, v.Text...)
	case v.Kind == List:
		out = append(out, '[')
		for i, item := range v.Items {
			out = item.AppendJSON(appendComma(out, i))
		}
		return append(out, ']')
	case v.Kind == Object:
		out = append(out, '{')
		for i, field := range v.Fields {
			out = field.AppendJSON(append(appendString(appendComma(out, i), field.Key), ':'))
		}
		return append(out, '}')
	}
	return appendString(out, v.Text)
}

func appendComma(out []byte, i int) []byte {
	if i > 0 {
		return append(out, ',')
	}
	return out
}

func appendString(out []byte, s string) []byte {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return append(append(append(out, '"'), s...), '"')
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return append(out, strings.TrimSuffix(quoted.String(), "\n")...)
}
