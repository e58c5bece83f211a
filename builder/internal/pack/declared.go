package pack

import (
	"maps"
	"slices"
	"strings"
)

// This file tells a review what a pack declares, so that it can hold one version against another.

// A Bound is what a pack says of a param, or of a field of one.
type Bound struct {
	// Path is the param's name, and those of the fields, joined by dots.
	Path               string
	MaxChars, MaxItems int
	OneOf              []string
	Untrusted          bool
}

// Bounds lists every param and field.
func (p *Pack) Bounds() []Bound { return boundsOf("", p.Params) }

func boundsOf(prefix string, params []Param) (all []Bound) {
	for _, param := range params {
		path := prefix + param.Name
		all = append(all, Bound{path, param.maxChars, param.maxItems, param.oneOf, param.quoted})
		all = append(all, boundsOf(path+".", param.fields)...)
	}
	return all
}

// Effect is the values that an option gives, without the names of their params, so that it outlasts a rename.
func (t *Toggle) Effect(option string) string {
	var values []string
	for _, field := range t.patches[option].Fields {
		for range strings.Count(t.Name, ".") { // a toggle such as user.vip is named for a field
			if len(field.Fields) == 1 {
				field = field.Fields[0]
			}
		}
		values = append(values, string(field.AppendJSON(nil)))
	}
	for _, name := range slices.Sorted(maps.Keys(t.env[option])) {
		if set := t.env[option][name]; set != nil {
			values = append(values, name+"="+*set)
		}
	}
	return strings.Join(values, "\n")
}

// When returns the options under which a section has text, and the params that it needs besides.
func (s *SectionSpec) When() (options Condition, needs []string) { return s.when, s.needs }
