package pack

import (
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
	return completedByHost(all), nil
}

// resolve layers a param: its sample or given value, the toggles from top to
// bottom, a fixed value, its default, and last its growth to full size.
func (s Scope) resolve(param *Param, v Variant) (value.Value, error) {
	base, missingAt := s.Pack.samples, param.At
	if s.Given != nil {
		base, missingAt = s.Given.values, s.Given.values.At
	}
	resolved, grow := base.Get(param.Name), false
	for _, i := range param.Toggles {
		toggle := &s.Pack.Toggles[i]
		if toggle.Automatic() {
			grow = v[toggle.Name] == longestOption
		} else if patch, ok := toggle.patches[v[toggle.Name]].Lookup(param.Name); ok {
			resolved = resolved.Patch(patch.Value)
		}
	}
	if fixed, ok := s.Pack.fixed.Lookup(param.Name); ok {
		resolved = fixed.Value
	}
	if param.fallback.Kind != value.Null && isBlank(resolved) {
		resolved = param.fallback
	}
	if missing := param.firstMissing(resolved, param.Name); missing != "" {
		return resolved, s.missing(missing, missingAt, v)
	}
	if grow {
		resolved = param.grow(resolved, s.Pack.wideFiller)
	}
	return resolved, nil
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
