package template

import (
	"maps"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A checker finds at load what would otherwise fail only in a rare variant.
type checker struct {
	*Template
	value.Reader
	root      binding
	variables variables[binding]
	// loops are the lists that are being ranged over, and byPosition those of them
	// whose position has chosen the branch at hand.
	loops, byPosition origins
}

// A binding is what is known of an expression before it runs.
type binding struct {
	Type
	root bool
	// carries names the params whose text the expression may hold.
	carries []string
	from    origins
	// literal is the text of an expression that is written out.
	literal *string
}

func (c *checker) fail(n parse.Node, format string, args ...any) {
	c.Fail(placeOf(c.file, n), format, args...)
}

func (c *checker) list(list *parse.ListNode, dot binding, depth int) {
	if list == nil {
		return
	}
	if depth > value.MaxDepth {
		c.fail(list, "over the limit of %d levels of nesting", value.MaxDepth)
		return
	}
	for _, node := range list.Nodes {
		switch n := node.(type) {
		case *parse.TextNode:
			c.Literals = append(c.Literals, excerpt(c.file, n))
		case *parse.ActionNode:
			if result := c.pipeline(n.Pipe, dot, depth); len(n.Pipe.Decl) == 0 {
				c.Prints = append(c.Prints, result.carries...)
				c.use(n, Use{Kind: Printed}, result.from)
			}
		case *parse.IfNode:
			c.branch(&n.BranchNode, dot, depth)
		case *parse.WithNode:
			c.branch(&n.BranchNode, dot, depth)
		case *parse.RangeNode:
			c.branch(&n.BranchNode, dot, depth)
		case *parse.BreakNode:
			c.use(n, Use{Kind: ByPosition}, c.loops)
		case *parse.TemplateNode:
			c.fail(n, refusedDefine)
		}
	}
}

func (c *checker) branch(n *parse.BranchNode, dot binding, depth int) {
	outer, loops, byPosition := c.variables.mark(), c.loops, c.byPosition
	result, inner := c.pipeline(n.Pipe, dot, depth), dot
	if n.NodeType != parse.NodeRange {
		c.test(n.Pipe, result.from, mostBytes(n.ElseList, 0))
		c.byPosition = union(c.byPosition, result.from.positions())
	}
	switch n.NodeType {
	case parse.NodeWith:
		inner = result
	case parse.NodeRange:
		if result.Kind != value.List && result.Kind != value.Null {
			c.fail(n.Pipe, rangeNeedsList, result.Kind)
		}
		c.use(n.Pipe, Use{Kind: Ranged}, result.from)
		if n.ElseList != nil {
			c.test(n.Pipe, result.from, unlimited)
		}
		c.loops = union(c.loops, result.from)
		inner = binding{carries: result.carries, from: result.from.changed(func(o *Origin) { o.Item, o.Cut, o.Picked = true, false, false })}
		if result.Fields != nil {
			inner.Type = Type{Kind: value.Object, Fields: result.Fields}
		}
		for i, declared := range n.Pipe.Decl {
			if i == len(n.Pipe.Decl)-1 {
				c.rebind(declared, inner)
			} else {
				c.rebind(declared, binding{Type: Type{Kind: value.Number}, from: result.from.changed(func(o *Origin) { o.position = true })})
			}
		}
	}
	declared := c.variables.mark()
	c.list(n.List, inner, depth+1)
	c.variables.release(declared)
	c.loops = loops
	if n.ElseList != nil && len(n.ElseList.Nodes) != 1 {
		depth++ // a lone node is "else if", which reads as a sibling
	}
	c.list(n.ElseList, dot, depth)
	c.variables.release(outer)
	c.byPosition = byPosition
}

const rangeNeedsList = "range takes only a list, not %s"

func (c *checker) bind(n *parse.VariableNode, to binding, assign bool) {
	switch held := c.variables.lookup(n.Ident[0]); {
	case n.Ident[0] == "$":
		c.fail(n, "$ stands for the params and cannot be set")
	case !assign:
		c.variables.declare(n.Ident[0], to)
	case held == nil:
		c.fail(n, "undefined variable %s", n.Ident[0])
	default:
		// In a loop, one item can now change what becomes of the next.
		c.use(n, Use{Kind: ByPosition}, c.loops)
		if len(c.loops) > 0 {
			c.use(n, Use{Kind: Examined}, to.from)
		}
		*held = binding{carries: union(held.carries, to.carries), from: union(held.from, to.from)}
	}
}

// rebind gives a variable of a range its item or its position, in place of the list.
func (c *checker) rebind(n *parse.VariableNode, to binding) {
	if held := c.variables.lookup(n.Ident[0]); held != nil && n.Ident[0] != "$" {
		*held = binding{carries: union(held.carries, to.carries), from: to.from}
	}
}

func (c *checker) pipeline(pipe *parse.PipeNode, dot binding, depth int) binding {
	if depth > value.MaxDepth {
		c.fail(pipe, "over the limit of %d levels of nesting", value.MaxDepth)
		return binding{}
	}
	var result binding
	for i, command := range pipe.Cmds {
		name, isCall := command.Args[0].(*parse.IdentifierNode)
		if !isCall {
			if i > 0 || len(command.Args) > 1 {
				c.fail(command, "%s is no function, so it takes no arguments", command.Args[0])
			}
			result = c.operand(command.Args[0], dot, depth, false)
			continue
		}
		var args []binding
		for j, arg := range command.Args[1:] {
			args = append(args, c.operand(arg, dot, depth, name.Ident == "hash" && j == 1))
		}
		if i > 0 {
			args = append(args, result)
		}
		result = c.call(name, args)
	}
	for _, declared := range pipe.Decl {
		c.bind(declared, result, pipe.IsAssign)
	}
	return result
}

func (c *checker) call(name *parse.IdentifierNode, args []binding) binding {
	f, known := functions[name.Ident]
	if _, isParam := c.root.Fields[name.Ident]; !known && isParam {
		c.fail(name, "%s is a param; write .%[1]s", name.Ident)
	} else if !known {
		c.fail(name, "%s", text.Unknown("function", name.Ident, slices.Sorted(maps.Keys(functions))))
	} else if len(args) < f.fewest || f.most > 0 && len(args) > f.most {
		c.fail(name, "%s cannot take %s", name.Ident, text.Plural(len(args), "argument"))
	}
	result := binding{Type: Type{Kind: f.gives}}
	if c.Err == nil {
		result.from = c.follow(name, args)
	}
	for _, arg := range args {
		if f.carries {
			result.carries = union(result.carries, arg.carries)
		}
	}
	return result
}

func (c *checker) operand(node parse.Node, dot binding, depth int, secretAllowed bool) binding {
	var result binding
	switch n := node.(type) {
	case *parse.DotNode:
		result = c.fields(n, dot, nil)
	case *parse.FieldNode:
		result = c.fields(n, dot, n.Ident)
	case *parse.VariableNode:
		if held := c.variables.lookup(n.Ident[0]); held != nil {
			result = c.fields(n, *held, n.Ident[1:])
		} else {
			c.fail(n, "undefined variable %s", n.Ident[0])
		}
	case *parse.ChainNode:
		result = c.fields(n, c.operand(n.Node, dot, depth, false), n.Field)
	case *parse.PipeNode:
		result = c.pipeline(n, dot, depth+1)
	case *parse.IdentifierNode:
		result = c.call(n, nil)
	case *parse.StringNode, *parse.NumberNode, *parse.BoolNode:
		literal := literalOf(c.file, n)
		c.Literals, result.Kind = append(c.Literals, literal.Traced), literal.Kind
		result.literal = &literal.Text
	}
	if result.root {
		// The sweep relies on knowing every param that a section reads.
		c.fail(node, "%s stands for all params here; name one, as in .userName", node)
	}
	if result.Secret && !secretAllowed {
		c.fail(node, "%s is secret, so it can only be the second argument of hash", node)
	}
	return result
}

func (c *checker) fields(n parse.Node, of binding, names []string) binding {
	for _, name := range names {
		field, declared := of.Fields[name]
		_, isParam := c.root.Fields[name]
		switch {
		case of.root && !declared:
			c.fail(n, "%s", text.Unknown("param", name, slices.Sorted(maps.Keys(of.Fields))))
		case of.root:
			c.Reads, of.carries = append(c.Reads, name), []string{name}
		case of.Kind == value.Object && (declared || of.Fields == nil), of.Kind == value.Null && !isParam:
		case isParam && n.Type() == parse.NodeField:
			c.fail(n, "the dot moves inside with and range; write $.%s for the param", name)
		case of.Kind == value.Object:
			c.fail(n, "%s", text.Unknown("field", name, slices.Sorted(maps.Keys(of.Fields))))
		case of.Kind != value.Null:
			c.fail(n, noSuchField, of.Kind, name)
		}
		from := of.from.field(name)
		if of.root {
			from = origins{{Path: name}}
		}
		of = binding{Type: field, carries: of.carries, from: from}
	}
	if len(names) > 0 {
		c.use(n, Use{Kind: Read}, of.from)
	}
	for _, list := range c.byPosition {
		if slices.ContainsFunc(of.from, func(o Origin) bool { return !o.position && strings.HasPrefix(o.Path, list.Path) }) {
			c.use(n, Use{Kind: ByPosition}, origins{{Path: list.Path}})
		}
	}
	return of
}

const noSuchField = "%s has no field %s"

func union[S ~[]E, E comparable](set, more S) S {
	set = slices.Clip(set) // it may be shared
	for _, item := range more {
		if !slices.Contains(set, item) {
			set = append(set, item)
		}
	}
	return set
}

// distinct keeps the first of each name.
func distinct(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		repeated := seen[name]
		seen[name] = true
		return repeated
	})
}
