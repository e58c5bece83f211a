package template

import (
	"maps"
	"slices"
	"text/template/parse"

	"github.com/remoteclaw/promptscope/builder/internal/value"
)

// Chunks cuts a template into templates whose outputs, one after the other, are its
// own. Each reads as little as it can, so that thirty optional params are thirty
// small problems and not one of a billion cases. It returns nil if it cannot be cut.
func (t *Template) Chunks() []*Template {
	// A chunk repeats the declarations that it needs, which a long chain of them makes quadratic.
	s := splitter{room: 1000 + len(t.file.Text)}
	lists := s.split(t.root, 0)
	if s.room < 0 || len(lists) < 2 {
		return nil
	}
	chunks := make([]*Template, len(lists))
	for i, list := range lists {
		chunks[i], _ = check(t.file, list, t.params) // the whole has passed
	}
	return chunks
}

type splitter struct{ room int }

// A declaration is a {{$name := …}}, with those that it refers to.
type declaration struct {
	node  parse.Node
	order int
	needs []*declaration
}

func (s *splitter) split(list *parse.ListNode, depth int) []*parse.ListNode {
	if list == nil {
		return nil
	}
	if depth > value.MaxDepth || setsVariables(list) {
		return []*parse.ListNode{list}
	}
	var chunks []*parse.ListNode
	declared, takesText := map[string]*declaration{}, false
	for i, node := range list.Nodes {
		if action, ok := node.(*parse.ActionNode); ok && len(action.Pipe.Decl) > 0 {
			d := &declaration{node: node, order: i, needs: referredTo(node, declared)}
			for _, name := range action.Pipe.Decl {
				declared[name.Ident[0]] = d
			}
			continue
		}
		if node.Type() == parse.NodeText && takesText {
			last := chunks[len(chunks)-1]
			last.Nodes = append(last.Nodes, node)
			continue
		}
		parts := s.parts(node, depth)
		for _, part := range parts {
			chunks = append(chunks, listOf(append(s.closure(referredTo(part, declared)), part)...))
		}
		takesText = len(parts) == 1
	}
	return chunks
}

// parts cuts an if or a with into copies that each keep one chunk of its body.
func (s *splitter) parts(node parse.Node, depth int) []parse.Node {
	branch := branchOf(node)
	if branch == nil || node.Type() == parse.NodeRange {
		return []parse.Node{node}
	}
	then, otherwise := s.split(branch.List, depth+1), s.split(branch.ElseList, depth+1)
	if len(then) <= 2 && len(otherwise) <= 2 {
		return []parse.Node{node}
	}
	var parts []parse.Node
	for i, body := range slices.Concat(then, otherwise) {
		part := *branch
		part.List, part.ElseList = body, nil
		if i >= len(then) {
			part.List, part.ElseList = listOf(), body
		}
		if node.Type() == parse.NodeIf {
			parts = append(parts, &parse.IfNode{BranchNode: part})
		} else {
			parts = append(parts, &parse.WithNode{BranchNode: part})
		}
	}
	s.room -= len(parts)
	return parts
}

func (s *splitter) closure(needed []*declaration) []parse.Node {
	all := map[*declaration]bool{}
	for len(needed) > 0 && s.room >= 0 {
		d := needed[0]
		needed = needed[1:]
		if !all[d] {
			all[d], needed = true, append(needed, d.needs...)
			s.room--
		}
	}
	var nodes []parse.Node
	for _, d := range slices.SortedFunc(maps.Keys(all), func(a, b *declaration) int { return a.order - b.order }) {
		nodes = append(nodes, d.node)
	}
	return nodes
}

func referredTo(node parse.Node, declared map[string]*declaration) (found []*declaration) {
	walk(node, func(n parse.Node) {
		if variable, ok := n.(*parse.VariableNode); ok && declared[variable.Ident[0]] != nil {
			found = append(found, declared[variable.Ident[0]])
		}
	})
	return found
}

// setsVariables reports whether one part of a list can change what a later one sees,
// other than by a plain declaration.
func setsVariables(list *parse.ListNode) (sets bool) {
	walk(list, func(n parse.Node) {
		switch n := n.(type) {
		case *parse.PipeNode:
			sets = sets || n.IsAssign
		case *parse.CommandNode:
			sets = sets || slices.ContainsFunc(n.Args, func(arg parse.Node) bool {
				if chain, ok := arg.(*parse.ChainNode); ok {
					arg = chain.Node
				}
				pipe, ok := arg.(*parse.PipeNode)
				return ok && len(pipe.Decl) > 0
			})
		}
	})
	return sets
}
