package find

import (
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/text"
)

// This file tells where a reference leads to text that may well not be for the prompt. Such text is
// a guess: it is placed if a run shows it, but it is not missed.

// isCatalogue reports whether a node holds more than one prompt is likely to use, as an app's
// messages or a list of products does. Only what the code takes from it by name is certain.
func isCatalogue(n *code.Node) bool {
	const mostRecords = 32
	records := 0
	for _, kid := range n.Kids {
		if kid.Kind == code.Entry || kid.Kind == code.Table {
			records++
		}
	}
	return records > mostRecords
}

// isImportedData reports whether a table is the top of a data file that the bundler has made into code.
func (f *finder) isImportedData(table *code.Node) bool {
	if table.Kind != code.Table || table.Parent == nil || table.Parent.Kind != code.Define {
		return false
	}
	return slices.ContainsFunc(table.Kids, func(entry *code.Node) bool {
		file := firstFile(f.values(entry, 0)[0])
		return file != nil && paths.IsData(file.Name)
	})
}

var writes = text.LazyRegexp(`(?i)print|echo|console\.log`)

// isDropped reports whether a call is a statement of its own that is not known to keep or to write its arguments.
func isDropped(call *code.Node) bool {
	n := call
	for n.Parent != nil && (n.Parent.Kind == code.Group || n.Parent.Kind == code.If && n.Parent.Kids[0] != n) {
		n = n.Parent
	}
	return n.Parent != nil && isFunction(n.Parent) && !call.Adds() && !writes().MatchString(call.Kids[0].Path())
}

// doubtLiterals marks the strings that are written right in an argument, as the name of an analytics event is.
// A parameter that is handed on so passes the doubt to its function's callers.
func (f *finder) doubtLiterals(arg *code.Node) {
	switch arg.Kind {
	case code.Text:
		f.doubted[arg] = true
	case code.Name:
		for _, def := range f.definitions(arg) {
			f.doubted[def] = def.Kind == code.Param
		}
	case code.Entry, code.Table:
		for _, kid := range arg.Kids {
			f.doubtLiterals(kid)
		}
	}
}

// firstFile returns the file in which the first string below a node is written, or nil.
func firstFile(n *code.Node) *text.File {
	if len(n.Parts) > 0 {
		return n.Parts[0].SpanAt(0).From.File
	}
	if len(n.Kids) == 0 {
		return nil
	}
	return firstFile(n.Kids[0])
}
