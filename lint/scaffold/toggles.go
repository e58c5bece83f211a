package scaffold

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/remoteclaw/promptscope/builder/project"
)

// addFound writes what exploring has found and the manifest lacks, and says what that was.
func (d *document) addFound(found *project.Explored) (added []string) {
	for _, param := range found.Params {
		d.start("params", "")
		declaration := "{type: " + param.Type + "}"
		if param.Sample != "" {
			declaration = "{type: " + param.Type + ", sample: " + flow(parse(param.Sample)) + "}"
		}
		if d.at("params", param.Name) == nil {
			d.put([]string{"params"}, yamlKey(param.Name)+": "+declaration, "")
			added = append(added, "param "+param.Name)
		} else if param.Sample != "" && d.toggleThatSets([]string{param.Name}) == "" || d.at("params", param.Name, "sample") != nil {
			d.fillIn([]string{"params", param.Name}, "sample", parse(param.Sample))
		}
	}
	// The names that each toggle and its options have in the manifest, where a user may have changed them.
	names, options := make([]string, len(found.Toggles)), make([][]string, len(found.Toggles))
	for i := range found.Toggles {
		d.start("toggles", "Each option is a JSON merge patch on the samples; the first is the default.")
		var news []string
		names[i], options[i], news = d.addToggle(found, i)
		added = append(added, news...)
	}
	for _, mix := range found.Cases {
		var terms []string
		for _, i := range slices.Sorted(maps.Keys(mix)) {
			terms = append(terms, yamlKey(names[i])+": "+project.YAMLString(options[i][mix[i]]))
		}
		line := "{" + strings.Join(terms, ", ") + "}"
		d.start("cases", "Mixes that some text needs. A search runs these first.")
		if !slices.ContainsFunc(d.content("cases"), func(n *yaml.Node) bool { return flow(n) == line }) {
			d.put([]string{"cases"}, "- "+line, "")
		}
	}
	return added
}

// fillIn adds the fields that a value lacks, and changes none.
func (d *document) fillIn(path []string, key string, value *yaml.Node) {
	inner := append(slices.Clone(path), key)
	switch own := d.at(inner...); {
	case value.Kind == 0:
	case own == nil:
		d.put(path, yamlKey(key)+": "+flow(value), "")
	case own.Kind != value.Kind || len(own.Content) == 0 && own.Kind == yaml.SequenceNode:
	case own.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(value.Content, 2) {
			d.fillIn(inner, pair[0].Value, pair[1])
		}
	case own.Kind == yaml.SequenceNode && len(value.Content) > 0:
		d.fillIn(inner, "0", value.Content[0])
	}
}

// toggleWith returns the first toggle that has an option whose patch passes a test, and that option.
func (d *document) toggleWith(test func(toggle string, patch *yaml.Node) bool) (toggle, option string) {
	if toggles := d.at("toggles"); toggles != nil {
		for t := range slices.Chunk(toggles.Content, 2) {
			for o := range slices.Chunk(t[1].Content, 2) {
				if test(t[0].Value, o[1]) {
					return t[0].Value, o[0].Value
				}
			}
		}
	}
	return "", ""
}

// toggleThatSets returns one that replaces or removes a whole value.
func (d *document) toggleThatSets(path []string) string {
	toggle, _ := d.toggleWith(func(_ string, patch *yaml.Node) bool {
		_, value := descend(patch, path...)
		return value != nil && value.Kind != yaml.MappingNode
	})
	return toggle
}

func (d *document) addToggle(found *project.Explored, index int) (name string, options, added []string) {
	t := found.Toggles[index]
	patches := make([]string, len(t.Options))
	for i, option := range t.Options {
		patches[i] = flow(parse(option.Patch))
	}
	name, _ = d.toggleWith(func(_ string, patch *yaml.Node) bool {
		return len(patch.Content) > 0 && slices.Contains(patches, flow(patch))
	})
	if name == "" && !t.Member {
		name = d.toggleThatSets(t.Path)
	}
	if name == "" {
		name = d.freeKey(t.Name, "toggles")
		var entries []string
		for i, option := range t.Options {
			options, entries = append(options, option.Name), append(entries, yamlKey(option.Name)+": "+patches[i])
		}
		d.newToggle(name, t.Path, entries)
		return name, options, []string{"toggle " + name}
	}
	for i, option := range t.Options {
		_, own := d.toggleWith(func(toggle string, patch *yaml.Node) bool { return toggle == name && flow(patch) == patches[i] })
		if own == "" && i > 0 {
			own = d.freeKey(option.Name, "toggles", name)
			d.put([]string{"toggles", name}, yamlKey(own)+": "+patches[i], "")
			added = append(added, fmt.Sprintf("option %s=%s", name, own))
		}
		options = append(options, own)
	}
	return name, options, added
}

// newToggle goes ahead of any that removes what it changes a part of.
func (d *document) newToggle(name string, path, entries []string) {
	before := ""
	for n := range path {
		if owner := d.toggleThatSets(path[:n+1]); owner != "" {
			before = owner
		}
	}
	const widest = 120
	if line := yamlKey(name) + ": {" + strings.Join(entries, ", ") + "}"; len(line) <= widest || d.isFlow("toggles") {
		d.put([]string{"toggles"}, line, before)
		return
	}
	d.put([]string{"toggles"}, yamlKey(name)+":", before)
	for _, line := range entries {
		d.put([]string{"toggles", name}, line, "")
	}
}

func (d *document) freeKey(base string, path ...string) string {
	return freeName(base, func(name string) bool {
		return slices.ContainsFunc(d.content(path...), func(key *yaml.Node) bool { return strings.EqualFold(key.Value, name) })
	})
}

// freeName numbers a name until it is not taken.
func freeName(base string, taken func(string) bool) string {
	name := base
	for n := 2; taken(name); n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	return name
}
