package find

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/bundle"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A pythonReader parses a file of Python.
type pythonReader func(path string, file *text.File) (*code.PythonTree, error)

// A library reads each source once, when something first refers to it.
type library struct {
	readPython pythonReader
	// root is the top of the project.
	root string
	// workingDir is what the names of files are relative to.
	workingDir string
	files      sync.Map
	// modules has nil for a path at which there is none.
	modules map[string]*code.Module
	loaded  []*code.Module
	// grafts are the templates that strings of the code have turned out to be.
	grafts map[*code.Node][]*code.Node
	faults []*text.Error
	// follows is set if files are read alone, and says which of those that they import are read too.
	follows func(path string) bool
}

// open returns nil for a file that cannot be read as text, or that is private.
func (l *library) open(path string) *text.File {
	read, _ := l.files.LoadOrStore(path, sync.OnceValue(func() *text.File {
		data, err := text.ReadBytes(path)
		if err != nil || isPrivate(l.root, path) {
			return nil
		}
		name, _ := filepath.Rel(l.workingDir, paths.Real(path)) // on another drive it keeps its path
		file, _ := text.Decode(filepath.ToSlash(cmp.Or(name, path)), data)
		return file
	}))
	return read.(func() *text.File)()
}

func (l *library) add(path string, body *code.Node, faults ...error) *code.Module {
	l.modules[path] = code.Link(path, body)
	l.loaded = append(l.loaded, l.modules[path])
	for _, fault := range faults {
		if placed, ok := errors.AsType[*text.Error](fault); ok && placed.At.File != nil {
			l.faults = append(l.faults, placed)
		} else if fault != nil {
			l.fail(path, fault.Error())
		}
	}
	return l.modules[path]
}

// module returns the Python module, the Go package or the JavaScript file that an import names, or nil.
func (l *library) module(path string) *code.Module {
	if m, known := l.modules[path]; known || !filepath.IsAbs(path) {
		return m
	}
	candidates, file := []string{path + ".py", filepath.Join(path, "__init__.py")}, path
	if i := slices.IndexFunc(candidates, isFile); i >= 0 {
		file = candidates[i]
	}
	if l.follows != nil && !l.follows(file) {
		return nil
	}
	if language := paths.LanguageOf(path); isFile(path) && (language == paths.JavaScript || language == paths.TypeScript) {
		return l.load(path)
	}
	l.modules[path] = nil
	if file != path {
		return l.python(path, file)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil
	}
	var files []*text.File
	for _, entry := range entries {
		name := filepath.Join(path, entry.Name())
		if paths.LanguageOf(name) == paths.Go && !strings.HasSuffix(name, "_test.go") && l.source(name) != nil {
			files = append(files, l.open(name))
		}
	}
	body, faults := code.ReadGo(files, goFolders(path)) // with no files, it is a Python namespace package
	return l.add(path, body, faults...)
}

// source is open for a file that has to be read.
func (l *library) source(path string) *text.File {
	file := l.open(path)
	if file == nil {
		l.fail(path, "it cannot be read as UTF-8")
	}
	return file
}

func (l *library) fail(path, cause string) {
	l.faults = append(l.faults, &text.Error{At: (&text.File{Name: text.Relative(path)}).At(0), Cause: cause})
}

func (l *library) python(path, name string) *code.Module {
	file := l.source(name)
	if file == nil {
		return nil
	}
	tree, err := l.readPython(name, file)
	if err != nil {
		tree = &code.PythonTree{Error: err.Error()}
	}
	body, err := code.ReadPython(file, tree)
	return l.add(path, body, err)
}

// goFolders finds the packages of the Go module that holds a folder.
func goFolders(dir string) func(string) string {
	manifest := paths.Above(filepath.Join(dir, "go.mod"), "go.mod")
	content, _ := os.ReadFile(manifest) // outside a module, every import is someone else's
	prefix := modfile.ModulePath(content) + "/"
	return func(imported string) string {
		if below, ok := strings.CutPrefix(imported+"/", prefix); ok {
			return filepath.Join(filepath.Dir(manifest), below)
		}
		return ""
	}
}

// load returns the module that holds a file of any kind, or nil.
func (l *library) load(path string) *code.Module {
	switch paths.LanguageOf(path) {
	case paths.Python:
		return l.module(strings.TrimSuffix(strings.TrimSuffix(path, ".py"), string(filepath.Separator)+"__init__"))
	case paths.Go:
		return l.module(filepath.Dir(path))
	}
	if m, known := l.modules[path]; known {
		return m
	}
	l.modules[path] = nil
	switch file := l.open(path); {
	case file == nil:
		return nil
	case paths.LanguageOf(path) != paths.Text && l.follows != nil:
		body, err := code.ReadJavaScriptAlone(path, file)
		return l.add(path, body, err)
	case paths.LanguageOf(path) != paths.Text:
		b, err := bundle.Build(path, l.open, nil)
		if err != nil {
			return l.add(path, &code.Node{Kind: code.Group}, err)
		}
		body, _, err := code.ReadJavaScript(b)
		for _, inside := range b.Files {
			l.modules[inside] = nil // it is read already
		}
		return l.add(path, body, err)
	case paths.IsData(path):
		body, err := code.ReadData(file)
		if err == nil {
			return l.add(path, body)
		}
		fallthrough // it may be a template of YAML
	default:
		return l.add(path, code.ReadTextFile(file))
	}
}

// isTemplate reports whether a string of the code has a template's tags, and reads them.
func (l *library) isTemplate(n *code.Node) bool {
	if _, known := l.grafts[n]; known {
		return l.grafts[n] != nil
	}
	l.grafts[n] = nil
	hasTags := func(part text.Traced) bool { return code.HasTemplateTags(part.Text) }
	if !paths.IsProse(n.Module.Path) && slices.ContainsFunc(n.Parts, hasTags) {
		for _, part := range n.Parts {
			tree := code.ReadTemplate(part)
			n.Module.Graft(tree, n)
			tree.Walk(func(inner *code.Node) { l.grafts[inner] = nil })
			l.grafts[n] = append(l.grafts[n], tree)
		}
	}
	return l.grafts[n] != nil
}
