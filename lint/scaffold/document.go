package scaffold

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A document is YAML that gains entries while the rest of its text stays as it was typed.
// Encoding a tree again would lose its blank lines and its alignment. An edit is made
// only if the text then means what it meant before, with that one change.
type document struct {
	// file is the text before any edit.
	file  *text.File
	lines []string
	root  *yaml.Node
	// err tells of the first entry that could not be added.
	err error
}

// newDocument starts a manifest of our own.
func newDocument(source string) *document {
	return documentOf(&text.File{Name: builder.ManifestName, Text: strings.TrimRight(source, "\n") + "\n"})
}

func documentOf(file *text.File) *document {
	lines := strings.Split(strings.TrimSuffix(file.Text, "\n"), "\n")
	return &document{file: file, lines: lines, root: parseRows(file.Text)}
}

func (d *document) String() string { return d.join(d.lines) }

func (d *document) join(lines []string) string {
	if !strings.HasSuffix(d.file.Text, "\n") {
		return strings.Join(lines, "\n")
	}
	return strings.Join(lines, "\n") + "\n"
}

func (d *document) setLines(lines []string) { d.lines, d.root = lines, parseRows(d.join(lines)) }

// parseRows hides the characters that end a line for the parser alone, so that its line numbers are ours.
func parseRows(source string) *yaml.Node {
	for _, separator := range []string{"\u0085", "\u2028", "\u2029"} {
		source = strings.ReplaceAll(source, separator, "\ufffd")
	}
	return parse(source)
}

func (d *document) at(path ...string) *yaml.Node {
	_, n := descend(d.root, path...)
	return n
}

// content returns the items of a list, or the keys and values of a map.
func (d *document) content(path ...string) []*yaml.Node {
	return cmp.Or(d.at(path...), &yaml.Node{}).Content
}

func (d *document) isFlow(path ...string) bool {
	return cmp.Or(d.at(path...), &yaml.Node{}).Style&yaml.FlowStyle != 0
}

// start adds a key at the top, with a comment, unless it is there.
func (d *document) start(key, comment string) { d.startWith(key, "", comment) }

func (d *document) startWith(key, value, comment string) {
	switch line := key + ": " + value; {
	case d.at(key) != nil:
	case d.isFlow():
		d.put(nil, line, "")
	default:
		d.add(nil, line, false, d.atEnd(strings.TrimSpace(line), comment))
	}
}

// put adds "key: value" to a map, or "- item" to a list: ahead of a key, or else at the end.
func (d *document) put(path []string, line, before string) {
	if d.at(path...) != nil {
		d.add(path, line, before != "", d.placings(path, line, before))
	}
}

// add takes the first placing that adds the line and changes nothing else.
// It may come first only where that is asked for, since a toggle's first option is its default.
func (d *document) add(path []string, line string, mayLead bool, placings [][]string) {
	old, added := d.at(path...), parseRows(line)
	for _, lines := range placings {
		root := parseRows(d.join(lines))
		_, now := descend(root, path...)
		if now == nil || now.Kind != added.Kind || !sameBut(old, d.root, root) {
			continue
		}
		if at := gained(old.Content, now.Content, added.Content); at > 0 || at == 0 && (mayLead || old.Content == nil) {
			d.lines, d.root = lines, root
			return
		}
	}
	_, typed := descend(parseRows(d.file.Text), path...)
	place := d.file.AtLine(max(1, cmp.Or(typed, &yaml.Node{}).Line))
	d.err = cmp.Or(d.err, place.Errorf("adding `%s` here would change another value too, as when an alias shares it, "+
		"so init left the file alone; add that by hand", strings.TrimSpace(line)))
}
