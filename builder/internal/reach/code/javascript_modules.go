package code

import (
	"cmp"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"github.com/remoteclaw/promptscope/builder/text"
)

// This file undoes what esbuild wraps around the files of a bundle, so that each export
// is followed by itself.

// helperCalled returns the name of the function that an expression calls, if it is esbuild's.
func helperCalled(e js.IExpr) string {
	if call, ok := e.(*js.CallExpr); ok {
		if v, ok := call.X.(*js.Var); ok && (strings.HasPrefix(string(v.Data), "__") || strings.HasPrefix(string(v.Data), "require_")) {
			return string(v.Data)
		}
	}
	return ""
}

// helper returns nil for a call that is not to one of esbuild's.
func (r *jsReader) helper(call *js.CallExpr) *Node {
	args := call.Args.List
	switch name := helperCalled(call); {
	case strings.HasPrefix(name, "require_") && len(args) == 0:
		return r.expression(call.X)
	case len(args) == 0:
	case dynamicImport(call) != nil:
		return r.expression(dynamicImport(call))
	case name == "__name", name == "__toESM", name == "__toCommonJS":
		return r.expression(args[0].Value)
	case name == "__export" && len(args) == 2:
		return node(Define, r.expression(args[0].Value).Name, r.expression(args[1].Value))
	case name == "__commonJS", name == "__esm":
		return r.wrappedFile(args[0].Value)
	}
	return nil
}

// dynamicImport returns the exports in Promise.resolve().then(() => (init(), exports)), or nil for another call.
func dynamicImport(call *js.CallExpr) js.IExpr {
	arrow, ok := call.Args.List[0].Value.(*js.ArrowFunc)
	if !ok || len(arrow.Body.List) != 1 || printed(call.X) != "Promise.resolve().then" {
		return nil
	}
	result, ok := arrow.Body.List[0].(*js.ReturnStmt)
	if !ok {
		return nil
	}
	if wrapped, ok := result.Value.(*js.GroupExpr); ok {
		if steps, ok := wrapped.X.(*js.CommaExpr); ok {
			return steps.List[len(steps.List)-1]
		}
	}
	return result.Value
}

// isExportsStub reports whether a declaration is the empty object that __export goes on to fill.
func isExportsStub(element js.BindingElement) bool {
	name, isVar := element.Binding.(*js.Var)
	object, isObject := element.Default.(*js.ObjectExpr)
	return isVar && isObject && len(object.List) == 0 && exportsName().Match(name.Data)
}

var exportsName = text.LazyRegexp(`_exports\d*$`)

// wrappedFile adds the statements of a file to the bundle's own, and returns its exports.
func (r *jsReader) wrappedFile(wrapper js.IExpr) *Node {
	object, ok := wrapper.(*js.ObjectExpr)
	if !ok || len(object.List) != 1 {
		return nil
	}
	method, ok := object.List[0].Value.(*js.MethodDecl)
	if !ok {
		return nil
	}
	r.commonJS = node(Table, "")
	exports, statements := r.commonJS, r.statement(&method.Body)
	r.body.Kids, r.commonJS = append(r.body.Kids, statements), nil
	return exports
}

// export takes an assignment to the exports of a CommonJS file, if it is one.
func (r *jsReader) export(target, value *Node) bool {
	if r.commonJS == nil || r.depth > 0 {
		return false
	}
	switch path := strings.TrimPrefix(target.Path(), "module."); {
	case path == "exports" && value.Kind == Table:
		r.commonJS.Kids = append(r.commonJS.Kids, value.Kids...)
	case path == "exports":
		r.commonJS.Kids = append(r.commonJS.Kids, node(Entry, "default", value))
	case target.Kind == Member && path == "exports."+target.Name:
		r.commonJS.Kids = append(r.commonJS.Kids, node(Entry, target.Name, value))
	default:
		return false
	}
	return true
}

// namespace returns the members of a TypeScript namespace or enum, or nil for another call.
// They are compiled to ((N) => { N.a = … })(N || (N = {})).
func (r *jsReader) namespace(call *js.CallExpr) *Node {
	callee, wrapped := call.X.(*js.GroupExpr)
	if !wrapped || len(call.Args.List) != 1 || !strings.HasSuffix(strings.TrimSuffix(printed(call.Args.List[0].Value), ")"), " {}") {
		return nil
	}
	var params js.Params
	var body *js.BlockStmt
	switch function := callee.X.(type) {
	case *js.ArrowFunc:
		params, body = function.Params, &function.Body
	case *js.FuncDecl:
		params, body = function.Params, &function.Body
	}
	existing, isOr := call.Args.List[0].Value.(*js.BinaryExpr)
	if len(params.List) != 1 || !isOr {
		return nil
	}
	inside, outside, members := r.bind(params.List[0], nil, Define).Name, r.expression(existing.X), node(Table, "")
	r.namespaces[inside] = members
	statements := r.statement(body)
	r.body.Kids = append(r.body.Kids, node(Define, inside, members), node(Define, outside.Name, members))
	r.body.Kids = append(r.body.Kids, statements.Kids...)
	return members
}

// addMember takes an assignment to a member of a namespace or an enum, if it is one.
func (r *jsReader) addMember(target, value *Node) bool {
	if target.Kind != Member && target.Kind != Index || r.namespaces[target.Kids[0].Name] == nil || r.depth > 0 {
		return false
	}
	key, named := target.Name, target.Kind == Member
	if !named {
		key, named = target.Kids[1].Constant()
	}
	if members := r.namespaces[target.Kids[0].Name]; named {
		members.Kids = append(members.Kids, node(Entry, key, value))
	}
	return true // a numbered enum also maps each number to its name
}

func (r *jsReader) exports(s *js.ExportStmt) *Node {
	if s.Default {
		return node(Define, Exports, r.expression(s.Decl)) // the entry is CommonJS
	}
	table, topLevel := node(Table, ""), map[string]*js.Var{}
	for _, v := range r.topLevel {
		topLevel[string(v.Data)] = v
	}
	for _, alias := range s.List {
		if v := topLevel[cmp.Or(string(alias.Name), string(alias.Binding))]; v != nil {
			table.Kids = append(table.Kids, node(Entry, string(alias.Binding), node(Name, r.name(v))))
		}
	}
	return node(Define, Exports, table)
}
