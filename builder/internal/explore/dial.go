package explore

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A dial is one thing about the params that can be changed: a value, or whether a list
// has a member. Those that turn out to matter become toggles.
type dial struct {
	parent *dial
	kids   []*dial
	// key is the field of the parent, or of each of its items. A member has none.
	key, member string
	// identity is the path of a member's name, in a list of maps.
	identity []string
	// options start with the value that the sample has, which may be none.
	options []option
	// open is the option under which the kids apply.
	open int
	// first is the option that a setting has unless it says otherwise. It is not 0 for
	// a value that the sample lacks and the code cannot do without.
	first int
	shape find.Shape
	// foundIn is the setting in which the code first looked for it.
	foundIn setting
	id      int
	// typed means that its options have been made up, and unsure that no value changed the prompt then.
	typed, unsure bool
	// typedIn are the settings in which values were tried for that.
	typedIn []setting
	// copied means that the code has copied its map, so that no run tells what it looks for in there.
	copied bool
	// guessed means that no run was seen to look for it.
	guessed bool
}

type option struct {
	value value.Value
	// fatal means that it has hung or killed the worker.
	fatal bool
	// idle counts the tries in which it has changed nothing, but for being printed.
	idle int
}

// A setting has the dials that are not at their first option.
type setting map[*dial]int

// at passes over an option that the dial has lost, by getting another type or a first value.
func (s setting) at(d *dial) int {
	if i, ok := s[d]; ok && d.first <= i && i < len(d.options) {
		return i
	}
	return d.first
}

// with returns the setting with one dial turned, and those around it open.
func (s setting) with(d *dial, i int) setting {
	next := setting{}
	maps.Copy(next, s)
	for ; d.parent != nil; d, i = d.parent, d.parent.open {
		if next[d] = i; i == d.first {
			delete(next, d)
		}
	}
	return next
}

// over returns a setting with all that this one has turned.
func (s setting) over(base setting) setting {
	for _, d := range s.dials() {
		base = base.with(d, s[d])
	}
	return base
}

func (s setting) without(d *dial) setting {
	next := maps.Clone(s)
	maps.DeleteFunc(next, func(inner *dial, _ int) bool { return inner == d || d.holds(inner) && s[d] == d.open })
	return next
}

func (s setting) dials() []*dial {
	turned := slices.DeleteFunc(slices.Collect(maps.Keys(s)), func(d *dial) bool { return s.at(d) == d.first })
	slices.SortFunc(turned, func(a, b *dial) int { return a.id - b.id })
	return turned
}

func (d *dial) holds(inner *dial) bool {
	for inner != nil && inner != d {
		inner = inner.parent
	}
	return inner == d
}

// openValue is the value that the dial's kids are a part of.
func (d *dial) openValue() value.Value { return d.options[d.open].value }

// valueIn returns what a setting makes of the dial.
func (d *dial) valueIn(s setting) value.Value {
	if s.at(d) != d.open {
		return d.options[s.at(d)].value
	}
	return d.opened(func(kid *dial) (value.Value, bool) { return kid.valueIn(s), s.at(kid) != 0 || kid.kids != nil })
}

// opened returns the open value, with each kid that has changed.
func (d *dial) opened(valueOf func(kid *dial) (v value.Value, changed bool)) value.Value {
	v := d.withFields(valueOf)
	for _, kid := range d.kids {
		if kid.member == "" {
			continue
		}
		if own, changed := valueOf(kid); changed {
			v = v.Patch(kid.membership(own))
		}
	}
	return v
}

// withFields is opened without the members, which come last so that a field of each item does not rename them.
func (d *dial) withFields(valueOf func(kid *dial) (v value.Value, changed bool)) value.Value {
	v := d.openValue()
	for _, kid := range d.kids {
		if kid.member != "" {
			continue
		}
		switch own, changed := valueOf(kid); {
		case !changed:
		case v.Kind == value.List:
			v.Items = slices.Clone(v.Items)
			for i := range v.Items {
				v.Items[i] = v.Items[i].With(kid.key, own)
			}
		default:
			v = v.With(kid.key, own)
		}
	}
	return v
}

// add returns the index of an option, which it adds if it is new.
func (d *dial) add(v value.Value) int {
	encoded := string(v.AppendJSON(nil))
	i := slices.IndexFunc(d.options, func(o option) bool { return string(o.value.AppendJSON(nil)) == encoded })
	if i < 0 {
		i, d.options = len(d.options), append(d.options, option{value: v})
	}
	return i
}

// offered returns those of some words that the dial has as options.
func (d *dial) offered(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return !slices.ContainsFunc(d.options, func(o option) bool { return o.value.Text == word })
	})
}

func (d *dial) kid(key, member string) *dial {
	if i := slices.IndexFunc(d.kids, func(kid *dial) bool { return kid.key == key && kid.member == member }); i >= 0 {
		return d.kids[i]
	}
	return nil
}

// at returns the dial that some keys lead to, or nil.
func (d *dial) at(keys []string) *dial {
	for i := 0; d != nil && i < len(keys); i++ {
		d = d.kid(keys[i], "")
	}
	return d
}

// path has the keys from the top, without the places in lists.
func (d *dial) path() []string {
	if d.parent == nil {
		return nil
	}
	return append(d.parent.path(), d.key+d.member)
}

// keysOf drops the places in lists from a path that a run has read.
func keysOf(path []string) []string {
	return slices.DeleteFunc(slices.Clone(path), func(key string) bool {
		_, err := strconv.Atoi(key)
		return err == nil
	})
}

func str(s string) value.Value              { return value.NewString(s, text.Place{}) }
func boolean(b bool) value.Value            { return value.NewBool(b, text.Place{}) }
func list(items ...value.Value) value.Value { return value.Value{Kind: value.List, Items: items} }

func number(n float64) value.Value {
	return value.Value{Kind: value.Number, Traced: text.Traced{Text: strconv.FormatFloat(math.Round(n*1e6)/1e6, 'f', -1, 64)}}
}

// object keeps a null, which in a patch removes the field.
func object(key string, v value.Value) value.Value {
	return value.Value{Kind: value.Object, Fields: []value.Field{{Key: key, Value: v}}}
}

var emptyObject = value.Value{Kind: value.Object}
