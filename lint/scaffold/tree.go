package scaffold

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/remoteclaw/promptscope/builder/project"
)

// parse gives an empty node for a fault, which loading the pack tells of.
func parse(source string) *yaml.Node {
	var document yaml.Node
	if yaml.Unmarshal([]byte(source), &document) != nil || len(document.Content) == 0 {
		return &yaml.Node{}
	}
	return expand(document.Content[0], nil)
}

// expand copies a tree with its aliases and merge keys written out, as a pack reads them.
// What comes from an alias has its place, and has it as Alias.
func expand(n, alias *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return expand(n.Alias, cmp.Or(alias, n))
	}
	out := *n
	if alias != nil {
		out.Alias, out.Line, out.Column = alias, alias.Line, alias.Column
	}
	out.Content = nil
	var merged []*yaml.Node
	for i := 0; i < len(n.Content); i++ {
		if n.Kind == yaml.MappingNode && i%2 == 0 && n.Content[i].ShortTag() == "!!merge" {
			i++
			merged = append(merged, pairsOf(expand(n.Content[i], alias))...)
		} else {
			out.Content = append(out.Content, expand(n.Content[i], alias))
		}
	}
	for pair := range slices.Chunk(merged, 2) {
		if own, _ := entry(&out, pair[0].Value); own == nil {
			out.Content = append(out.Content, pair...)
		}
	}
	return &out
}

// pairsOf returns the keys and values of a map, or of a list of maps.
func pairsOf(n *yaml.Node) (pairs []*yaml.Node) {
	if n.Kind == yaml.MappingNode {
		return n.Content
	}
	for _, item := range n.Content {
		pairs = append(pairs, pairsOf(item)...)
	}
	return pairs
}

func same(a, b *yaml.Node) bool { return sameBut(nil, a, b) }

// sameBut reports whether two trees mean the same, apart from one node of the first.
func sameBut(changed, a, b *yaml.Node) bool {
	if a == changed {
		return true
	}
	return a.Kind == b.Kind && a.Tag == b.Tag && a.Value == b.Value &&
		slices.EqualFunc(a.Content, b.Content, func(a, b *yaml.Node) bool { return sameBut(changed, a, b) })
}

// gained returns the index at which now has the added nodes, or -1 unless it is old with just those.
func gained(old, now, added []*yaml.Node) int {
	at := 0
	for at < min(len(old), len(now)) && same(old[at], now[at]) {
		at++
	}
	if !slices.EqualFunc(slices.Concat(old[:at], added, old[at:]), now, same) {
		return -1
	}
	return at
}

// entry returns a key of a map and its value, or nil twice.
func entry(in *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; in != nil && in.Kind == yaml.MappingNode && i < len(in.Content); i += 2 {
		if in.Content[i].Value == name {
			return in.Content[i], in.Content[i+1]
		}
	}
	return nil, nil
}

// descend follows keys, and "0" into a list.
func descend(n *yaml.Node, path ...string) (key, value *yaml.Node) {
	for _, name := range path {
		if n != nil && n.Kind == yaml.SequenceNode && name == "0" && len(n.Content) > 0 {
			n = n.Content[0]
		} else {
			key, n = entry(n, name)
		}
	}
	return key, n
}

// flow writes a value on one line, with as few quotes as it can.
func flow(n *yaml.Node) string {
	var parts []string
	switch {
	case n.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(n.Content, 2) {
			parts = append(parts, yamlKey(pair[0].Value)+": "+flow(pair[1]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case n.Kind == yaml.SequenceNode:
		for _, item := range n.Content {
			parts = append(parts, flow(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case n.Tag == "!!str":
		return project.YAMLString(n.Value)
	}
	return n.Value
}

func yamlKey(key string) string {
	if name, isOperator := strings.CutPrefix(key, "$"); isOperator && project.YAMLString(name) == name {
		return key
	}
	return project.YAMLString(key)
}
