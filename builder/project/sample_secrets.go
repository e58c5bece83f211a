package project

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/secrets"
)

// madeUp stands for a sample's secret. The secret rule knows it for a stand-in.
const madeUp = "redacted"

// SecretsInSample names the values of the file Params that a new pack gets made-up ones for.
// It is for promptscope's own packages.
func (p *Project) SecretsInSample() []string {
	if p.Params == "" {
		return nil
	}
	sample, _ := parseFile(p, p.Params, value.Parse) // reading it for the pack tells of a fault
	_, replaced := withoutSecrets(sample)
	return replaced
}

// withoutSecrets returns a sample that can be committed, and the paths of what it has replaced.
func withoutSecrets(sample value.Value) (value.Value, []string) {
	var first redactor
	first.value(sample, "", nil)
	second := redactor{known: first.known} // a password may stand under another key too
	return second.value(sample, "", nil), second.replaced
}

type redactor struct{ known, replaced []string }

// value takes the names that v goes by, its own first.
func (r *redactor) value(v value.Value, path string, names []string) value.Value {
	if v.Scalar() {
		clean := r.scalar(v, names)
		if clean.Text != v.Text {
			r.replaced = append(r.replaced, path)
		}
		return clean
	}
	v = value.Value{Kind: v.Kind, At: v.At, Items: slices.Clone(v.Items), Fields: slices.Clone(v.Fields)}
	for i, item := range v.Items {
		v.Items[i] = r.value(item, path+"["+strconv.Itoa(i)+"]", names)
	}
	for i, field := range v.Fields {
		key, name := r.text(field.Key), field.Key
		if key != field.Key {
			key += "-" + strconv.Itoa(i+1)
			r.replaced = append(r.replaced, "a key of "+cmp.Or(path, "the sample"))
		}
		if name == "value" { // as in {name: DB_PASSWORD, value: …}
			name = cmp.Or(v.Get("name").Text, v.Get("key").Text)
		}
		v.Fields[i].Key = key
		v.Fields[i].Value = r.value(field.Value, strings.TrimPrefix(path+"."+key, "."), append([]string{name}, names...))
	}
	return v
}

func (r *redactor) scalar(v value.Value, names []string) value.Value {
	const long = 8
	isNamed := len(names) > 0 && secrets.Named(names[0], v.Text)
	// A map such as "credentials" has settings too, which are mostly words.
	isInside := len(names) > 1 && secrets.Named(names[1], v.Text) && secrets.Named("token", v.Text)
	switch {
	case v.Kind == value.Bool, v.Kind == value.Number && (!isNamed || strings.HasSuffix(names[0], "s")): // a count, as in freeTokens
		return v
	case v.Kind == value.Number:
		return value.NewInt(1234, v.At)
	case !isNamed && !isInside:
		return value.NewString(r.text(v.Text), v.At)
	case len(v.Text) >= long:
		r.known = append(r.known, v.Text)
	}
	return value.NewString(madeUp, v.At)
}

func (r *redactor) text(s string) string {
	return strings.Join(secrets.Split(s, r.known...), madeUp)
}
