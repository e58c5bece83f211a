package passage

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Shape is what is known of the type of a param, or of a part of one.
type Shape struct {
	Name string
	// Kind is "string", "path", "bool", "number", "list" or "object", or empty if it is not known.
	Kind    string
	Options []string
	Item    *Shape
	Fields  []Shape
	// Required means that it has no default, and On that its default is true.
	Required, On bool
}

// esbuild drops types, and no parser for them is written in Go. So they are taken by name
// from the text of the declarations, and are only ever hints.
var declaration = text.LazyRegexp(`(\w+)\??\s*:\s*(?:readonly\s+)?((?:\|?\s*(?:"[^"\n]*"|'[^'\n]*')\s*\|\s*)+(?:"[^"\n]*"|'[^'\n]*')|\{|\(?[A-Za-z][\w.]*(?:<[^;=\n]*>|<|\[\])?)`)

// declarations returns the types that each name is declared with, in all TypeScript sources.
func (s *Sources) declarations() map[string][]string {
	if s.declared == nil {
		s.declared = map[string][]string{}
		for _, path := range s.bundled {
			if file := s.open(path); file != nil && paths.LanguageOf(path) == paths.TypeScript {
				for _, m := range declaration().FindAllStringSubmatch(file.Text, -1) {
					s.declared[m[1]] = append(s.declared[m[1]], m[2])
				}
			}
		}
	}
	return s.declared
}

// Sets has the names that are declared as a Set. It is false for one that is also declared as a list.
func (s *Sources) Sets() map[string]bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	sets := map[string]bool{}
	for name, types := range s.declarations() {
		all := " " + strings.Join(types, " ") + " "
		if strings.Contains(all, " Set<") || strings.Contains(all, " ReadonlySet<") {
			sets[name] = !strings.Contains(all, "[] ") && !strings.Contains(all, "Array<")
		}
	}
	return sets
}

var quoted = text.LazyRegexp(`["']([^"']*)["']`)

// kindOf reads a declared type. It has no kind if it is a name of the project's own.
func kindOf(declared string) (kind string, options []string) {
	switch {
	case strings.HasSuffix(declared, "[]"), strings.Contains(declared, "Array<"), strings.Contains(declared, "Set<"):
		return "list", nil
	case declared == "boolean":
		return "bool", nil
	case declared == "string", declared == "number":
		return declared, nil
	case strings.HasPrefix(declared, "Record<"):
		return "object", nil
	case strings.ContainsAny(declared[:1], `|"'`):
		for _, m := range quoted().FindAllStringSubmatch(declared, -1) {
			options = append(options, m[1])
		}
		return "string", slices.DeleteFunc(options, func(option string) bool { return !isOption(option) })
	}
	return "", nil
}
