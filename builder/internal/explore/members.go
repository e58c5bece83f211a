package explore

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
)

// identities are the fields that tell one item of a list from another, as a tool's name does.
var identities = []string{"name", "function.name", "id", "slug", "type"}

// addMembers gives a list a dial for each of some names. Identity is the path of the name in an item, if items are maps.
func (e *explorer) addMembers(d *dial, identity, names []string, foundIn setting) {
	items := d.openValue().Items
	for _, name := range names {
		if d.kid("", name) != nil || name == "" || d.isSecret(name) {
			continue
		}
		isIn := slices.ContainsFunc(items, func(item value.Value) bool { return fieldAt(item, identity).Text == name })
		member := &dial{parent: d, member: name, identity: identity, foundIn: foundIn, typed: true, options: []option{{value: boolean(isIn)}, {value: boolean(!isIn)}}}
		e.register(member)
	}
}

// addNamedItems gives the list whose items a dial names a member for each of some of its options.
func (e *explorer) addNamedItems(d *dial, names []string) {
	if list, identity := d.namedList(); list != nil {
		e.addMembers(list, identity, d.offered(names), d.foundIn.with(list, list.open))
	}
}

// preferMembers has each case that renames a list's items add an item instead, so that two such names can meet.
func (e *explorer) preferMembers() {
	for i, s := range e.cases {
		for _, d := range s.dials() {
			list, _ := d.namedList()
			if list == nil || s[d] == d.open {
				continue
			}
			name := d.options[s[d]].value.Text
			e.addNamedItems(d, []string{name})
			if member := list.kid("", name); member != nil {
				next := e.cases[i].without(d).with(member, member.add(boolean(true)))
				if out := e.run(next); e.clean(out) && missing(e.run(s).shown, out.shown) == 0 {
					e.cases[i] = next
				}
			}
		}
	}
}

// namedList returns the list whose items the dial names, or nil, and the path of that name in an item.
func (d *dial) namedList() (list *dial, identity []string) {
	for owner, key := d.parent, d.key; owner != nil; owner, key = owner.parent, owner.key+"."+key {
		if owner.openValue().Kind == value.List && slices.Contains(identities, key) {
			return owner, strings.Split(key, ".")
		}
	}
	return nil, nil
}

func fieldAt(v value.Value, path []string) value.Value {
	for _, key := range path {
		v = v.Get(key)
	}
	return v
}

// membership is the patch of a list that a member's option stands for. A map that is added
// is like the list's first, but for its name.
func (d *dial) membership(isIn value.Value) value.Value {
	item := str(d.member)
	if d.identity != nil {
		items := d.parent.withFields(func(field *dial) (value.Value, bool) {
			return field.valueIn(nil), field.first != 0 || field.kids != nil
		}).Items
		i := slices.IndexFunc(items, func(item value.Value) bool { return fieldAt(item, d.identity).Text == d.member })
		for _, key := range slices.Backward(d.identity) {
			item = object(key, item)
		}
		item = items[max(0, i)].Patch(item)
	}
	if isIn.Truthy() {
		return object(value.AddItems, list(item))
	}
	return object(value.RemoveItems, list(item))
}
