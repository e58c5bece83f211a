package pack

import (
	"cmp"
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/value"
)

// Probe returns the pack with probe in place of all the untrusted text of some
// params: in every field, and in every item of a list. In a trusted param it replaces the text that is there.
func (s Scope) Probe(v Variant, params []*Param, probe string) (*Pack, error) {
	next, probed := *s.Pack, map[string]bool{}
	next.fixed = value.Value{Kind: value.Object}
	for _, param := range params {
		current, err := s.resolve(param, v)
		if err != nil {
			return nil, err
		}
		replace := param.probed
		if !param.Untrusted {
			replace = param.overwritten
		}
		next.fixed.Fields = append(next.fixed.Fields, value.Field{Key: param.Name, Value: replace(current, value.NewString(probe, param.At))})
		probed[param.Name] = true
	}
	for _, field := range s.Pack.fixed.Fields {
		if !probed[field.Key] {
			next.fixed.Fields = append(next.fixed.Fields, field)
		}
	}
	next.fixed, next.probed = next.fixed.Indexed(), probed
	return &next, nil
}

// TakesAnyText reports whether a param may hold text that the pack does not list.
func (p *Param) TakesAnyText() bool {
	return (p.freeText || p.Untrusted) && !p.Secret && !p.Loaded && p.allowsAnyText()
}

func (p *Param) allowsAnyText() bool {
	return p.oneOf == nil && !p.timezone && p.kind != value.Bool && p.kind != value.Number
}

func (p *Param) overwritten(v, probe value.Value) value.Value {
	if !p.allowsAnyText() {
		return v
	}
	if v.Kind == value.String {
		return probe
	}
	v.Items, v.Fields = slices.Clone(v.Items), slices.Clone(v.Fields)
	for i, item := range v.Items {
		v.Items[i] = p.overwritten(item, probe)
	}
	for i, given := range v.Fields {
		v.Fields[i].Value = cmp.Or(p.field(given.Key), p.undeclaredField(given.Key)).overwritten(given.Value, probe)
	}
	return v
}

func (p *Param) takesStrangersText() bool {
	return p.quoted && p.allowsAnyText()
}

func (p *Param) probed(v, probe value.Value) value.Value {
	switch {
	case !p.Untrusted || p.fields == nil && !p.takesStrangersText():
		return v
	case p.kind == value.List:
		item, items := *p, slices.Clone(v.Items)
		// Code may treat the first item, or the last, unlike the others.
		for len(items) < min(3, cmp.Or(p.maxItems, 3)) {
			items = append(items, append(items, value.Value{})[0])
		}
		for i := range items {
			item.kind = cmp.Or(items[i].Kind, value.String)
			items[i] = item.probed(items[i], probe)
		}
		return value.Value{Kind: value.List, Items: items}
	case p.fields != nil:
		for i := range p.fields {
			field := &p.fields[i]
			given := field.probed(v.Get(field.Name), probe)
			if given.Kind == value.Null && field.Required {
				given = (&node{declared: field}).invented()
			}
			v = v.With(field.Name, given)
		}
		return v
	case p.kind == value.String:
		return probe
	}
	return v.MapScalars(func(value.Value) value.Value { return probe })
}
