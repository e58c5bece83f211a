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
}

// IsIn reports whether the passage is written inside a branch.
func (p *Passage) IsIn(branch *code.Branch) bool {
	b := p.Node.Branch
	for b != nil && b != branch {
		b = b.Outer
	}
	return b != nil
}

// owners returns the function, constant or file that holds the passage, and then those of the branches that lead to it.
func (p *Passage) owners() []*code.Node {
	holderOf := func(n *code.Node) *code.Node {
		return cmp.Or(n.Within(code.Func), n.Within(code.Define), n.Module.Body)
	}
	owners := []*code.Node{holderOf(p.Node)}
	for _, b := range p.Branches {
		owners = append(owners, holderOf(b.Node))
	}
	return owners
}

// isCertain reports whether the passage is missed if no run shows it.
func (p *Passage) isCertain() bool { return !p.Guess && p.HasLetters(8) && p.IsProse() }

// Worthy reports whether the passage is worth some runs to reach it. A guess is too, since
// a run can settle it, unless it is one entry of a table, which may have thousands.
func (p *Passage) Worthy() bool {
	isEntry := len(p.Branches) > 0 && p.Branches[0].Node.Kind == code.Entry
	return (!p.Guess || !isEntry) && p.HasLetters(8) && p.IsProse()
}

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
