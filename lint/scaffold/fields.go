package scaffold

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A field is one place where the manifest names a param, or a key inside one.
type field struct {
	path []string
	// in is the map that has the key. The value is a sample or a part of a patch, and nil for a declaration with no sample.
	in, key, value *yaml.Node
	// toggle is set if it is in a patch.
	toggle string
}

func (f field) String() string { return strings.Join(f.path, ".") }

func (f field) name() string { return f.path[len(f.path)-1] }

func (f field) is(other field) bool { return slices.Equal(f.path, other.path) }

func (f field) isBeside(other field) bool {
	return slices.Equal(f.path[:len(f.path)-1], other.path[:len(other.path)-1])
}

func (f field) isWithin(outer field) bool {
	return len(f.path) >= len(outer.path) && slices.Equal(f.path[:len(outer.path)], outer.path)
}

func (f field) isLeaf() bool { return f.value == nil || len(f.value.Content) == 0 }

// fields lists those of the params, and then those of the toggles.
func (d *document) fields() (all []field) {
	for param := range slices.Chunk(d.content("params"), 2) {
		path := []string{param[0].Value}
		_, sample := entry(param[1], "sample")
		all = append(all, field{path: path, in: d.at("params"), key: param[0], value: sample})
		for _, key := range []string{"sample", "default", "longest"} {
			_, value := entry(param[1], key)
			all = append(all, fieldsIn(value, path, "")...)
		}
		_, declared := entry(param[1], "fields")
		for i := 0; declared != nil && i+1 < len(declared.Content); i += 2 {
			all = append(all, field{path: append(slices.Clip(path), declared.Content[i].Value), in: declared, key: declared.Content[i]})
		}
	}
	for toggle := range slices.Chunk(d.content("toggles"), 2) {
		for option := range slices.Chunk(toggle[1].Content, 2) {
			all = append(all, fieldsIn(option[len(option)-1], nil, toggle[0].Value)...)
		}
	}
	return all
}

// fieldsIn gives the items of a list, and what an operator holds, the path of their owner.
func fieldsIn(n *yaml.Node, path []string, toggle string) (all []field) {
	for i := 0; n != nil && i < len(n.Content); i++ {
		inner := path
		if n.Kind == yaml.MappingNode {
			key := n.Content[i]
			if i++; key.Value == "$env" || !strings.HasPrefix(key.Value, "$") {
				inner = append(slices.Clip(path), key.Value)
				all = append(all, field{path: inner, in: n, key: key, value: n.Content[i], toggle: toggle})
			}
		}
		all = append(all, fieldsIn(n.Content[i], inner, toggle)...)
	}
	return all
}

// distinct keeps one field for each path, with a value if any has one.
func distinct(fields []field) (kept []field) {
	index := map[string]int{}
	for _, f := range fields {
		i, isKnown := index[f.String()]
		switch {
		case !isKnown:
			index[f.String()], kept = len(kept), append(kept, f)
		case kept[i].value == nil || kept[i].value.Tag == "!!null":
			kept[i] = f
		}
	}
	return kept
}

// editFields changes each place that names a field, and reports whether it could.
func (d *document) editFields(like field, change func(field) bool) bool {
	for {
		fields := d.fields()
		i := slices.IndexFunc(fields, like.is)
		if i < 0 || !change(fields[i]) {
			return i < 0
		}
	}
}

// togglesWithin returns the toggles that set nothing but a field or its parts.
func (d *document) togglesWithin(outer field) (names []string) {
	var others []string
	for _, f := range d.fields() {
		switch {
		case f.toggle == "":
		case f.isWithin(outer):
			names = append(names, f.toggle)
		case f.isLeaf():
			others = append(others, f.toggle)
		}
	}
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return slices.Contains(others, name) })
}

// removeToggle removes the cases that name it too.
func (d *document) removeToggle(name string) {
	for i := range slices.Backward(d.content("cases")) {
		if key, _ := entry(d.content("cases")[i], name); key != nil {
			d.remove(d.at("cases"), d.content("cases")[i])
		}
	}
	key, _ := descend(d.root, "toggles", name)
	d.remove(d.at("toggles"), key)
	d.removeIfEmpty("cases")
	d.removeIfEmpty("toggles")
}

// toggleKey finds a place that names a toggle: its own key, a case, an alias or a when.
func (d *document) toggleKey(name string) *yaml.Node {
	holders := append([]*yaml.Node{d.at("toggles"), d.at("aliases")}, d.content("cases")...)
	for _, list := range []string{"sections", "budgets", "forbidden", "tools"} {
		for _, item := range d.content(list) {
			_, when := entry(item, "when")
			holders = append(holders, when)
		}
	}
	for _, holder := range holders {
		if key, _ := entry(holder, name); key != nil {
			return key
		}
	}
	return nil
}
