package pack

import (
	"maps"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/environ"
	"github.com/remoteclaw/promptscope/builder/internal/value"
)

// takeEnv gives a toggle the variables of one of its options, and returns the rest, which is a patch of the params.
func (l *loader) takeEnv(toggle *Toggle, option value.Field) value.Value {
	variables, found := option.Lookup(environ.Key)
	if !found {
		return option.Value
	}
	changes := environ.Changes{}
	for _, variable := range l.Fields(variables.Value, environ.Key) {
		switch why := environ.Refusal(variable.Key); {
		case why != "":
			l.Fail(variable.KeyAt, "%s cannot have %q: %s", environ.Key, variable.Key, why)
		case variable.Kind == value.Null:
			changes[variable.Key] = nil
		case !variable.Scalar() || strings.ContainsRune(variable.Text, 0):
			l.Fail(variable.At, "the variable %s must be text without a NUL, or null to unset it", variable.Key)
		default:
			changes[variable.Key] = &variable.Text
		}
	}
	if toggle.env == nil {
		toggle.env = map[string]environ.Changes{}
	}
	toggle.env[option.Key] = changes
	patch := option.Value
	patch.Fields = slices.DeleteFunc(slices.Clone(patch.Fields), func(f value.Field) bool { return f.Key == environ.Key })
	return patch
}

// SetsEnv reports whether an option has $env.
func (t *Toggle) SetsEnv() bool { return t.env != nil }

// env layers the variables of a variant's options, from top to bottom.
func (p *Pack) env(v Variant) environ.Changes {
	all := environ.Changes{}
	for i := range p.Toggles {
		if toggle := &p.Toggles[i]; toggle.SetsEnv() {
			maps.Copy(all, toggle.env[v[toggle.Name]])
		}
	}
	return all
}

// Env returns the variables that a builder's process starts with for these values. They are no params.
// It is for promptscope's own packages.
func (p *Params) Env() environ.Changes { return p.env }
