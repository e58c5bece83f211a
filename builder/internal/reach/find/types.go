package find

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Shape is what is known of the type of a param, or of a part of one.
type Shape struct {
	Name string
	// Kind is "string", "path", "date", "bool", "number", "list" or "object", or empty if it is not known.
	Kind    string
	Options []string
	Item    *Shape
	Fields  []Shape
	// Required means that it has no default, and On that its default is true.
	Required, On bool
}

// esbuild drops types, and no parser for them is written in Go. So they are taken by name
// from the text of the declarations, and are only ever hints.
var declaration = text.LazyRegexp(`(\w+)\??\s*:\s*(?:readonly\s+)?` +
	`((?:\|?\s*(?:"[^"\n]*"|'[^'\n]*')\s*\|\s*)+(?:"[^"\n]*"|'[^'\n]*')|\{|` +
	`\(?[A-Za-z][\w.]*(?:<[^;=\n]*>|<|\[\])?)`)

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

// Classes has the names that are declared as a Set, a Map or a Date, none of which JSON has.
// A name that is declared as a list too is "Set or Array".
func (s *Sources) Classes() map[string]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	classes := map[string]string{}
	for name, types := range s.declarations() {
		all := strings.ReplaceAll(" "+strings.Join(types, " ")+" ", " Readonly", " ")
		switch {
		case strings.Contains(all, " Set<") && (strings.Contains(all, "[] ") || strings.Contains(all, "Array<")):
			classes[name] = "Set or Array"
		case strings.Contains(all, " Set<"):
			classes[name] = "Set"
		case strings.Count(all, " Map<") == len(types):
			classes[name] = "Map"
		case !slices.ContainsFunc(types, func(declared string) bool { return declared != "Date" }):
			classes[name] = "Date"
		}
	}
	return classes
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
	case declared == "Date":
		return "date", nil
	case strings.Contains(declared, "Record<"), strings.Contains(declared, "Map<"):
		return "object", nil
	case strings.ContainsAny(declared[:1], `|"'`):
		for _, m := range quoted().FindAllStringSubmatch(declared, -1) {
			options = append(options, m[1])
		}
		return "string", slices.DeleteFunc(options, func(option string) bool { return !isOption(option) })
	}
	return "", nil
}
