package code

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"github.com/remoteclaw/promptscope/builder/internal/reach/bundle"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Exports is the name that a bundle's module has for the table of its exports.
const Exports = "#exports"

// ReadJavaScript reads a bundle. It also returns what to insert, so that the running
// bundle tells which of its strings it evaluates.
func ReadJavaScript(b *bundle.Bundle) (*Node, []bundle.Insertion, error) {
	r, statements, err := parseJavaScript(b)
	for _, statement := range statements {
		read := r.statement(statement)
		r.body.Kids = append(r.body.Kids, read)
	}
	return r.body, r.insertions, err
}

func parseJavaScript(b *bundle.Bundle) (*jsReader, []js.IStmt, error) {
	r := &jsReader{
		bundle: b, source: append(make([]byte, 0, len(b.Code.Text)+1), b.Code.Text...), body: group(),
		names: map[*js.Var]string{}, classNames: map[string]*js.Var{}, namespaces: map[string]*Node{},
	}
	tree, err := js.Parse(parse.NewInputBytes(r.source), js.Options{})
	if fault, ok := errors.AsType[*parse.Error](err); ok {
		at, _ := b.Origin(b.Code.AtLine(fault.Line).Offset + fault.Column - 1)
		err = at.Errorf("%s", fault.Message)
	}
	if err != nil {
		return r, nil, err
	}
	r.topLevel = tree.Declared
	return r, tree.List, nil
}

type jsReader struct {
	bundle     *bundle.Bundle
	source     []byte
	names      map[*js.Var]string
	topLevel   js.VarArray
	body       *Node
	insertions []bundle.Insertion
	// depth counts the functions around the code that is being read.
	depth int
	// commonJS has the exports of the CommonJS file that is being read.
	commonJS *Node
	// classNames has the names of class expressions, which the parser does not link to their uses.
	classNames map[string]*js.Var
	// namespaces has the table of each namespace and enum, by the name that it has inside.
	namespaces map[string]*Node
	// imported has the names that a file imports. It is nil for a bundle, which is also run.
	imported map[string]bool
}

// offsetOf relies on the parser's tokens being slices of its input.
func (r *jsReader) offsetOf(token []byte) int {
	return int(reflect.ValueOf(token).Pointer() - reflect.ValueOf(r.source).Pointer())
}

func (r *jsReader) name(v *js.Var) string {
	for v.Link != nil {
		v = v.Link
	}
	if v.Decl == js.NoDecl {
		if r.imported[string(v.Data)] {
			return string(v.Data)
		}
		v = cmp.Or(r.classNames[string(v.Data)], v)
	}
	if r.names[v] == "" {
		_, original := r.bundle.Origin(r.offsetOf(v.Data))
		if !strings.HasPrefix(string(v.Data), original) {
			original = ""
		}
		r.names[v] = cmp.Or(original, string(v.Data)) + "#" + strconv.Itoa(len(r.names))
	}
	return r.names[v]
}

func (r *jsReader) block(list []js.IStmt) *Node {
	all := group()
	for _, statement := range list {
		all.Kids = append(all.Kids, r.statement(statement))
	}
	return all
}

func (r *jsReader) statement(s js.IStmt) *Node {
	switch s := s.(type) {
	case *js.BlockStmt:
		if s != nil {
			return r.block(s.List)
		}
	case *js.ExprStmt:
		if operation, ok := s.Value.(*js.BinaryExpr); ok {
			return r.binary(operation)
		}
		if helperCalled(s.Value) != "__name" {
			return r.expression(s.Value)
		}
	case *js.VarDecl, *js.ClassDecl:
		return r.expression(s.(js.IExpr))
	case *js.FuncDecl:
		return node(Define, r.name(s.Name), r.expression(s))
	case *js.IfStmt:
		return r.branch(s.Cond, r.expression(s.Cond), r.statement(s.Body), r.statement(s.Else))
	case *js.WhileStmt:
		return r.branch(s.Cond, r.expression(s.Cond), r.statement(s.Body), nil)
	case *js.DoWhileStmt:
		return group(r.statement(s.Body)).with(r.expression(s.Cond))
	case *js.ForStmt:
		loop := group(r.expression(s.Init), r.branch(s.Cond, r.expression(s.Cond), r.statement(s.Body), nil))
		return loop.with(r.expression(s.Post))
	case *js.ForOfStmt:
		return r.loop(s.Init, s.Value, s.Body)
	case *js.ForInStmt:
		return r.loop(s.Init, s.Value, s.Body)
	case *js.SwitchStmt:
		return r.cases(s)
	case *js.TryStmt:
		return node(Group, Try, r.statement(s.Body), r.handler(s), r.statement(s.Finally))
	case *js.LabelledStmt:
		return r.statement(s.Value)
	case *js.ReturnStmt:
		return node(Leave, "", r.expression(s.Value))
	case *js.ThrowStmt:
		return node(Leave, "").with(r.expression(s.Value))
	case *js.BranchStmt:
		return node(Leave, "")
	case *js.ExportStmt:
		return r.exports(s)
	}
	return group()
}

func (r *jsReader) handler(s *js.TryStmt) *Node {
	n := node(Group, Catch, branch("an error is caught", nil, r.statement(s.Catch), nil))
	caught := r.bind(js.BindingElement{Binding: s.Binding}, group(), Define)
	return n.with(caught).with(caught.Kids...)
}

func (r *jsReader) loop(variable, over js.IExpr, body *js.BlockStmt) *Node {
	all, items := group(), node(Each, "", r.expression(over))
	switch variable := variable.(type) {
	case *js.VarDecl:
		all = r.bind(variable.List[0], items, Define)
	case *js.Var:
		all = node(Define, r.name(variable), items)
	}
	return group(all, r.branch(over, items, r.statement(body), nil))
}

func (r *jsReader) cases(s *js.SwitchStmt) *Node {
	all, subject := group(), r.expression(s.Init)
	condition := node(Test, "==", subject)
	for _, clause := range s.List {
		condition.Kids = append(condition.Kids, r.expression(clause.Cond))
		if len(clause.List) == 0 {
			continue // it shares the next one's body
		}
		written := printed(s.Init) + " is " + cmp.Or(printed(clause.Cond), "anything else")
		all.Kids, condition = append(all.Kids, group(branch(written, condition, r.block(clause.List), nil))), node(Test, "==", subject)
	}
	return all
}

var typedName = text.LazyRegexp(`^\w+\s*:[^,)\n]*`)

// bind gives the names of a pattern their parts of a value.
func (r *jsReader) bind(element js.BindingElement, value *Node, kind Kind) *Node {
	switch {
	case value == nil:
		value = r.expression(element.Default)
	case element.Default != nil:
		value = group(value, r.expression(element.Default))
	}
	all := group()
	switch pattern := element.Binding.(type) {
	case *js.Var:
		n := node(kind, r.name(pattern), value)
		if at, _ := r.bundle.Origin(r.offsetOf(pattern.Data)); kind == Param && element.Default == nil && at.File != nil {
			declared := typedName().FindString(at.File.Text[at.Offset:min(len(at.File.Text), at.Offset+200)])
			n.Required = declared != "" && !strings.Contains(declared, "undefined")
		}
		return n
	case *js.BindingObject:
		for _, item := range pattern.List {
			all.Kids = append(all.Kids, r.bind(item.Value, node(Member, keyOf(item.Key), value), Define))
		}
		if pattern.Rest != nil {
			all.Kids = append(all.Kids, node(Define, r.name(pattern.Rest), value))
		}
	case *js.BindingArray:
		for _, item := range append(pattern.List, js.BindingElement{Binding: pattern.Rest}) {
			all.Kids = append(all.Kids, r.bind(item, value, Define))
		}
	}
	if kind == Param {
		return node(Param, "", all)
	}
	return all
}

func keyOf(name *js.PropertyName) string {
	if name == nil {
		return ""
	}
	switch computed := name.Computed.(type) {
	case *js.LiteralExpr: // esbuild has put in an enum's value
		return strings.Trim(string(computed.Data), `"'`)
	case *js.DotExpr: // the member's name stands in for its value
		return printed(computed.Y)
	}
	return strings.Trim(string(name.Literal.Data), `"'`)
}

func (r *jsReader) function(params js.Params, body *js.BlockStmt) *Node {
	r.depth++
	defer func() { r.depth-- }()
	n := node(Func, "")
	for _, param := range params.List {
		n.Kids = append(n.Kids, r.bind(param, nil, Param))
	}
	if name, ok := params.Rest.(*js.Var); ok {
		n.Kids = append(n.Kids, &Node{Kind: Param, Name: r.name(name), Kids: []*Node{group()}, Rest: true})
	}
	n.Kids = append(n.Kids, r.statement(body))
	return n
}

func (r *jsReader) class(c *js.ClassDecl) *Node {
	isNamedExpression := c.Name != nil && c.Name.Decl == js.ExprDecl // as esbuild writes each class that refers to itself
	if isNamedExpression {
		r.classNames[string(c.Name.Data)] = c.Name
	}
	n := node(Class, "", r.expression(c.Extends))
	for _, element := range c.List {
		if element.StaticBlock != nil {
			n.Kids = append(n.Kids, r.statement(element.StaticBlock))
			continue
		}
		name, value := element.Name, r.expression(element.Init)
		if element.Method != nil {
			name, value = element.Method.Name, r.expression(element.Method)
		}
		key := keyOf(&name.PropertyName)
		if name.Private != nil {
			key = string(name.Private.Data)
		}
		n.Kids = append(n.Kids, node(Define, key, value))
	}
	switch {
	case isNamedExpression:
		r.body.Kids = append(r.body.Kids, node(Define, r.name(c.Name), n))
		return node(Name, r.name(c.Name))
	case c.Name != nil:
		return node(Define, r.name(c.Name), n)
	}
	return n
}

// text reads a string or a template, whose tokens still have their quotes.
func (r *jsReader) text(tokens [][]byte, holes []*Node, tagged bool) *Node {
	n, start := node(Text, "", holes...), r.offsetOf(tokens[0])
	for _, token := range tokens {
		at, _ := r.bundle.Origin(r.offsetOf(token))
		if at.File == nil {
			return group(holes...)
		}
		inner, opensHole := strings.CutSuffix(string(token[1:]), "${")
		if !opensHole {
			inner = inner[:len(inner)-1]
		}
		value := unescape(inner)
		part := at.File.Excerpt(0, len(at.File.Text)) // an imported text file has no quotes and no escapes
		if value != part.Text {
			part, _ = align(value, at)
		}
		n.Parts = append(n.Parts, part)
	}
	if last := tokens[len(tokens)-1]; r.depth > 0 && !tagged && r.imported == nil {
		n.Mark = strconv.Itoa(start)
		r.insertions = append(r.insertions,
			bundle.Insertion{Offset: start, Text: fmt.Sprintf("(__promptscope_ran.add(%d),", start)}, bundle.Insertion{Offset: r.offsetOf(last) + len(last), Text: ")"})
	}
	return n
}

var anyEscape = text.LazyRegexp(`(?:\\u[0-9a-fA-F]{4})+|\\u\{\w+\}|\\x\w\w|\\(?s:.)`)

func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	return anyEscape().ReplaceAllStringFunc(s, func(written string) string {
		if i := strings.IndexByte("ntrbfv0", written[1]); i >= 0 {
			return "\n\t\r\b\f\v\x00"[i : i+1]
		}
		var units []uint16
		for digits := range strings.FieldsFuncSeq(written, func(r rune) bool { return strings.ContainsRune(`\ux{}`, r) }) {
			if point, err := strconv.ParseUint(digits, 16, 21); err == nil && len(written) > 2 && point > 0xffff {
				return string(rune(point))
			} else if err == nil && len(written) > 2 {
				units = append(units, uint16(point))
			}
		}
		return cmp.Or(string(utf16.Decode(units)), strings.TrimSuffix(written[1:], "\n"))
	})
}
