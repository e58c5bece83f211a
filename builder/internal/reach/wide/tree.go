package wide

import (
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A tree is a parsed file, with what its readers have set aside.
type tree struct {
	*file
	parents map[*code.Node]*code.Node
	// uses has where each name is read. By label, defs has what gives a value, and references the names and members.
	uses, defs, references map[string][]*code.Node
}

// A joined is a string as the runtime sees it: the text between the holes of a literal, or of a sum.
type joined struct {
	node  *code.Node
	parts []text.Traced
}

func newTree(f *file, body *code.Node) *tree {
	if body == nil {
		return nil
	}
	t := &tree{
		file: f, parents: map[*code.Node]*code.Node{},
		uses: map[string][]*code.Node{}, defs: map[string][]*code.Node{}, references: map[string][]*code.Node{},
	}
	t.add(body, nil)
	return t
}

func (t *tree) add(n, parent *code.Node) {
	if _, known := t.parents[n]; known { // a reader may put one node in two places
		return
	}
	t.parents[n] = parent
	if n.Kind == code.Name || n.Kind == code.Member {
		t.references[n.Label()] = append(t.references[n.Label()], n)
	}
	switch n.Kind {
	case code.Name:
		t.uses[n.Name] = append(t.uses[n.Name], n)
	case code.Define, code.Entry, code.Field:
		t.defs[n.Label()] = append(t.defs[n.Label()], n)
	case code.Store:
		t.defs[n.Kids[0].Name] = append(t.defs[n.Kids[0].Name], n)
	}
	for _, kid := range slices.Concat(n.Kids, n.Aside) {
		t.add(kid, n)
	}
}

// stringsIn needs no tree, which most files that are parsed never get.
func stringsIn(body *code.Node) (all []joined) {
	seen := map[*code.Node]bool{}
	var visit func(n, parent *code.Node)
	visit = func(n, parent *code.Node) {
		if seen[n] { // each operand of a || b || c stands in two places, and all before it with it
			return
		}
		seen[n] = true
		// A text with a name is a path to embed, or a piece of a docstring that is set aside whole.
		if (n.Kind == code.Text && n.Name == "" || isSum(n)) && !isSum(parent) {
			all = append(all, joined{n, partsOf(n)})
		}
		for _, kids := range [][]*code.Node{n.Kids, n.Aside} {
			for _, kid := range kids {
				visit(kid, n)
			}
		}
	}
	visit(body, nil)
	return all
}

func isSum(n *code.Node) bool { return n != nil && n.Kind == code.Group && n.Name == code.Sum }

func partsOf(n *code.Node) (parts []text.Traced) {
	var current text.Writer
	cut := func() { parts, current = append(parts, current.Traced()), text.Writer{} }
	var add func(*code.Node)
	add = func(n *code.Node) {
		switch {
		case isSum(n):
			for _, kid := range n.Kids {
				add(kid)
			}
		case n.Kind == code.Text:
			for i, part := range n.Parts {
				if i > 0 {
					cut()
				}
				current.Add(part)
			}
		default:
			cut()
		}
	}
	add(n)
	cut()
	return parts
}

// within returns the nearest node that holds another and passes a test, or nil.
func (t *tree) within(n *code.Node, is func(*code.Node) bool) *code.Node {
	for n = t.parents[n]; n != nil && !is(n); {
		n = t.parents[n]
	}
	return n
}

func isFunction(n *code.Node) bool { return n.Kind == code.Func }

// contains reports whether some node at or below n passes a test.
func (t *tree) contains(n *code.Node, is func(*code.Node) bool) bool {
	isBelow := func(kid *code.Node) bool { return t.parents[kid] == n && t.contains(kid, is) }
	return is(n) || slices.ContainsFunc(slices.Concat(n.Kids, n.Aside), isBelow)
}
