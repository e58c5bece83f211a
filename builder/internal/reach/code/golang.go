package code

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Embedded is the name of a Text that is the path in a go:embed directive.
const Embedded = "embedded"

// onLoad is the name of a package's init functions.
const onLoad = "#init"

// ReadGo reads the files of one package. FolderOf returns the folder of an import, or ""
// for one from outside the project. A file that does not parse is left out.
func ReadGo(files []*text.File, folderOf func(importPath string) string) (body *Node, faults []error) {
	r := goReader{body: group(), classes: map[string]*Node{}, positions: token.NewFileSet()}
	for _, file := range files {
		parsed, err := parser.ParseFile(r.positions, file.Name, file.Text, parser.ParseComments|parser.SkipObjectResolution)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			faults = append(faults, file.At(list[0].Pos.Offset).Errorf("%s", list[0].Msg))
			continue
		}
		r.file = file
		for _, spec := range parsed.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			name := path.Base(imported)
			if spec.Name != nil {
				name = spec.Name.Name
			}
			if folder := folderOf(imported); folder != "" {
				r.body.Kids = append(r.body.Kids, node(Define, name, node(Import, folder)))
			}
		}
		for _, declaration := range parsed.Decls {
			r.declaration(declaration)
		}
	}
	return r.body, faults
}

type goReader struct {
	positions *token.FileSet
	file      *text.File
	body      *Node
	classes   map[string]*Node
	// locals are the names that the current function has declared so far.
	locals          map[string]bool
	scope, receiver string
	// doc is the comment above the current declaration.
	doc *ast.CommentGroup
}

func (r *goReader) class(name string) *Node {
	if r.classes[name] == nil {
		r.classes[name] = node(Class, name)
		r.body.Kids = append(r.body.Kids, node(Define, name, r.classes[name]))
	}
	return r.classes[name]
}

func (r *goReader) declaration(d ast.Decl) {
	r.locals, r.scope, r.receiver, r.doc = nil, "#"+strconv.Itoa(int(d.Pos())), "", nil
	function, ok := d.(*ast.FuncDecl)
	if !ok {
		r.doc = d.(*ast.GenDecl).Doc // a file that parses has no other kind
		read := r.read(d)
		r.body.Kids = append(r.body.Kids, read)
		return
	}
	owner := r.body
	if function.Recv != nil && len(function.Recv.List) > 0 {
		receiver := function.Recv.List[0]
		name, _, _ := strings.Cut(strings.TrimPrefix(r.written(receiver.Type), "*"), "[")
		if owner = r.class(name); len(receiver.Names) > 0 {
			r.receiver = receiver.Names[0].Name
		}
	}
	r.locals = map[string]bool{}
	name := function.Name.Name
	if name == "init" && function.Recv == nil {
		name = onLoad
	}
	owner.Kids = append(owner.Kids, node(Define, name, r.function(function.Type, function.Body)))
}

func (r *goReader) place(n ast.Node) text.Place {
	return r.file.At(r.positions.Position(n.Pos()).Offset)
}

func (r *goReader) written(n ast.Node) string {
	return r.file.Text[r.place(n).Offset:r.positions.Position(n.End()).Offset]
}

func (r *goReader) declare(name string) string {
	if r.locals == nil {
		return name
	}
	r.locals[name] = true
	return name + r.scope
}

func (r *goReader) function(signature *ast.FuncType, body *ast.BlockStmt) *Node {
	n := node(Func, "")
	for _, field := range signature.Params.List {
		for _, name := range field.Names {
			n.Kids = append(n.Kids, node(Param, r.declare(name.Name), nil))
		}
	}
	for i := 0; signature.Results != nil && i < len(signature.Results.List); i++ {
		for _, name := range signature.Results.List[i].Names { // a bare return gives these
			n.Kids = append(n.Kids, node(Name, r.declare(name.Name)))
		}
	}
	if body != nil {
		n.Kids = append(n.Kids, r.read(body))
	}
	return n
}

// below reads the nodes directly below one.
func (r *goReader) below(parent ast.Node) (kids []*Node) {
	ast.Inspect(parent, func(n ast.Node) bool {
		if n != nil && n != parent {
			kids = append(kids, r.read(n))
		}
		return n == parent
	})
	return kids
}

func (r *goReader) read(n ast.Node) *Node {
	switch n := n.(type) {
	case nil, *ast.ImportSpec, *ast.CommentGroup:
		return group()
	case *ast.StructType:
		r.tags(n)
		return group()
	case *ast.BasicLit:
		if value, err := strconv.Unquote(n.Value); err == nil && n.Kind == token.STRING {
			return literal(r.place(n), []string{value})
		}
		return node(Number, n.Value)
	case *ast.Ident:
		return r.name(n.Name)
	case *ast.SelectorExpr:
		return node(Member, n.Sel.Name, r.read(n.X))
	case *ast.IndexExpr:
		return node(Index, "", r.below(n)...)
	case *ast.CallExpr:
		return node(Call, "", r.below(n)...)
	case *ast.FuncLit:
		return r.function(n.Type, n.Body)
	case *ast.KeyValueExpr:
		if field, ok := n.Key.(*ast.Ident); ok {
			return node(Field, field.Name, r.read(n.Value))
		}
		return node(Table, "", node(Entry, strings.Trim(r.written(n.Key), "\"`"), r.read(n.Value)))
	case *ast.CompositeLit:
		return r.composite(n)
	case *ast.BinaryExpr:
		if n.Op != token.ADD {
			return node(Test, n.Op.String(), r.below(n)...)
		}
		return node(Group, Sum, r.below(n)...)
	case *ast.TypeSpec:
		r.class(n.Name.Name)
		r.tags(n)
		return group()
	case *ast.ValueSpec:
		return r.values(n)
	case ast.Stmt:
		return r.statement(n)
	}
	return group(r.below(n)...)
}

// tags adds the tags of a type's fields that have words, which may describe a tool's arguments.
func (r *goReader) tags(declared ast.Node) {
	for n := range ast.Preorder(declared) {
		if field, ok := n.(*ast.Field); ok && field.Tag != nil && strings.Contains(field.Tag.Value, " ") {
			value, _ := strconv.Unquote(field.Tag.Value) // the parser has checked it
			tag, _ := align(value, r.place(field.Tag))
			r.body.Kids = append(r.body.Kids, docs(tag, tagLabel().FindAllStringIndex(tag.Text, -1)))
		}
	}
}

func (r *goReader) name(name string) *Node {
	switch {
	case name == r.receiver:
		return node(Self, "")
	case r.locals[name]:
		return node(Name, name+r.scope)
	}
	return node(Name, name)
}

func (r *goReader) composite(n *ast.CompositeLit) *Node {
	kids := r.below(n)
	_, isMap := n.Type.(*ast.MapType)
	_, isForeign := n.Type.(*ast.SelectorExpr)
	for _, kid := range kids {
		// A map's key is a constant, and another package's fields are read where we may not look.
		if kid.Kind == Field && (isMap || isForeign) {
			kid.Kind = Group
		}
	}
	if n.Type != nil && kids[0].Kind != Group {
		return node(Call, "", kids...) // it makes one of a named type
	}
	return group(kids...)
}

func (r *goReader) values(spec *ast.ValueSpec) *Node {
	all := group()
	for i, name := range spec.Names {
		value := r.read(spec.Type)
		if files := r.embedded(cmp.Or(spec.Doc, r.doc)); files != nil {
			value = files
		}
		if len(spec.Values) > 0 {
			value = r.read(spec.Values[min(i, len(spec.Values)-1)])
		}
		all.Kids = append(all.Kids, node(Define, r.declare(name.Name), value))
	}
	return all
}

var embedPattern = text.LazyRegexp(`[^\s"]+`)

// embedded returns a call that opens the files of a go:embed directive, or nil.
func (r *goReader) embedded(doc *ast.CommentGroup) (call *Node) {
	const directive = "//go:embed "
	for _, comment := range cmp.Or(doc, &ast.CommentGroup{}).List {
		if !strings.HasPrefix(comment.Text, directive) {
			continue
		}
		call = cmp.Or(call, node(Call, "", node(Name, "open")))
		start := r.place(comment).Offset + len(directive)
		for _, at := range embedPattern().FindAllStringIndex(comment.Text[len(directive):], -1) {
			call.Kids = append(call.Kids, &Node{Kind: Text, Name: Embedded, Parts: []text.Traced{r.file.Excerpt(start+at[0], start+at[1])}})
		}
	}
	return call
}

func (r *goReader) statement(s ast.Stmt) *Node {
	switch s := s.(type) {
	case *ast.AssignStmt:
		return r.assignment(s)
	case *ast.ReturnStmt, *ast.BranchStmt:
		return node(Leave, "", r.below(s)...)
	case *ast.IfStmt:
		if s.Init != nil {
			return group(r.read(s.Init), branch(r.written(s.Cond), r.read(s.Cond), r.read(s.Body), r.read(s.Else)))
		}
		return branch(r.written(s.Cond), r.read(s.Cond), r.read(s.Body), r.read(s.Else))
	case *ast.RangeStmt:
		all, items := group(), node(Each, "", r.read(s.X))
		for _, variable := range []ast.Expr{s.Key, s.Value} {
			if name, ok := variable.(*ast.Ident); ok {
				all.Kids = append(all.Kids, node(Define, r.declare(name.Name), items))
			}
		}
		return group(all, branch(r.written(s.X), items, r.read(s.Body), nil))
	case *ast.SwitchStmt:
		all := group(r.read(s.Init))
		for _, statement := range s.Body.List {
			clause := statement.(*ast.CaseClause)
			kids, written := r.below(clause), r.file.Text[r.place(clause).Offset:r.positions.Position(clause.Colon).Offset]
			condition := node(Test, "==", append([]*Node{r.read(s.Tag)}, kids[:len(clause.List)]...)...)
			all.Kids = append(all.Kids, group(branch(written, condition, group(kids[len(clause.List):]...), nil)))
		}
		return all
	}
	return group(r.below(s)...)
}

func (r *goReader) assignment(s *ast.AssignStmt) *Node {
	// A call whose results are only counted or checked is there for its effect.
	if !slices.ContainsFunc(s.Lhs, func(target ast.Expr) bool { return !slices.Contains([]string{"_", "n", "err"}, r.written(target)) }) {
		return group(r.below(s)[len(s.Lhs):]...)
	}
	all := group()
	var value *Node
	for i, target := range s.Lhs {
		if i < len(s.Rhs) {
			value = r.read(s.Rhs[i])
		}
		name, isName := target.(*ast.Ident)
		if isName && s.Tok == token.DEFINE {
			r.declare(name.Name)
		}
		if into := r.read(target); into.Kind == Name {
			all.Kids = append(all.Kids, node(Define, into.Name, value))
		} else {
			all.Kids = append(all.Kids, node(Store, "", into, value))
		}
	}
	return all
}
