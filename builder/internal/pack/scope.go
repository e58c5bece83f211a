package pack

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Scope renders a pack. Its methods take a variant that is already filled in.
type Scope struct {
	Pack *Pack
	// Given, if set, are the only values: there are no samples.
	Given *Params
}

// Values returns the params of a variant as a Program gets them: checked, but
// raw and uncleaned.
func (s Scope) Values(v Variant) (*Params, error) {
	for toggle, option := range v {
		if _, chosen, err := s.Pack.Option(toggle, option); err != nil {
			return nil, err
		} else if t := s.Pack.Toggle(toggle); t.Name != toggle || chosen != option {
			return nil, fmt.Errorf("write %s=%s as %s=%s, which Pack.Option returns", toggle, option, t.Name, chosen)
		}
	}
	all := value.Value{Kind: value.Object}
	for i := range s.Pack.Params {
		param := &s.Pack.Params[i]
		resolved, err := s.resolve(param, v)
		if err != nil {
			return nil, err
		}
		if resolved.Kind != value.Null {
			all.Fields = append(all.Fields, value.Field{Key: param.Name, Value: resolved})
		}
	}
	params := completedByHost(all)
	params.env = s.Pack.env(v)
	return params, nil
}

// resolve layers a param: its sample or given value, its choices, the toggles from
// top to bottom, a fixed value, its default, and last its growth to full size.
func (s Scope) resolve(param *Param, v Variant) (value.Value, error) {
	base, missingAt := s.Pack.samples, param.At
	if s.Given != nil {
		base, missingAt = s.Given.values, s.Given.values.At
	}
	resolved, grow, chosen := base.Get(param.Name), false, s.Pack.nodes[param.Name]
	if chosen != nil {
		resolved = s.Pack.choose(chosen, resolved, v, ends{true, true}, func(_ *Param, small value.Value) value.Value { return small })
	}
	for _, i := range param.Toggles {
		toggle := &s.Pack.Toggles[i]
		if toggle.Automatic() {
			grow = v[toggle.Name] == longestOption && !s.Pack.probed[param.Name]
		} else if patch, ok := toggle.patches[v[toggle.Name]].Lookup(param.Name); ok {
			resolved = resolved.Patch(patch.Value)
		}
	}
	if fixed, ok := s.Pack.fixed.Lookup(param.Name); ok {
		resolved, chosen = fixed.Value, nil
	}
	if param.fallback.Kind != value.Null && isBlank(resolved) {
		// A value that is left out on purpose gives the default as it is written.
		resolved, chosen, grow = param.fallback, nil, grow && v[choicePrefix+param.Name] != absentOption
	}
	if missing := param.firstMissing(resolved, param.Name); missing != "" {
		return resolved, s.missing(missing, missingAt, v)
	}
	if !grow {
		return resolved, nil
	}
	fill := filling{wide: s.Pack.wideFiller || v[fillerChoice] == wideOption, costly: costlyChars[v[fillerChoice]]}
	resolved = param.grow(resolved, fill)
	if chosen != nil { // again, for a longest or filler may have replaced what was chosen
		resolved = s.Pack.choose(chosen, resolved, v, ends{true, true}, func(p *Param, small value.Value) value.Value { return p.grow(small, fill) })
	}
	return resolved, nil
}

// Grown names the params that values=longest has made longer in a variant.
func (s Scope) Grown(v Variant) (names []string) {
	if !s.Pack.Grows() || v[valuesToggle] != longestOption {
		return nil
	}
	typed := v.With(valuesToggle, sampleOption)
	for i := range s.Pack.Params {
		param := &s.Pack.Params[i]
		small, _ := s.resolve(param, typed) // a variant that cannot be built has no size to explain
		large, _ := s.resolve(param, v)
		if !bytes.Equal(small.AppendJSON(nil), large.AppendJSON(nil)) {
			names = append(names, param.Name)
		}
	}
	return names
}

func (s Scope) missing(name string, at text.Place, v Variant) error {
	if s.Given != nil {
		return at.Errorf("%s is required", name)
	}
	return at.Errorf("%s is required, but no sample or toggle gives it a value (variant: %s)", name, s.Pack.Describe(v))
}

// Secrets returns every value of a secret param that the source knows of, so
// that a report can mask them.
func (s Scope) Secrets() []string {
	layers := []value.Value{s.Pack.samples, s.Pack.fixed}
	if s.Given != nil {
		layers = append(layers, s.Given.values)
	}
	for _, toggle := range s.Pack.Toggles {
		for _, option := range toggle.Options {
			layers = append(layers, toggle.patches[option])
		}
	}
	var secrets []string
	for _, param := range s.Pack.Params {
		if !param.Secret {
			continue
		}
		for _, layer := range append(layers, value.Value{}.With(param.Name, param.fallback)) {
			if secret := strings.TrimSpace(layer.Get(param.Name).Text); secret != "" {
				secrets = append(secrets, secret)
			}
		}
	}
	return secrets
}

// FreeText returns the values that are worth looking for in a program's output,
// each with a span that names its param.
func (s Scope) FreeText(params *Params) []text.Traced {
	var found []text.Traced
	for i := range s.Pack.Params {
		param := &s.Pack.Params[i]
		if !param.freeText && !param.PerMessage && !param.Untrusted {
			continue
		}
		params.values.Get(param.Name).MapScalars(func(v value.Value) value.Value {
			if v.Kind != value.Bool && len(v.Text) >= 3 {
				found = append(found, text.Traced{Text: v.Text, Spans: []text.Span{{End: len(v.Text), Param: param.Name}}})
			}
			return v
		})
	}
	return found
}

// Check reports whether a param has the values that it requires.
func (s Scope) Check(param *Param, v Variant) error {
	_, err := s.resolve(param, v)
	return err
}
