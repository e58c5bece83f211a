package explore

import (
	"maps"
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/environ"
	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/secrets"
)

// Each environment takes a process of its own, so these are few.
const mostVariables, mostValues, mostEnvironments = 12, 8, 64

func (d *dial) isVariable() bool {
	return d.parent != nil && d.parent.key == environ.Key && d.parent.parent == nil
}

// envIn returns the variables of a setting. Each that has a dial is pinned, so that the user's shell has no say.
func (e *explorer) envIn(s setting) environ.Changes {
	env := environ.Changes{}
	maps.Copy(env, e.Env)
	for _, d := range e.environment.kids {
		env[d.key] = nil
		if v := d.valueIn(s); v.Kind != value.Null {
			env[d.key] = &v.Text
		}
	}
	return env
}

// admits reports whether there is room for an environment, and notes it.
func (e *explorer) admits(env environ.Changes) bool {
	if len(e.environments) < mostEnvironments {
		e.environments[env.String()] = true
	}
	return e.environments[env.String()]
}

// addVariables makes a dial of each variable that decides a passage. It also takes
// those of the passages that are reached, since that may be the shell's doing.
func (e *explorer) addVariables() {
	e.clues = e.Runner.Sources().Clues(e.clues)
	worthy := slices.DeleteFunc(slices.Clone(e.all), func(p *find.Passage) bool { return !p.Worthy() })
	for _, variable := range e.clues.Variables(worthy) {
		isAllowed := environ.Refusal(variable.Name) == "" && !secrets.IsName(variable.Name)
		if isAllowed && !e.triedVariables[variable.Name] && len(e.triedVariables) < mostVariables {
			e.triedVariables[variable.Name] = true
			e.addVariable(variable)
		}
	}
}

// addVariable starts a variable unset, or else at the first value that the builder works with.
// If there is none, it is left to the shell.
func (e *explorer) addVariable(variable find.Variable) {
	d := &dial{parent: e.environment, key: variable.Name, typed: true}
	if own := e.Env[d.key]; own != nil {
		d.add(str(*own))
	}
	d.add(value.Value{})
	for _, constant := range variable.Values[:min(len(variable.Values), mostValues)] {
		d.add(d.text(constant))
	}
	if len(variable.Values) == 0 && !e.clue(d.key).Printed {
		d.add(d.text("1"))
	} else {
		d.add(d.text(example)) // for whatever is none of them
	}
	e.register(d)
	for len(d.options) > 1 && !e.clean(e.run(nil)) {
		d.options = d.options[1:]
	}
	if len(d.options) < 2 {
		e.dials, d.parent.kids = e.dials[:d.id], d.parent.kids[:len(d.parent.kids)-1]
	}
}

// keepVariables gives a toggle to each variable whose default shows a passage that another value hides.
// Without it, the shell could hide that passage from lint.
func (e *explorer) keepVariables(k kept) {
	for _, d := range e.environment.kids {
		for option := 1; option < len(d.options) && k[d] == nil; option++ {
			for _, s := range e.cases {
				other := e.outcomes[e.keyOf(s.with(d, option))]
				if other != nil && e.clean(other) && missing(e.run(s).shown, other.shown) > 0 {
					k[d] = []int{option}
				}
			}
		}
	}
}

// variableToggle sets the variable in every option, the default too.
func (k kept) variableToggle(d *dial, taken map[string]bool) Toggle {
	t, names := Toggle{Name: unique(d.key, taken), Path: []string{environ.Key, d.key}}, map[string]bool{}
	for _, i := range append([]int{d.first}, k[d]...) {
		v, name := d.options[i].value, d.optionName(i)
		if v.Kind == value.Null {
			name = "unset"
		} else if v.Text == "1" {
			name = "set"
		}
		patch := object(environ.Key, object(d.key, v))
		t.Options = append(t.Options, Option{unique(name, names), string(patch.AppendJSON(nil))})
	}
	return t
}
