package code

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/bundle"
	"github.com/remoteclaw/promptscope/builder/text"
)

// ReadJavaScriptAlone reads one file of JavaScript or TypeScript. As in Python, its imports are left to be
// followed, and its module defines each of its top-level names as it is written.
func ReadJavaScriptAlone(path string, file *text.File) (*Node, error) {
	if paths.LanguageOf(path) == paths.JavaScript {
		if body, err := readAlone(bundle.AsWritten(path, file)); err == nil {
			return body, nil
		}
	}
	b, err := bundle.Alone(path, file)
	if err != nil {
		return group(), err
	}
	return readAlone(b)
}

func readAlone(b *bundle.Bundle) (*Node, error) {
	r, statements, err := parseJavaScript(b)
	if err != nil {
		return r.body, err
	}
	// The parser does not declare what is imported, so those names are known by their spelling.
	r.imported = map[string]bool{}
	for _, statement := range statements {
		if s, ok := statement.(*js.ImportStmt); ok {
			r.body.Kids = append(r.body.Kids, r.imports(s)...)
		}
	}
	for _, statement := range statements {
		if s, ok := statement.(*js.ExportStmt); ok && s.Decl != nil && !s.Default {
			statement, _ = s.Decl.(js.IStmt)
		}
		read := r.statement(statement)
		r.body.Kids = append(r.body.Kids, read)
	}
	for _, v := range r.topLevel {
		r.body.Kids = append(r.body.Kids, node(Define, string(v.Data), node(Name, r.name(v))))
	}
	return r.body, nil
}

func (r *jsReader) imports(s *js.ImportStmt) (defs []*Node) {
	for _, alias := range s.List {
		value := r.module(s.Module)
		if name := cmp.Or(string(alias.Name), string(alias.Binding)); name != "*" {
			value = node(Member, name, value)
		}
		r.imported[string(alias.Binding)] = true
		defs = append(defs, node(Define, string(alias.Binding), value))
	}
	return defs
}

// loaded returns the module that a call of import or require gives in a file that is read alone, or nil.
func (r *jsReader) loaded(call *js.CallExpr) *Node {
	if r.imported == nil || len(call.Args.List) != 1 {
		return nil
	}
	specifier, ok := call.Args.List[0].Value.(*js.LiteralExpr)
	switch call.X.(type) {
	case *js.Var, *js.LiteralExpr:
		if callee := printed(call.X); ok && (callee == "import" || callee == "require") {
			return r.module(specifier.Data)
		}
	}
	return nil
}

func (r *jsReader) module(quoted []byte) *Node {
	return node(Import, importedFile(filepath.Dir(r.bundle.Files[0]), strings.Trim(string(quoted), `"'`)))
}
