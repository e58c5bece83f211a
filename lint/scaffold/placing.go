package scaffold

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/remoteclaw/promptscope/builder/text"
)

// placings returns the document's lines with one more entry, in each way that may be right, the neatest first.
func (d *document) placings(path []string, line, before string) [][]string {
	key, in := descend(d.root, path...)
	ahead, _ := entry(in, before)
	item, isItem := strings.CutPrefix(line, "- ")
	switch {
	case in.Alias != nil:
		return nil
	case d.isFlow(path...) && ahead != nil:
		return [][]string{d.spliced(ahead.Line-1, d.offsetOf(ahead), item+", ")}
	case d.isFlow(path...):
		row, at := d.endOfLastEntry(in)
		if len(in.Content) > 0 && !strings.HasSuffix(d.lines[row][:at], ",") {
			item = ", " + item
		}
		return [][]string{d.spliced(row, at, item)}
	case in.Tag == "!!null" && key != nil:
		lines, row, at := slices.Clone(d.lines), in.Line-1, d.offsetOf(in)
		head, tail := lines[row][:at], strings.Replace(lines[row][at:], in.Value, "", 1) // without any ~ or null
		if d.isFlow(path[:len(path)-1]...) {
			brackets := map[bool]string{false: "{}", true: "[]"}[isItem]
			lines[row] = head + " " + brackets[:1] + item + brackets[1:] + tail
			return [][]string{lines}
		}
		lines[row] = strings.TrimRight(head+tail, " ")
		return [][]string{slices.Insert(lines, key.Line, strings.Repeat(" ", key.Column+1)+line)}
	case len(in.Content) == 0:
		return nil
	case ahead != nil:
		comments := strings.Count(ahead.HeadComment, "\n") + min(1, len(ahead.HeadComment))
		return d.from(max(0, ahead.Line-1-comments), strings.Repeat(" ", d.indentOf(in))+line)
	}
	return d.from(d.lastRow(in)+1, strings.Repeat(" ", d.indentOf(in))+line)
}

// from tries a row, and then past each blank line and comment, which may really be the end of a block value.
func (d *document) from(row int, line string) (placings [][]string) {
	for ; ; row++ {
		placings = append(placings, d.inserted(row, line))
		if row == len(d.lines) || !looksEmpty(d.lines[row]) {
			return placings
		}
	}
}

// atEnd places a key at the top level: after all else, or ahead of a mark that ends the document.
func (d *document) atEnd(line, comment string) (placings [][]string) {
	end, indent := len(d.lines), ""
	if len(d.root.Content) > 0 {
		indent = strings.Repeat(" ", d.indentOf(d.root))
	}
	for row := d.root.Line; row < end; row++ {
		if strings.HasPrefix(d.lines[row], "...") || strings.HasPrefix(d.lines[row], "---") {
			end = row
		}
	}
	lines := []string{"", indent + line}
	if comment != "" {
		lines = slices.Insert(lines, 1, indent+"# "+comment)
	}
	return [][]string{d.inserted(end, lines...), d.inserted(end, lines[1:]...)} // a |+ value would keep the blank line
}

func (d *document) inserted(row int, lines ...string) []string {
	return slices.Concat(d.lines[:row], lines, d.lines[row:])
}

func (d *document) spliced(row, at int, insert string) []string {
	lines := slices.Clone(d.lines)
	lines[row] = lines[row][:at] + insert + lines[row][at:]
	return lines
}

func (d *document) offsetOf(n *yaml.Node) int {
	return len(text.Head(d.lines[n.Line-1], n.Column-1, text.Chars))
}

func looksEmpty(line string) bool {
	words := strings.TrimSpace(line)
	return words == "" || words[0] == '#'
}

// indentOf finds a block's keys or dashes. Its own column is that of its anchor, if it has one.
func (d *document) indentOf(block *yaml.Node) int {
	first := block.Content[0]
	if block.Kind == yaml.SequenceNode {
		for _, line := range slices.Backward(d.lines[:first.Line]) {
			if strings.HasPrefix(strings.TrimLeft(line, " "), "-") {
				return strings.Index(line, "-")
			}
		}
	}
	return first.Column - 1
}

// lastRow finds the end of a block by its indentation.
func (d *document) lastRow(block *yaml.Node) int {
	last, indent := block.Content[0].Line-1, d.indentOf(block)
	for row := last + 1; row < len(d.lines); row++ {
		if looksEmpty(d.lines[row]) {
			continue
		}
		words := strings.TrimLeft(d.lines[row], " ")
		depth := len(d.lines[row]) - len(words)
		isEntry := block.Kind == yaml.MappingNode || words == "-" || strings.HasPrefix(words, "- ")
		if isInside := depth > indent || depth == indent && isEntry; !isInside && words[0] != ']' && words[0] != '}' {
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
