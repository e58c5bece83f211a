// Package template runs Go text/template source over params. The standard
// library parses it; the tree is evaluated here, because text/template can
// neither say where its output came from nor be made to stop.
package template

import (
	"strconv"
	"strings"
	"text/template/parse"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// maxActions keeps the recursive parser's stack small.
const maxActions = 200_000

// A Type is what a template may assume about a value.
type Type struct {
	// Kind is value.Null where the type is not known.
	Kind value.Kind
	// Fields are those of an object, or of each item of a list, if declared.
	Fields map[string]Type
	// Secret values may only key a hash.
	Secret bool
}

// A Template is a parsed and checked section file.
type Template struct {
	// Reads names the params that the output depends on, and Prints those whose
	// text can reach it.
	Reads, Prints []string
	// Literals is all the template's own text, whether or not a branch is taken.
	Literals []text.Traced
	// Uses is all that it does with the params.
	Uses []Use

	params map[string]Type
	file   *text.File
	root   *parse.ListNode
}

// Parse reads a template that may use the given params.
func Parse(file *text.File, params map[string]Type) (*Template, error) {
	if strings.Count(file.Text, "{{") > maxActions {
		return nil, file.At(0).Errorf("over the limit of %s template actions", text.Number(maxActions))
	}
	if err := limitVariables(file); err != nil {
		return nil, err
	}
	const name = "section\x00" // no define can take this name
	tree, defined := parse.New(name), map[string]*parse.Tree{}
	tree.Mode = parse.SkipFuncCheck
	if _, err := tree.Parse(file.Text, "", "", defined); err != nil {
		return nil, syntaxError(file, name, err)
	}
	delete(defined, name)
	if len(defined) > 0 {
		first := len(file.Text)
		for _, other := range defined {
			first = min(first, int(other.Root.Pos))
		}
		return nil, file.At(strings.LastIndex(file.Text[:first], "{{")).Errorf(refusedDefine)
	}
	return check(file, tree.Root, params)
}

func check(file *text.File, root *parse.ListNode, params map[string]Type) (*Template, error) {
	t := &Template{file: file, root: root, params: params}
	c := checker{Template: t, root: binding{Type: Type{Kind: value.Object, Fields: params}, root: true}}
	c.variables = withRoot(c.root)
	c.list(t.root, c.root, 0)
	t.Reads, t.Prints = distinct(t.Reads), distinct(t.Prints)
	return t, c.Err
}

const refusedDefine = "define, block and template are not allowed; give shared text a section of its own"

func syntaxError(file *text.File, name string, err error) error {
	number, cause, _ := strings.Cut(strings.TrimPrefix(err.Error(), "template: "+name+":"), ": ")
	if before, start, ok := strings.Cut(cause, " started at "+name+":"); ok {
		cause, number = before, start
	}
	if cause == "unexpected EOF" {
		cause = "an if, with or range has no {{end}}"
	}
	line, _ := strconv.Atoi(number)
	return file.AtLine(line).Errorf("invalid template: %s", cause)
}
