package code

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"github.com/tdewolff/parse/v2/js"

	"github.com/remoteclaw/promptscope/builder/text"
)

func (r *jsReader) expression(e js.IExpr) *Node {
	switch e := e.(type) {
	case *js.Var:
		return node(Name, r.name(e))
	case *js.LiteralExpr:
		return r.literal(e)
	case *js.TemplateExpr:
		return r.template(e)
	case *js.GroupExpr:
		return r.expression(e.X)
	case *js.DotExpr:
		return node(Member, printed(e.Y), r.expression(e.X))
	case *js.IndexExpr:
		return node(Index, "", r.expression(e.X), r.expression(e.Y))
	case *js.CallExpr:
		if imported := r.loaded(e); imported != nil {
			return imported
		}
		if unwrapped := r.helper(e); unwrapped != nil {
			return unwrapped
		}
		if members := r.namespace(e); members != nil {
			return members
		}
		return r.call(e.X, &e.Args)
	case *js.NewExpr:
		return r.call(e.X, e.Args)
	case *js.ArrayExpr:
		all := group()
		for _, item := range e.List {
			all.Kids = append(all.Kids, r.expression(item.Value))
		}
		return all
	case *js.CommaExpr:
		all := group()
		for _, item := range e.List {
			all.Kids = append(all.Kids, r.expression(item))
		}
		return all
	case *js.ObjectExpr:
		return r.object(e)
	case *js.CondExpr:
		return r.branch(e.Cond, r.expression(e.Cond), r.expression(e.X), r.expression(e.Y))
	case *js.BinaryExpr:
		n := r.binary(e)
		if n.Kind == Define || n.Kind == Store { // an assignment has a value too
			return group(n, r.expression(e.X))
		}
		return n
	case *js.UnaryExpr:
		if e.Op == js.AwaitToken {
			return r.expression(e.X)
		}
		return node(Test, e.Op.String(), r.expression(e.X))
	case *js.YieldExpr:
		return r.expression(e.X)
	case *js.VarDecl:
		return r.declarations(e)
	case *js.ArrowFunc:
		return r.function(e.Params, &e.Body)
	case *js.FuncDecl:
		return r.function(e.Params, &e.Body)
	case *js.MethodDecl:
		return r.function(e.Params, &e.Body)
	case *js.ClassDecl:
		return r.class(e)
	}
	return group()
}

func (r *jsReader) literal(e *js.LiteralExpr) *Node {
	switch {
	case e.TokenType == js.StringToken:
		return r.text([][]byte{e.Data}, nil, false)
	case e.TokenType == js.ThisToken, e.TokenType == js.SuperToken:
		return node(Self, "")
	case e.TokenType == js.RegExpToken:
		return node(Pattern, string(e.Data[1:bytes.LastIndexByte(e.Data, '/')]))
	case js.IsNumeric(e.TokenType):
		return node(Number, string(e.Data))
	}
	return group()
}

func (r *jsReader) template(e *js.TemplateExpr) *Node {
	var tokens [][]byte
	var holes []*Node
	for _, part := range e.List {
		tokens, holes = append(tokens, part.Value), append(holes, r.expression(part.Expr))
	}
	n := r.text(append(tokens, e.Tail), holes, e.Tag != nil)
	if e.Tag != nil {
		return node(Call, "", r.expression(e.Tag), n)
	}
	return n
}

func (r *jsReader) call(callee js.IExpr, args *js.Args) *Node {
	n := node(Call, "", r.expression(callee))
	for i := 0; args != nil && i < len(args.List); i++ {
		arg := r.expression(args.List[i].Value)
		if args.List[i].Rest {
			arg = node(Entry, "...", arg) // it goes to no one parameter
		}
		n.Kids = append(n.Kids, arg)
	}
	return n
}

func (r *jsReader) object(e *js.ObjectExpr) *Node {
	table := node(Table, "")
	for _, property := range e.List {
		key, value := keyOf(property.Name), r.expression(property.Value)
		if method, ok := property.Value.(*js.MethodDecl); ok {
			key = keyOf(&method.Name.PropertyName)
		} else if key == "" && value.Kind == Name && !property.Spread && property.Name == nil {
			key = value.Label()
		}
		if key != "" {
			value = node(Entry, key, value)
		}
		table.Kids = append(table.Kids, value)
	}
	return table
}

func (r *jsReader) declarations(e *js.VarDecl) *Node {
	all := group()
	for _, element := range e.List {
		if element.Default != nil && !isExportsStub(element) {
			all.Kids = append(all.Kids, r.bind(element, nil, Define))
		}
	}
	return all
}

func (r *jsReader) binary(e *js.BinaryExpr) *Node {
	x, y := r.expression(e.X), r.expression(e.Y)
	switch e.Op {
	case js.AddToken:
		return node(Group, Sum, x, y)
	case js.AndToken:
		return r.branch(e.X, x, y, nil)
	case js.OrToken, js.NullishToken:
		return group(x, r.branch(e.X, x, nil, y))
	case js.EqToken, js.AddEqToken, js.OrEqToken, js.NullishEqToken, js.AndEqToken:
		switch {
		case r.export(x, y), r.addMember(x, y):
			return group()
		case x.Kind == Name:
			return node(Define, x.Name, y)
		}
		return node(Store, "", x, y)
	}
	return node(Test, e.Op.String(), x, y)
}

func (r *jsReader) branch(written js.IExpr, condition, then, otherwise *Node) *Node {
	n := node(If, "", condition, then, otherwise)
	n.Written = func(below text.Place) string { return asWritten(printed(written), below) }
	return n
}

func printed(e js.IExpr) string {
	var out strings.Builder
	if e != nil {
		e.JS(&out)
	}
	return out.String()
}

var arrowBody = text.LazyRegexp(`=> \{\s*return (.*?);\s*\}`)

var conditionToken = text.LazyRegexp("void 0|[\\pL_$][\\pL_$]*\\d*|\\S")

// asWritten finds a condition above a place in its source. The tree has no positions, and
// esbuild has changed the condition's quotes and blanks, and may have numbered its names.
func asWritten(condition string, below text.Place) string {
	condition = arrowBody().ReplaceAllString(condition, "=> $1")
	var pattern []string
	for _, token := range conditionToken().FindAllString(condition, 200) {
		switch name := strings.TrimRightFunc(token, unicode.IsDigit); {
		case (token == "(" || token == ")") && strings.Contains(condition, "=>"): // around an arrow's parameter, they may be esbuild's
			pattern = append(pattern, regexp.QuoteMeta(token)+"?")
		case token == "void 0":
			pattern = append(pattern, "undefined")
		case token == "'" || token == `"` || token == "`":
			pattern = append(pattern, "['\"`]")
		case name != token && name != "":
			pattern = append(pattern, regexp.QuoteMeta(name)+`\d*`)
		default:
			pattern = append(pattern, regexp.QuoteMeta(token))
		}
	}
	above := below.File.Text[max(0, below.Offset-20_000):below.Offset]
	found := append([]string{condition}, regexp.MustCompile(strings.Join(pattern, `\s*`)).FindAllString(above, -1)...)
	return found[len(found)-1]
}
