package code

import (
	"github.com/remoteclaw/promptscope/builder/text"
)

// A PythonTree is a Node as reader.py writes it, since only Python can parse Python.
type PythonTree struct {
	Kind   Kind
	Name   string
	Kids   []*PythonTree
	Aside  []*PythonTree
	Values []string
	Mark   string
	// At is a line, and a column in bytes.
	At [2]int
	// Error is set in place of all but At if the file does not parse.
	Error string
}

// Decorator is the name of an Entry that holds a decorator of its function or class.
const Decorator = "@"

// ReadPython places the tree of a file in it.
func ReadPython(file *text.File, tree *PythonTree) (*Node, error) {
	if tree.Error != "" {
		return group(), tree.place(file).Errorf("%s", tree.Error)
	}
	return tree.node(file), nil
}

func (t *PythonTree) place(file *text.File) text.Place {
	return file.At(file.AtLine(t.At[0]).Offset + t.At[1])
}

func (t *PythonTree) node(file *text.File) *Node {
	n := t.bare(file)
	for _, aside := range t.Aside {
		n.with(aside.node(file))
	}
	return n
}

func (t *PythonTree) bare(file *text.File) *Node {
	kids := make([]*Node, len(t.Kids))
	for i, kid := range t.Kids {
		kids[i] = kid.node(file)
	}
	switch t.Kind {
	case Text:
		n := literal(t.place(file), t.Values, kids...)
		n.Mark = t.Mark
		return n
	case Doc:
		written, _ := align(t.Values[0], t.place(file))
		return docs(written, docLabel().FindAllStringIndex(written.Text, -1))
	case "or": // its first value is both tested and used
		return group(kids[0].Kids[0], kids[0])
	case "rest":
		return &Node{Kind: Param, Name: t.Name, Kids: kids, Rest: true}
	case If:
		return branch(t.Name, kids[0], kids[1], kids[2])
	}
	return node(t.Kind, t.Name, kids...)
}
