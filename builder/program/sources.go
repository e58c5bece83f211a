package program

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/remoteclaw/promptscope/builder/internal/literals"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// sources are the files that a builder's text is written in.
type sources struct {
	mu      sync.Mutex
	imports []string
	// index is nil until it is needed, and again after a new import.
	index *literals.Index
}

func (s *sources) addImports(list []byte) {
	var files []string
	_ = json.Unmarshal(list, &files) // our own worker wrote it
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, file := range files {
		if !filepath.IsAbs(file) {
			continue // a script that is no file
		}
		if resolved, err := filepath.EvalSymlinks(file); err == nil && !slices.Contains(s.imports, resolved) {
			s.imports, s.index = append(s.imports, resolved), nil
		}
	}
}

// Imports returns the absolute paths of the project files that the builder has
// imported so far.
func (r *Runner) Imports() []string {
	r.sources.mu.Lock()
	defer r.sources.mu.Unlock()
	return slices.Clone(r.sources.imports)
}

// Trace finds where a builder's text is written in its sources. The values are
// the ranges that params are known to have supplied.
func (r *Runner) Trace(output string, values []text.Span) []text.Span {
	r.sources.mu.Lock()
	defer r.sources.mu.Unlock()
	if r.sources.index == nil {
		r.sources.index = literals.NewIndex(readSources(r.sources.imports, r.Watch))
	}
	return r.sources.index.Trace(output, values)
}

// readSources passes over what it cannot read: the text then keeps its place in the output.
func readSources(imports, globs []string) []*text.File {
	names := slices.Clone(imports)
	for _, glob := range globs {
		matches, _ := doublestar.FilepathGlob(glob, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
		names = append(names, matches...)
	}
	var files []*text.File
	seen := map[string]bool{}
	for _, path := range names {
		path = paths.Real(path)
		if seen[path] {
			continue
		}
		seen[path] = true
		name := path
		if relative, err := filepath.Rel(paths.Real("."), path); err == nil {
			name = relative
		}
		if data, err := text.ReadBytes(path); err == nil {
			if file, err := text.Decode(filepath.ToSlash(name), data); err == nil {
				files = append(files, file)
			}
		}
	}
	return files
}
