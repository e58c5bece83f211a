package scaffold

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A document is YAML that gains entries while the rest of its text stays as it was typed.
// Encoding a tree again would lose its blank lines and its alignment.
type document struct {
	lines []string
	root  *yaml.Node
}

func newDocument(source string) *document {
	d := &document{}
	d.setLines(strings.Split(strings.TrimRight(source, "\n"), "\n"))
	return d
}

func (d *document) String() string { return strings.Join(d.lines, "\n") + "\n" }

func (d *document) setLines(lines []string) {
	d.lines, d.root = lines, parse(strings.Join(lines, "\n"))
}

// parse gives an empty node for a fault, which loading the pack tells of.
func parse(source string) *yaml.Node {
	var document yaml.Node
	if yaml.Unmarshal([]byte(source), &document) != nil || len(document.Content) == 0 {
		return &yaml.Node{}
	}
	return document.Content[0]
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

func (d *document) at(path ...string) *yaml.Node {
	_, n := descend(d.root, path...)
	return n
}

// start adds a key at the top, with a comment, unless it is there.
func (d *document) start(key, comment string) {
	switch {
	case d.at(key) != nil:
	case d.root.Style == yaml.FlowStyle:
		d.put(nil, key+": ", "")
	case comment == "":
		d.setLines(append(d.lines, "", key+":"))
	default:
		d.setLines(append(d.lines, "", "# "+comment, key+":"))
	}
}

// put adds "key: value" to a map, or "- item" to a list: ahead of a key, or else at the end.
func (d *document) put(path []string, line, before string) {
	key, in := descend(d.root, path...)
	ahead, _ := entry(in, before)
	item, isItem := strings.CutPrefix(line, "- ")
	switch {
	case in == nil:
	case in.Style == yaml.FlowStyle && ahead != nil:
		d.splice(ahead.Line-1, d.offsetOf(ahead), item+", ")
	case in.Style == yaml.FlowStyle:
		row, at := d.endOfLastEntry(in)
		if len(in.Content) > 0 && d.lines[row][at-1] != ',' {
			item = ", " + item
		}
		d.splice(row, at, item)
	case in.Kind == yaml.ScalarNode && d.at(path[:len(path)-1]...).Style == yaml.FlowStyle: // it has nothing yet
		brackets := map[bool]string{false: "{}", true: "[]"}[isItem]
		d.splice(in.Line-1, d.offsetOf(in), " "+brackets[:1]+item+brackets[1:])
	case in.Kind == yaml.ScalarNode:
		d.setLines(slices.Insert(d.lines, key.Line, strings.Repeat(" ", key.Column+1)+line))
	default:
		row := d.lastRow(in) + 1
		if ahead != nil {
			row = ahead.Line - 1 - strings.Count(ahead.HeadComment, "\n") - min(1, len(ahead.HeadComment))
		}
		d.setLines(slices.Insert(d.lines, row, strings.Repeat(" ", in.Column-1)+line))
	}
}

func (d *document) offsetOf(n *yaml.Node) int {
	return len(text.Head(d.lines[n.Line-1], n.Column-1, text.Chars))
}

func (d *document) splice(row, at int, insert string) {
	d.lines[row] = d.lines[row][:at] + insert + d.lines[row][at:]
	d.setLines(d.lines)
}

// lastRow finds the end of a block by its indentation.
func (d *document) lastRow(block *yaml.Node) int {
	last := block.Content[len(block.Content)-1].Line - 1
	for row := last + 1; row < len(d.lines); row++ {
		words := strings.TrimLeft(d.lines[row], " ")
		if words == "" || words[0] == '#' {
			continue
		}
		if len(d.lines[row])-len(words) < block.Column && !strings.ContainsAny(words[:1], "]}") && (words[0] != '-' || len(d.lines[row])-len(words) < block.Column-1) {
			break
		}
		last = row
	}
	return last
}

var flowToken = text.LazyRegexp(`"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|#.*|[\[\]{},]|[^\s\[\]{},"'#][^\s\[\]{},]*`)

// endOfLastEntry returns the place after all that stands between a collection's brackets.
func (d *document) endOfLastEntry(n *yaml.Node) (lastRow, end int) {
	depth, from := 0, d.offsetOf(n)
	for row := n.Line - 1; row < len(d.lines); row, from = row+1, 0 {
		for _, token := range flowToken().FindAllStringIndex(d.lines[row][from:], -1) {
			switch d.lines[row][from+token[0]] {
			case '#':
				continue
			case '[', '{':
				depth++
			case ']', '}':
				if depth--; depth == 0 {
					return lastRow, end
				}
			}
			lastRow, end = row, from+token[1]
		}
	}
	return lastRow, end
}

// removeItem removes an item of a list if it has a line to itself, and reports whether it had.
func (d *document) removeItem(line int) bool {
	words := strings.TrimSpace(d.lines[line-1])
	if !strings.HasPrefix(words, "- {") || !strings.HasSuffix(words, "}") {
		return false
	}
	d.setLines(slices.Delete(d.lines, line-1, line))
	return true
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
