package run

import (
	"context"
	_ "embed" // the reader
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/internal/run/guard"
	"github.com/remoteclaw/promptscope/builder/text"
)

//go:embed reader.py
var pythonReader string

// sources are the files that a builder's text is written in. Its runners share them.
type sources struct {
	// entry is the file of a --builder.
	entry    string
	once     sync.Once
	passages *find.Sources

	mu        sync.Mutex
	files     []string
	seen      map[string]bool
	signature []find.Shape
	reader    *Runner
}

// notes are what one of our own workers has seen during a run.
type notes struct {
	Files     []string
	Entry     string
	Signature []find.Shape
	Evaluated string
	// Absent are the fields that it has looked for in vain, and Copied the maps in whose copies it may have looked unseen.
	Absent, Copied [][]string
	// Repeats means that the answer looks like one that the builder has kept.
	Repeats bool
	// Attempts are the run's writes and connections, and AttemptsAtLoad those of the builder's imports.
	Attempts, AttemptsAtLoad []guard.Attempt
}

// Sources returns the builder's passages. It is for promptscope's own packages.
func (r *Runner) Sources() *find.Sources {
	r.sources.once.Do(func() {
		inside := r.sources.entry
		if inside == "" {
			inside = filepath.Join(paths.Real(r.Dir), "x")
		}
		r.sources.passages = find.NewSources(paths.Project(inside), paths.Real(r.Dir), r.readPython)
		for _, glob := range r.Watch {
			matches, _ := doublestar.FilepathGlob(glob, doublestar.WithFilesOnly(), doublestar.WithNoFollow()) // opening has checked it
			for i := range matches {
				matches[i] = paths.Real(matches[i])
			}
			r.sources.passages.Add(matches, true)
		}
	})
	return r.sources.passages
}

// readPython asks the project's own Python, which knows its version's syntax and its imports.
func (r *Runner) readPython(path string, file *text.File) (*code.PythonTree, error) {
	r.sources.mu.Lock()
	if r.sources.reader == nil {
		anchor := path
		if r.sources.entry != "" {
			anchor = r.sources.entry
		}
		launch, err := launcher{name: "Python's parser", marker: marker, setUp: func(*Runner) ([]byte, error) {
			line, err := json.Marshal(setting{Roots: pythonRoots(anchor)})
			return append(line, '\n'), err
		}}.python(anchor, pythonReader)
		if err != nil {
			r.sources.mu.Unlock()
			return nil, err
		}
		r.sources.reader = newRunner("--builder", launch, 5*time.Minute, true)
		r.sources.reader.Dir, r.sources.reader.Env = r.Dir, r.Env
	}
	reader := r.sources.reader
	r.sources.mu.Unlock()

	question, _ := json.Marshal([]string{path, file.Text}) // strings always encode
	answer, err := reader.workers.ask(context.Background(), append(question, '\n'))
	if err != nil {
		return nil, err
	}
	var tree code.PythonTree
	return &tree, json.Unmarshal([]byte(answer.Output.Text), &tree)
}

func (r *Runner) takeNotes(n notes) {
	if n.Entry != "" {
		r.Sources().Enter(r.sources.entry, n.Entry)
	}
	r.noteFiles(n.Files)
	if n.Signature != nil {
		r.sources.mu.Lock()
		defer r.sources.mu.Unlock()
		r.sources.signature = n.Signature
	}
}

func (r *Runner) noteFiles(files []string) {
	var added []string
	r.sources.mu.Lock()
	for _, file := range files {
		if r.sources.seen[file] || !filepath.IsAbs(file) || paths.IsDependencies(file) {
			continue
		}
		r.sources.seen[file] = true
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && !slices.Contains(r.sources.files, paths.Real(file)) {
			added, r.sources.files = append(added, paths.Real(file)), append(r.sources.files, paths.Real(file))
		}
	}
	r.sources.mu.Unlock()
	if added != nil {
		r.Sources().Add(added, false)
	}
}

// Signature returns the parameters of the builder's function, once an exploring run has
// been made. It is for promptscope's own packages.
func (r *Runner) Signature() []find.Shape {
	r.sources.mu.Lock()
	defer r.sources.mu.Unlock()
	return r.sources.signature
}

// Imports returns the absolute paths of the files that the builder has imported or read
// so far, but for those of installed packages.
func (r *Runner) Imports() []string {
	r.sources.mu.Lock()
	defer r.sources.mu.Unlock()
	return slices.Clone(r.sources.files)
}

// Trace finds where a builder's text is written in its sources. The values are
// the ranges that params are known to have supplied.
func (r *Runner) Trace(output string, values []text.Span) []text.Span {
	run := &find.Run{Text: output, Values: values}
	r.Sources().Place(run)
	return run.Spans
}
