// Package wide reads all the text in the source files, whatever leads to it. It leaves out only
// what plainly goes elsewhere, so that an idiom which nobody foresaw hides nothing.
package wide

import (
	"slices"
	"strings"
	"sync"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/lanes"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Sources are the files to read, and what is known of their use.
type Sources struct {
	// Paths lists the files. It is called once, when the first is needed.
	Paths func() []string
	// Open returns nil for a file that is private.
	Open       func(path string) *text.File
	ReadPython func(path string, file *text.File) (*code.PythonTree, error)
	// PrintsPrompt means that what the code prints is the prompt, and no log.
	PrintsPrompt bool
}

type net struct {
	Sources
	*outputs
	files func() []*file
	// takesDocs reports whether a docstring may have become text, as a tool's description does.
	takesDocs func() bool
}

// New returns the net over some sources, given the runs that were placed in them. It reads nothing yet.
func New(sources Sources, runs []*reach.Run) reach.Net {
	n := &net{Sources: sources, outputs: newOutputs(runs)}
	n.files = sync.OnceValue(n.readFiles)
	n.takesDocs = sync.OnceValue(func() bool {
		isRequest := func(run *reach.Run) bool { return run.Request }
		return slices.ContainsFunc(runs, isRequest) || slices.ContainsFunc(n.files(), (*file).readsDocs)
	})
	return n
}

func (f *file) readsDocs() bool {
	return strings.Contains(f.written, ".__doc__") || strings.Contains(f.written, "getdoc(")
}

// A file is parsed only when something in its bytes calls for that.
type file struct {
	path, written string
	flattened     func() string
	source        func() *text.File
	// body and tree are nil for a file that has no reader, or that does not parse.
	body func() *code.Node
	tree func() *tree
}

func (n *net) readFiles() []*file {
	listed := slices.Compact(slices.Sorted(slices.Values(n.Paths())))
	files := make([]*file, len(listed))
	lanes.Each(len(listed), func(i int) { files[i] = n.readFile(listed[i]) })
	return slices.DeleteFunc(files, func(f *file) bool { return f == nil })
}

// readFile returns nil for a file that is no text.
func (n *net) readFile(path string) *file {
	data, err := text.ReadBytes(path)
	if err != nil {
		return nil
	}
	decoded, err := text.Decode(path, data)
	if err != nil {
		return nil
	}
	f := &file{path: path, written: decoded.Text}
	f.flattened = sync.OnceValue(func() string { return flatten(f.written, false) })
	f.source = sync.OnceValue(func() *text.File { return n.Open(path) })
	f.body = sync.OnceValue(func() *code.Node {
		if f.source() == nil {
			return nil
		}
		return n.parse(path, f.source())
	})
	f.tree = sync.OnceValue(func() *tree { return newTree(f, f.body()) })
	return f
}

func (n *net) parse(path string, source *text.File) (body *code.Node) {
	var err error
	switch language := paths.LanguageOf(path); {
	case language == paths.Python:
		var read *code.PythonTree
		if read, err = n.ReadPython(path, source); err == nil {
			body, err = code.ReadPython(source, read)
		}
	case language == paths.Go:
		var faults []error
		if body, faults = code.ReadGo([]*text.File{source}, func(string) string { return "" }); faults != nil {
			return nil
		}
	case language != paths.Text:
		body, err = code.ReadJavaScriptAlone(path, source)
	case paths.IsData(path):
		body, err = code.ReadData(source)
	case paths.IsTemplate(path), paths.IsProse(path) && code.HasTemplateTags(source.Text):
		body = code.ReadTemplate(source.Excerpt(0, len(source.Text)))
	}
	if err != nil {
		return nil
	}
	return body
}

func (n *net) Search(holds func(string) bool, found func(reach.Text)) {
	hasHit := func(f *file) bool { return holds(f.written) || holds(flatten(f.written, true)) }
	n.search(hasHit, func(t reach.Text) bool { return holds(t.Text) }, found)
}

func (n *net) SearchProse(holds func(string) bool, found func(reach.Text)) {
	hasHit := func(f *file) bool { return holds(f.flattened()) }
	n.search(hasHit, func(t reach.Text) bool { return t.IsProse && holds(t.Text) }, found)
}

func (n *net) search(hasHit func(*file) bool, wanted func(reach.Text) bool, found func(reach.Text)) {
	files := n.files()
	texts := make([][]reach.Text, len(files))
	lanes.Each(len(files), func(i int) {
		// Data has too many ways to write a string, and only Python knows a char by its name.
		if f := files[i]; paths.IsData(f.path) || strings.Contains(f.written, `\N{`) || hasHit(f) {
			texts[i] = n.textsOf(f, wanted)
		}
	})
	for _, t := range slices.Concat(texts...) {
		found(t)
	}
}

func (n *net) TextsIn(name string) []reach.Text {
	base := name[strings.LastIndexByte(name, '/')+1:]
	for _, f := range n.files() {
		if strings.HasSuffix(f.path, base) && f.source() != nil && f.source().Name == name {
			return n.textsOf(f, func(reach.Text) bool { return true })
		}
	}
	return nil
}

// textsOf asks what is wanted first, since to follow a string to its end may parse many files.
func (n *net) textsOf(f *file, wanted func(reach.Text) bool) (texts []reach.Text) {
	if f.source() == nil {
		return nil
	}
	if f.body() == nil {
		return slices.DeleteFunc(unparsed(f), func(t reach.Text) bool { return !wanted(t) })
	}
	for _, s := range stringsIn(f.body()) {
		before, prose := len(texts), isProse(s.parts...)
		for _, part := range s.parts {
			if t := (reach.Text{Traced: part, IsProse: prose}); wanted(t) {
				texts = append(texts, t)
			}
		}
		if len(texts) > before && !n.takes(f.tree(), s.node) {
			texts = texts[:before]
		}
	}
	return texts
}

// unparsed takes a file as it is written. In code or a table, only what stands between quotes or line ends can be prose.
func unparsed(f *file) []reach.Text {
	whole := f.source().Excerpt(0, len(f.source().Text))
	if paths.IsProse(f.path) && !paths.IsData(f.path) {
		return []reach.Text{{Traced: whole, IsProse: true}}
	}
	texts := []reach.Text{{Traced: whole}}
	for _, piece := range code.ReadQuoted(f.source()).Kids {
		if isProse(piece.Parts...) {
			texts = append(texts, reach.Text{Traced: piece.Parts[0], IsProse: true})
		}
	}
	return texts
}

// words are two with a blank between them, or some letters of a script that has no blanks.
var words = text.LazyRegexp(`\pL[^\s=]*\s+[^\s=]*[\pL\d]|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{2}`)

func isProse(parts ...text.Traced) bool {
	pieces := make([]string, len(parts))
	for i, part := range parts {
		pieces[i] = part.Text
	}
	whole := strings.Join(pieces, "x") // a hole may be a word
	const long = 500                   // a table of chars, or minified code, has two words somewhere by chance
	return words().MatchString(whole) && (len(whole) < long || reach.IsProse(whole))
}
