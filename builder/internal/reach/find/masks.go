package find

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
)

// nameMask returns a glob for a file's name that the code makes up, as in f"{mode}.md", or "".
func nameMask(n *code.Node) string {
	var parts []string
	for _, part := range n.Parts {
		parts = append(parts, part.Text)
	}
	mask := path.Base(match.Placeholder().ReplaceAllString(strings.Join(parts, "*"), "*"))
	if mask == path.Ext(mask) {
		mask = "*" + mask
	}
	if !paths.IsProse(mask) || !strings.Contains(mask, "*") {
		return ""
	}
	return mask
}

// filesLike returns the files that a made-up name may stand for: those that the constants for
// its hole name, or else those in the folder that the code names with it, or beside a file that it has opened.
func (s *Sources) filesLike(n *code.Node) (found []string, certain bool) {
	mask := nameMask(n)
	if stems, closed := s.constantsOf(holeOf(n), 0); closed && strings.Count(mask, "*") == 1 {
		certain = true
		for _, stem := range stems {
			named := s.filesCalled(strings.Replace(mask, "*", stem, 1), n)
			found, certain = append(found, named...), certain && len(named) <= 1
		}
		return found, certain
	}
	around := n.Parent
	if around.Kind == code.Group && around.Parent != nil && around.Parent.Kind == code.Call {
		around = around.Parent
	}
	fits := func(file string) bool {
		matches, _ := path.Match(mask, filepath.Base(file)) // a broken mask matches nothing
		return matches
	}
	for _, folder := range slices.Backward(s.pathWords(around, 0)) {
		if found := those(s.projectFiles().byFolder[folder], fits); len(found) > 0 {
			return found, false
		}
	}
	return s.beside(fits), false
}

// holeOf returns what stands ahead of the end of a made-up name, or else the name itself.
func holeOf(name *code.Node) *code.Node {
	if len(name.Kids) > 0 {
		return name.Kids[len(name.Kids)-1]
	}
	i := slices.Index(name.Parent.Kids, name)
	if i > 0 && name.Parent.Kind == code.Group && strings.HasPrefix(name.Parts[0].Text, ".") {
		hole := name.Parent.Kids[i-1]
		for hole.Kind == code.Group && len(hole.Kids) > 0 {
			hole = hole.Kids[len(hole.Kids)-1]
		}
		return hole
	}
	return name.Parent
}

// constantsOf returns the strings that an expression may stand for. Closed means that there are no others.
func (f *finder) constantsOf(n *code.Node, depth int) (all []string, closed bool) {
	for _, v := range f.values(n, 0) {
		if constant, ok := v.Constant(); ok {
			all = append(all, constant)
			continue
		}
		if f.passed[v] == nil || depth == deepest || len(v.Kids[0].Parts) > 0 {
			return nil, false
		}
		for _, arg := range f.passed[v] {
			more, closed := f.constantsOf(arg.node, depth+1)
			if !closed {
				return nil, false
			}
			all = appendNew(all, more...)
		}
	}
	return all, true
}

// pathWords returns what may be names of folders in an expression, and in the constants that it uses.
func (s *Sources) pathWords(expression *code.Node, depth int) (words []string) {
	expression.Walk(func(n *code.Node) {
		for _, part := range n.Parts {
			words = append(words, strings.Split(part.Text, "/")...)
		}
		if (n.Kind == code.Name || n.Kind == code.Member) && depth < 3 {
			for _, v := range s.values(n, 0) {
				if v.Kind == code.Text || v.Kind == code.Call || v.Kind == code.Group {
					words = append(words, s.pathWords(v, depth+1)...)
				}
			}
		}
	})
	return words
}
