package scaffold

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// edit takes the lines if they mean what the tree does, which the caller has changed. If not, it undoes that change.
func (d *document) edit(lines []string) bool {
	isRight := same(d.root, parseRows(d.join(lines)))
	if !isRight {
		lines = d.lines
	}
	d.setLines(lines)
	return isRight
}

// remove takes an item out of a list, or a key with its value out of a map, and reports whether it could.
// The nodes of the document are new ones afterwards.
func (d *document) remove(in, first *yaml.Node) bool {
	start := slices.Index(in.Content, first)
	end, empty := start+1, "[]"
	if in.Kind == yaml.MappingNode {
		end, empty = start+2, "{}"
	}
	var next *yaml.Node
	if end < len(in.Content) {
		next = in.Content[end]
	}
	var lines []string
	switch {
	case in.Alias != nil || first.Alias != nil && in.Kind == yaml.MappingNode:
		return false
	case in.Style&yaml.FlowStyle != 0:
		lines = d.withoutInFlow(in, first, next)
	case start == 0 && next == nil:
		indent := strings.Repeat(" ", d.indentOf(in)+1)
		lines = slices.Concat(d.lines[:first.Line-1], []string{indent + empty}, d.lines[d.lastRow(in)+1:])
	default:
		lines = slices.Concat(d.lines[:first.Line-1], d.lines[d.rowAfter(in, next):])
	}
	in.Content = slices.Delete(in.Content, start, end)
	return d.edit(lines)
}

// rowAfter finds the end of an entry of a block. The comments above the next one are that one's.
func (d *document) rowAfter(in, next *yaml.Node) int {
	if next == nil {
		return d.lastRow(in) + 1
	}
	row := next.Line - 1
	for looksEmpty(d.lines[row-1]) {
		row--
	}
	return row
}

func (d *document) withoutInFlow(in, first, next *yaml.Node) []string {
	head := d.lines[first.Line-1][:d.offsetOf(first)]
	row, at := d.endOfLastEntry(in)
	if next != nil {
		row, at = next.Line-1, d.offsetOf(next)
	} else if trimmed, follows := strings.CutSuffix(strings.TrimRight(head, " "), ","); follows {
		head = trimmed
	}
	return slices.Concat(d.lines[:first.Line-1], []string{head + d.lines[row][at:]}, d.lines[row+1:])
}

// ourComments start those that init has written above a key.
var ourComments = []string{"# Text that no variant shows.", "# Each option is a JSON", "# Mixes that some text needs."}

// removeIfEmpty removes a key at the top that has nothing left, with the comment that init gave it.
func (d *document) removeIfEmpty(name string) {
	key, value := entry(d.root, name)
	if key == nil || len(value.Content) > 0 || !d.remove(d.root, key) {
		return
	}
	above := key.Line - 2
	isOurs := func(comment string) bool { return strings.HasPrefix(d.lines[above], comment) }
	if above > 0 && above < len(d.lines) && slices.ContainsFunc(ourComments, isOurs) && d.lines[above-1] == "" {
		d.edit(slices.Concat(d.lines[:above-1], d.lines[above+1:]))
	}
}

// rename gives a key another name, and reports whether it could.
func (d *document) rename(key *yaml.Node, name string) bool {
	row, at := key.Line-1, d.offsetOf(key)
	typed := key.Value
	if key.Style != 0 {
		typed = d.lines[row][at:at+1] + typed + d.lines[row][at:at+1]
	}
	lines := slices.Clone(d.lines)
	lines[row] = lines[row][:at] + strings.Replace(lines[row][at:], typed, yamlKey(name), 1)
	key.Value = name
	return d.edit(lines)
}
