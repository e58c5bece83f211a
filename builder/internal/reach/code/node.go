// Package code reads a builder's sources into one small tree, whatever their language.
// Each reader gives local names a "#" suffix that makes them unique in their module, so
// that the tree needs no scopes.
package code

import (
	"cmp"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Kind says what a Node is, and so what its Name and its Kids mean.
type Kind string

// The kinds.
const (
	// Group is a block, a list or a sum: all of its kids may become text.
	Group Kind = "group"
	// Text is a string. Its kids fill the holes between its Parts.
	Text   Kind = "text"
	Number Kind = "number"
	Name   Kind = "name"
	// Pattern is the regular expression Name.
	Pattern Kind = "pattern"
	// Self is the object whose method this is.
	Self Kind = "self"
	// Member reads the field Name of its kid.
	Member Kind = "member"
	// Index reads its first kid at its second, and Each is any item of its kid.
	Index Kind = "index"
	Each  Kind = "each"
	// Call has the callee, and then the arguments.
	Call Kind = "call"
	// Table holds an Entry for each key. An Entry is also a named argument.
	Table Kind = "table"
	Entry Kind = "entry"
	// Field is an entry that nothing sees unless code reads it by name, as a struct's is.
	Field Kind = "field"
	// Define gives Name a value, and Param gives it a default.
	Define Kind = "define"
	Param  Kind = "param"
	// Store puts its second kid into its first.
	Store Kind = "store"
	// Func has its params and its body. Class has its bases and defines its members.
	Func  Kind = "func"
	Class Kind = "class"
	// If has a condition, and the two ways on from it.
	If Kind = "if"
	// Test compares its kids, by the operator Name.
	Test Kind = "test"
	// Leave ends a block early, with the value of its kid if it has one.
	Leave Kind = "leave"
	// Import is the module whose path, without an extension, is Name.
	Import Kind = "import"
)

// The names that a Group may have.
const (
	// Sum joins its kids.
	Sum = "+"
	// Try has a Catch among its kids for each handler, whose Aside names the error.
	Try   = "#try"
	Catch = "#catch"
)

// A Node is a statement or an expression.
type Node struct {
	Kind  Kind
	Name  string
	Kids  []*Node
	Parts []text.Traced
	// Aside is what only the wide net reads, such as what a Leave throws. It is not linked.
	Aside []*Node
	// Mark stands for a Text in what a run says that it has evaluated.
	Mark string
	// Required means that a Param has a type that asks for a value, and no default. Rest means that it takes all further arguments.
	Required, Rest bool
	// Written returns the condition of an If, given a place below it.
	Written func(below text.Place) string

	// Link fills in where the node stands.
	Module *Module
	Parent *Node
	Branch *Branch
}

func node(kind Kind, name string, kids ...*Node) *Node {
	for i, kid := range kids {
		if kid == nil {
			kids[i] = &Node{Kind: Group}
		}
	}
	return &Node{Kind: kind, Name: name, Kids: kids}
}

func group(kids ...*Node) *Node { return node(Group, "", kids...) }

func (n *Node) with(aside ...*Node) *Node {
	n.Aside = append(n.Aside, aside...)
	return n
}

func branch(written string, condition, then, otherwise *Node) *Node {
	n := node(If, "", condition, then, otherwise)
	n.Written = func(text.Place) string { return written }
	return n
}

// Label is the name as it is written.
func (n *Node) Label() string {
	label, _, _ := strings.Cut(n.Name, "#")
	return label
}

// Constant returns the value of a Text that has no holes.
func (n *Node) Constant() (string, bool) {
	if n.Kind != Text || len(n.Parts) != 1 {
		return "", false
	}
	return n.Parts[0].Text, true
}

// Path writes a chain of names as "a.b.c". It leaves out what is no name.
func (n *Node) Path() string {
	switch n.Kind {
	case Member:
		return n.Kids[0].Path() + "." + n.Name
	case Call:
		return n.Kids[0].Path()
	case Name:
		return n.Label()
	}
	return ""
}

// IsCallee reports whether the node is what a call calls.
func (n *Node) IsCallee() bool { return n.Parent.Kind == Call && n.Parent.Kids[0] == n }

// Within returns the nearest node of a kind that holds this one, or nil.
func (n *Node) Within(kind Kind) *Node {
	for n = n.Parent; n != nil && n.Kind != kind; {
		n = n.Parent
	}
	return n
}

// Walk calls visit for the node and all below it.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, kid := range n.Kids {
		if kid.Parent == n { // a reader may put one node in two places
			kid.Walk(visit)
		}
	}
}

// FirstText returns the place of the first text in the ways on from an If, or nowhere.
func (n *Node) FirstText() (first text.Place) {
	for _, way := range n.Kids[1:] {
		way.Walk(func(inner *Node) {
			for _, part := range inner.Parts {
				first = cmp.Or(first, part.SpanAt(0).From)
			}
		})
	}
	return first
}
