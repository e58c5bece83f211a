package template

import (
	"slices"
	"strings"
	"text/template/parse"
)

// Ragged reports for its start and its end whether a loop may stand there whose items choose
// between texts with blanks. Trimming takes those, so an item at that end may be largest
// with other values than the rest.
func (t *Template) Ragged() (ends [2]bool) {
	nodes := slices.Clone(t.root.Nodes)
	for side := range ends {
		for _, n := range nodes {
			if fixed, ok := n.(*parse.TextNode); ok && strings.TrimSpace(string(fixed.Text)) != "" {
				break
			}
			ends[side] = ends[side] || loopChooses(n, false)
		}
		slices.Reverse(nodes)
	}
	return ends
}

func loopChooses(n parse.Node, inLoop bool) bool {
	var branch *parse.BranchNode
	isLoop := false
	switch n := n.(type) {
	case *parse.ListNode:
		return n != nil && slices.ContainsFunc(n.Nodes, func(inner parse.Node) bool { return loopChooses(inner, inLoop) })
	case *parse.IfNode:
		branch = &n.BranchNode
	case *parse.WithNode:
		branch = &n.BranchNode
	case *parse.RangeNode:
		branch, isLoop = &n.BranchNode, true
	default:
		return false
	}
	// A branch that only adds text when a value is there is largest with it, wherever it stands.
	onlyAdds := branch.ElseList == nil && len(branch.Pipe.Cmds) == 1 && len(branch.Pipe.Cmds[0].Args) == 1
	return inLoop && !onlyAdds || loopChooses(branch.List, inLoop || isLoop) || loopChooses(branch.ElseList, inLoop)
}
