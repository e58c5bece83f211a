package builder

import "github.com/remoteclaw/promptscope/builder/internal/value"

// Probe returns the source pinned to a variant, with probe in place of all the
// untrusted text of one param. It shows what a stranger could do.
func (s Source) Probe(v Variant, param *Param, probe string) (Source, error) {
	s.Set = s.fill(v)
	if toggle := s.Pack.Toggle(valuesToggle); toggle != nil && toggle.Automatic() {
		s.Set[valuesToggle] = sampleOption // filler would bury the probe
	}
	current, err := s.resolve(param, s.Set)
	s.Pack = s.Pack.withFixed(param.Name, param.probed(current, value.NewString(probe, param.At)))
	return s, err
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
