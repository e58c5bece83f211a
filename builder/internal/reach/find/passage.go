// Package find finds the text in a builder's sources that could become part of its
// prompt, and tells which of it some runs have shown.
package find

import (
	"cmp"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
)

// A Passage is a string, or the text between two tags of a template.
type Passage struct {
	match.Text
	// isName means that it is an identifier, such as a tool's name or a section's id.
	isName bool
}

// IsIn reports whether the passage is written inside a branch.
func (p *Passage) IsIn(branch *code.Branch) bool {
	b := p.Node.Branch
	for b != nil && b != branch {
		b = b.Outer
	}
	return b != nil
}

// Worthy reports whether the passage is worth a finding: it has eight letters, and is no name.
func (p *Passage) Worthy() bool { return !p.isName && p.HasLetters(8) }

// condition words the innermost branch. The key of an answer, as in {system: …}, is none.
func (p *Passage) condition() string {
	for _, b := range p.Branches {
		if b.Node.Kind == code.If || isInNamedTable(b.Node) {
			return b.Describe(cmp.Or(b.Node.FirstText(), p.At()))
		}
	}
	return ""
}

func isInNamedTable(entry *code.Node) bool {
	holder := entry.Parent.Parent
	return holder != nil && holder.Kind == code.Define && holder.Name != code.Exports
}
