package value

import (
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A Reader takes typed fields from values and keeps the first fault, so that a
// loader reads straight down and checks once. Null gives the zero result.
type Reader struct {
	Err error
}

// Fail records a fault unless there is an earlier one.
func (r *Reader) Fail(at text.Place, format string, args ...any) {
	if r.Err == nil {
		r.Err = at.Errorf(format, args...)
	}
}

// Keep records an error unless there is an earlier one.
func (r *Reader) Keep(err error) {
	if r.Err == nil {
		r.Err = err
	}
}

// Mismatch records that a value is not what was wanted.
func (r *Reader) Mismatch(v Value, name, want string) {
	got := v.Kind.String()
	if v.Scalar() {
		got = strconv.Quote(text.Head(v.Text, 60, text.Chars))
	}
	r.Fail(v.At, "%s must be %s, not %s", name, want, got)
}

// Fields returns the entries of a map with any keys.
func (r *Reader) Fields(v Value, name string) []Field {
	if v.Kind != Object && v.Kind != Null {
		r.Mismatch(v, name, "a map of keys and values")
	}
	return v.Fields
}

// Object checks that v is a map with only the given keys.
func (r *Reader) Object(v Value, name string, keys []string) {
	for _, field := range r.Fields(v, name) {
		if !slices.Contains(keys, field.Key) {
			r.Fail(field.KeyAt, "%s: %s", name, text.Unknown("key", field.Key, keys))
		}
	}
}

// Items returns the items of a list.
func (r *Reader) Items(v Value, name string) []Value {
	if v.Kind != List && v.Kind != Null {
		r.Mismatch(v, name, "a list")
	}
	return v.Items
}

// String returns any scalar as it was typed.
func (r *Reader) String(v Value, name string) string {
	if !v.Scalar() && v.Kind != Null {
		r.Mismatch(v, name, "text")
	}
	return v.Text
}

// Required returns a text field that must be there.
func (r *Reader) Required(object Value, name, key string) string {
	s := r.String(object.Get(key), key)
	if strings.TrimSpace(s) == "" {
		r.Fail(object.At, "%s has no %s", name, key)
	}
	return s
}

// Scalars returns a list of texts; a single text is a list of one.
func (r *Reader) Scalars(v Value, name string) []Value {
	if v.Scalar() {
		return []Value{v}
	}
	for _, item := range r.Items(v, name) {
		if !item.Scalar() {
			r.Mismatch(item, "an item of "+name, "text")
		}
	}
	return v.Items
}

// Strings is Scalars without the places.
func (r *Reader) Strings(v Value, name string) []string {
	var texts []string
	for _, item := range r.Scalars(v, name) {
		texts = append(texts, item.Text)
	}
	return texts
}

// Choice returns the one of choices that v names, in any letter case.
func (r *Reader) Choice(v Value, name string, choices []string) string {
	s := strings.TrimSpace(r.String(v, name))
	if i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, s) }); i >= 0 {
		return choices[i]
	}
	if v.Kind != Null {
		r.Fail(v.At, "%s", text.Unknown(name, s, choices))
	}
	return ""
}

// Bool returns true or false.
func (r *Reader) Bool(v Value, name string) bool {
	b, ok := v.Boolean()
	if !ok && v.Kind != Null {
		r.Mismatch(v, name, "true or false")
	}
	return b
}

// Count returns a whole number from 1 to most.
func (r *Reader) Count(v Value, name string, most int) int {
	if v.Kind == Null {
		return 0
	}
	n, err := strconv.Atoi(strings.ReplaceAll(v.Text, "_", ""))
	if err != nil || n < 1 || n > most {
		r.Mismatch(v, name, "a whole number from 1 to "+strconv.Itoa(most))
		return 0
	}
	return n
}
