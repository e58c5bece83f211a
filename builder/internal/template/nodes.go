package template

import (
	"cmp"
	"strconv"
	"text/template/parse"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

func placeOf(file *text.File, n parse.Node) text.Place { return file.At(int(n.Position())) }

func excerpt(file *text.File, n *parse.TextNode) text.Traced {
	return file.Excerpt(int(n.Pos), int(n.Pos)+len(n.Text))
}

func literalOf(file *text.File, node parse.Node) value.Value {
	at := placeOf(file, node)
	switch n := node.(type) {
	case *parse.StringNode:
		return value.NewString(validUTF8(n.Text), at)
	case *parse.BoolNode:
		return value.NewBool(n.True, at)
	case *parse.NumberNode:
		digits := strconv.FormatFloat(n.Float64, 'g', -1, 64)
		if n.IsInt {
			digits = strconv.FormatInt(n.Int64, 10)
		}
		number := value.NewString(digits, at)
		number.Kind = value.Number
		return number
	}
	return value.Value{}
}

// validUTF8 mends what an escape such as "\xff" can put in a string literal.
func validUTF8(s string) string { return string([]rune(s)) }

func listOf(nodes ...parse.Node) *parse.ListNode {
	return &parse.ListNode{NodeType: parse.NodeList, Nodes: nodes}
}

func branchOf(node parse.Node) *parse.BranchNode {
	switch n := node.(type) {
	case *parse.IfNode:
		return &n.BranchNode
	case *parse.WithNode:
		return &n.BranchNode
	case *parse.RangeNode:
		return &n.BranchNode
	}
	return nil
}

// walk visits a node and all below it, but for the variables that a pipeline declares.
func walk(node parse.Node, visit func(parse.Node)) {
	visit(node)
	var children []parse.Node
	switch n := node.(type) {
	case *parse.ListNode:
		children = n.Nodes
	case *parse.ActionNode:
		children = append(children, n.Pipe)
	case *parse.CommandNode:
		children = n.Args
	case *parse.ChainNode:
		children = append(children, n.Node)
	case *parse.PipeNode:
		for _, command := range n.Cmds {
			children = append(children, command)
		}
	}
	if branch := branchOf(node); branch != nil {
		children = append(children, branch.Pipe, branch.List, cmp.Or(branch.ElseList, listOf()))
	}
	for _, child := range children {
		walk(child, visit)
	}
}
