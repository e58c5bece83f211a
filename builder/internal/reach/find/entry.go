package find

import (
	"maps"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/reach/bundle"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
)

// Bundle reads a TypeScript or JavaScript builder, and returns it ready to run. The files
// are its sources, or after an error those at fault.
func (s *Sources) Bundle(file string, redirect func(string) string) (runnable *bundle.Runnable, files []string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	b, err := bundle.Build(file, s.open, redirect)
	if err != nil {
		return nil, b.Files, err
	}
	body, insertions, err := code.ReadJavaScript(b)
	for _, inside := range b.Files {
		s.modules[inside] = nil // --watch must not read it a second time
	}
	s.bundled = b.Files
	s.entry, s.runtime.Reports = s.add(file, body, err), func(string) bool { return true }
	return b.Runnable(insertions), b.Files, nil
}

// Enter follows the builder from an export of its file, which may be Class.method.
func (s *Sources) Enter(file, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.entry == nil {
		s.entry = s.load(file)
	}
	if functions := s.exportNamed(name); s.printsPrompt || !slices.Equal(functions, s.functions) {
		s.printsPrompt, s.matcher, s.functions = false, nil, functions
		s.followAll(functions, trail{use: printed})
	}
}

// exportNamed returns the definitions of an export, and those of its method if it is Class.method.
func (s *Sources) exportNamed(name string) []*code.Node {
	if s.entry == nil {
		return nil
	}
	if name == "" {
		return s.onlyFunction()
	}
	owner, method, _ := strings.Cut(name, ".")
	defs := s.definedIn(s.entry, owner, 0)
	for _, exports := range s.entry.Defs[code.Exports] {
		if defs, _ = s.members(exports, owner, 0); defs == nil {
			defs = []*code.Node{exports}
		}
	}
	if method == "" {
		return defs
	}
	var all []*code.Node
	for _, def := range defs {
		members, known := s.members(def, method, 0)
		if all = append(all, members...); known != exactly {
			all = slices.Insert(all, 0, def)
		}
	}
	return all
}

// onlyFunction is for a Python file, ahead of the worker's word on which function it has picked.
func (s *Sources) onlyFunction() []*code.Node {
	public := slices.DeleteFunc(slices.Clone(s.entry.Body.Kids), func(n *code.Node) bool {
		return n.Kind != code.Define || n.Kids[0].Kind != code.Func || strings.HasPrefix(n.Name, "_")
	})
	if len(public) != 1 {
		return nil
	}
	return public
}

// Twins returns the Python files with a string whose words another string has too. Only
// the runtime can tell those apart, so it is asked to report on these files.
func (s *Sources) Twins() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.arrange()
	files, first := map[string]bool{}, map[string]*Passage{}
	for _, p := range s.all {
		if p.Role != match.Counted {
			continue
		}
		for _, key := range p.Keys() {
			if twin := first[key]; twin == nil && len(key) >= 8 {
				first[key] = p
			} else if twin != nil && twin != p {
				files[fileOfMark(p.Node.Mark)], files[fileOfMark(twin.Node.Mark)] = true, true
			}
		}
	}
	delete(files, "")
	s.runtime.Reports = func(mark string) bool { return files[fileOfMark(mark)] }
	return slices.Sorted(maps.Keys(files))
}

// fileOfMark returns the part of a Python string's mark that stands for its file.
func fileOfMark(mark string) string {
	file, _, _ := strings.Cut(mark, ":")
	return file
}
