package code

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A Module is a file, a Go package or a JavaScript bundle.
type Module struct {
	// Path is that of the file without its extension, or of the folder.
	Path string
	Body *Node
	// Defs has what gives each name a value, or adds to it. A class's members are in Members.
	Defs    map[string][]*Node
	Members map[*Node]map[string][]*Node
	Texts   []*Node
}

// A Branch is one way on from a condition, or one entry of a table.
type Branch struct {
	// Node is an If or an Entry.
	Node      *Node
	Otherwise bool
	Outer     *Branch
}

var negation = text.LazyRegexp(`^(?:!|not )([\w.?]+)$`)

// Describe words the branch, given a place in it.
func (b *Branch) Describe(at text.Place) string {
	if b.Node.Kind == Entry {
		return "under the key " + b.Node.Name
	}
	condition := text.Head(strings.Join(strings.Fields(b.Node.Written(at)), " "), 160, text.Chars)
	switch negated := negation().FindStringSubmatch(condition); {
	case b.Otherwise && negated != nil:
		return "if " + negated[1]
	case b.Otherwise:
		return "unless " + condition
	case b.Node.Kids[0].Kind == Each:
		return "for each of " + condition
	case strings.HasPrefix(condition, "case "), condition == "default":
		return "in the " + condition
	}
	return "if " + condition
}

// Link makes a module of a tree, and tells each node where it stands.
func Link(path string, body *Node) *Module {
	m := &Module{Path: path, Body: body, Defs: map[string][]*Node{}, Members: map[*Node]map[string][]*Node{}}
	m.link(body, nil, nil)
	m.linkRegistries()
	return m
}

// Graft links a tree that was read from one of the module's strings.
func (m *Module) Graft(tree, onto *Node) { m.link(tree, onto, onto.Branch) }

func (m *Module) link(n, parent *Node, in *Branch) {
	if n.Module != nil {
		return
	}
	n.Module, n.Parent, n.Branch = m, parent, in
	for i, kid := range n.Kids {
		switch {
		case n.Kind == If && i > 0:
			m.link(kid, n, &Branch{Node: n, Otherwise: i == 2, Outer: in})
		case n.Kind == Entry && parent.Kind == Table && kid.Kind != Func:
			m.link(kid, n, &Branch{Node: n, Outer: in})
		default:
			m.link(kid, n, in)
		}
		if kid.Kind == If && leaves(kid.Kids[1]) && len(kid.Kids[2].Kids) == 0 {
			in = &Branch{Node: kid, Otherwise: true, Outer: in} // what follows an early return
		}
	}
	m.register(n)
}

func leaves(n *Node) bool {
	return n.Kind == Leave || n.Kind == Group && len(n.Kids) > 0 && leaves(n.Kids[len(n.Kids)-1])
}

func (m *Module) register(n *Node) {
	switch {
	case n.Kind == Text:
		m.Texts = append(m.Texts, n)
	case n.Kind == Define && n.Parent.Kind == Class:
		m.addMember(n.Parent, n.Name, n)
	case n.Kind == Define, n.Kind == Param:
		m.Defs[n.Name] = append(m.Defs[n.Name], n)
	case n.OwnMember() != "":
		m.addMember(n.Within(Class), n.OwnMember(), n)
	case n.Kind == Store:
		if root := n.Kids[0].root(); root.Kind == Name {
			m.Defs[root.Name] = append(m.Defs[root.Name], n)
		}
	}
}

var adder = text.LazyRegexp(`(?i)^(?:append|push|unshift|extend|insert|add|set|update|register|write)`)

// Adds reports whether the node calls a method that puts something into its owner.
func (n *Node) Adds() bool {
	return n.Kind == Call && n.Kids[0].Kind == Member && adder().MatchString(n.Kids[0].Name)
}

// OwnMember returns the member of its own class that a Store sets, or puts an entry in, or else "".
func (n *Node) OwnMember() string {
	if n.Kind != Store {
		return ""
	}
	target := n.Kids[0]
	if target.Kind == Index {
		target = target.Kids[0]
	}
	if target.Kind != Member || target.Kids[0].Kind != Self || n.Within(Class) == nil {
		return ""
	}
	return target.Name
}

func (n *Node) root() *Node {
	for n.Kind == Member || n.Kind == Index {
		n = n.Kids[0]
	}
	return n
}

func (m *Module) addMember(class *Node, name string, def *Node) {
	if m.Members[class] == nil {
		m.Members[class] = map[string][]*Node{}
	}
	m.Members[class][name] = append(m.Members[class][name], def)
}
