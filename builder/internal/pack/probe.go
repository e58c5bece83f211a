package pack

import "github.com/remoteclaw/promptscope/builder/internal/value"

// Probe returns the pack with probe in place of all the untrusted text of one
// param. It turns off filler in v, which would bury the probe.
func (s Scope) Probe(v Variant, param *Param, probe string) (*Pack, error) {
	if toggle := s.Pack.Toggle(valuesToggle); toggle != nil && toggle.Automatic() {
		v[valuesToggle] = sampleOption
	}
	current, err := s.resolve(param, v)
	return s.Pack.withFixed(param.Name, param.probed(current, value.NewString(probe, param.At))), err
}

func (p *Param) probed(v, probe value.Value) value.Value {
	switch {
	case !p.Untrusted || p.oneOf != nil || p.timezone || p.kind == value.Bool || p.kind == value.Number:
		return v
	case p.kind == value.List && len(v.Items) == 0 && p.fields == nil:
		return value.Value{Kind: value.List, Items: []value.Value{probe}}
	case p.kind == value.List && len(v.Items) > 0:
		item := *p
		item.kind = v.Items[0].Kind
		return value.Value{Kind: value.List, Items: []value.Value{item.probed(v.Items[0], probe)}}
	case p.fields != nil && v.Kind == value.Object:
		for i := range p.fields {
			v = v.With(p.fields[i].Name, p.fields[i].probed(v.Get(p.fields[i].Name), probe))
		}
		return v
	case p.kind == value.String:
		return probe
	}
	return v.MapScalars(func(value.Value) value.Value { return probe })
}
