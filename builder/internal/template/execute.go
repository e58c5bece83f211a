package template

import (
	"errors"
	"text/template/parse"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// maxSteps ends loops that are finite only in theory.
const maxSteps = 4_000_000

var (
	errBreak    = errors.New("break")
	errContinue = errors.New("continue")
	errTooLarge = errors.New("the text is over the limit of 16 MiB")
)

// Execute renders the template over an object of params.
func (t *Template) Execute(params value.Value) (text.Traced, error) {
	r := run{file: t.file, variables: withRoot(params)}
	r.out.Grow(min(len(t.file.Text), 1<<10), min(len(t.Literals)+len(t.Prints), 32))
	err := r.list(t.root, params)
	return r.out.Traced(), err
}

type run struct {
	file      *text.File
	variables variables[value.Value]
	out       text.Writer
	steps     int
}

func (r *run) fail(n parse.Node, format string, args ...any) error {
	return placeOf(r.file, n).Errorf(format, args...)
}

func (r *run) spend(n parse.Node, steps int) error {
	r.steps += steps
	if r.steps > maxSteps {
		return r.fail(n, "the template is over the limit of %s steps", text.Number(maxSteps))
	}
	return nil
}

func (r *run) list(list *parse.ListNode, dot value.Value) error {
	if list == nil {
		return nil
	}
	if err := r.spend(list, 1+len(list.Nodes)); err != nil {
		return err
	}
	for _, node := range list.Nodes {
		if err := r.node(node, dot); err != nil {
			return err
		}
		if r.out.Len() > text.MaxSize {
			return r.fail(node, "%s", errTooLarge)
		}
	}
	return nil
}

func (r *run) node(node parse.Node, dot value.Value) error {
	switch n := node.(type) {
	case *parse.TextNode:
		r.out.Add(excerpt(r.file, n))
	case *parse.ActionNode:
		result, err := r.pipeline(n.Pipe, dot)
		if err == nil && len(n.Pipe.Decl) == 0 {
			r.print(result, placeOf(r.file, n))
		}
		return err
	case *parse.IfNode:
		return r.branch(&n.BranchNode, dot)
	case *parse.WithNode:
		return r.branch(&n.BranchNode, dot)
	case *parse.RangeNode:
		return r.branch(&n.BranchNode, dot)
	case *parse.BreakNode:
		return errBreak
	case *parse.ContinueNode:
		return errContinue
	}
	return nil
}

func (r *run) print(v value.Value, at text.Place) {
	var w text.Writer
	write(&w, v, at)
	printed := w.Traced()
	for i := range printed.Spans {
		printed.Spans[i].PrintedAt = at
	}
	r.out.Add(printed)
}

func (r *run) branch(n *parse.BranchNode, dot value.Value) error {
	defer r.variables.release(r.variables.mark())
	result, err := r.pipeline(n.Pipe, dot)
	if err != nil {
		return err
	}
	if param := result.SpanAt(0).Param; result.Kind == value.Bool && param != "" {
		// A flag is never printed, so this is the only trace that it leaves.
		r.out.Add(text.Traced{Spans: []text.Span{{From: placeOf(r.file, n), Param: param, PrintedAt: placeOf(r.file, n)}}})
	}
	switch {
	case n.NodeType == parse.NodeRange && result.Kind != value.List && result.Kind != value.Null:
		return r.fail(n.Pipe, rangeNeedsList, result.Kind)
	case !result.Truthy():
		return r.list(n.ElseList, dot)
	case n.NodeType == parse.NodeIf:
		return r.list(n.List, dot)
	case n.NodeType == parse.NodeWith:
		return r.list(n.List, result)
	}
	return r.loop(n, result.Items)
}

func (r *run) loop(n *parse.BranchNode, items []value.Value) error {
	declared, names := r.variables.mark(), n.Pipe.Decl
	for i, item := range items {
		r.variables.release(declared)
		if len(names) > 0 {
			*r.variables.lookup(names[len(names)-1].Ident[0]) = item
		}
		if len(names) > 1 {
			*r.variables.lookup(names[0].Ident[0]) = value.NewInt(i, placeOf(r.file, names[0]))
		}
		if err := r.list(n.List, item); errors.Is(err, errBreak) {
			break
		} else if err != nil && !errors.Is(err, errContinue) {
			return err
		}
	}
	return nil
}

func (r *run) pipeline(pipe *parse.PipeNode, dot value.Value) (result value.Value, err error) {
	for i, command := range pipe.Cmds {
		if name, isCall := command.Args[0].(*parse.IdentifierNode); !isCall {
			result, err = r.operand(command.Args[0], dot)
		} else if i == 0 {
			result, err = r.call(name, command.Args[1:], dot)
		} else {
			result, err = r.call(name, command.Args[1:], dot, result)
		}
		if err != nil {
			return result, err
		}
	}
	for _, declared := range pipe.Decl {
		if held := r.variables.lookup(declared.Ident[0]); pipe.IsAssign && held != nil {
			*held = result
		} else {
			r.variables.declare(declared.Ident[0], result)
		}
	}
	return result, nil
}

func (r *run) call(name *parse.IdentifierNode, operands []parse.Node, dot value.Value, piped ...value.Value) (value.Value, error) {
	var args []value.Value
	for _, operand := range operands {
		arg, err := r.operand(operand, dot)
		if err != nil {
			return arg, err
		}
		if name.Ident == "and" && !arg.Truthy() || name.Ident == "or" && arg.Truthy() {
			return arg, nil
		}
		args = append(args, arg)
	}
	args = append(args, piped...)
	result, err := functions[name.Ident].call(args, placeOf(r.file, name))
	if err != nil {
		return result, r.fail(name, "%s: %s", name.Ident, err)
	}
	return result, r.spend(name, cost(result))
}

func (r *run) operand(node parse.Node, dot value.Value) (value.Value, error) {
	var fields []string
	var err error
	switch n := node.(type) {
	case *parse.DotNode:
	case *parse.FieldNode:
		fields = n.Ident
	case *parse.VariableNode:
		held := r.variables.lookup(n.Ident[0])
		if held == nil {
			return dot, r.fail(n, "undefined variable %s", n.Ident[0])
		}
		dot, fields = *held, n.Ident[1:]
	case *parse.ChainNode:
		dot, err = r.operand(n.Node, dot)
		fields = n.Field
	case *parse.PipeNode:
		dot, err = r.pipeline(n, dot)
	default:
		dot = literalOf(r.file, node)
	}
	if err != nil {
		return dot, err
	}
	for _, field := range fields {
		if dot.Kind != value.Object && dot.Kind != value.Null {
			return dot, r.fail(node, noSuchField, dot.Kind, field)
		}
		dot = dot.Get(field)
	}
	return dot, r.spend(node, cost(dot))
}

// cost charges for size, so that few steps over huge values end too.
func cost(v value.Value) int { return 1 + len(v.Text)/128 + len(v.Spans)/4 + len(v.Items)/16 }
