// Package find finds the text in a builder's sources that could become part of its
// prompt, and tells which of it some runs have shown.
package find

import (
	"cmp"
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
	"github.com/remoteclaw/promptscope/builder/text"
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

// A Reach says which passages some runs have shown.
type Reach struct {
	All, Unreached []*Passage
	// Unknown has the reason for each source that could not be read.
	Unknown []*text.Error
	// Unparsed names the sources in a language that has no reader.
	Unparsed []string

	shown   match.Shown
	library *library
}

// Counts returns how many passages there are, and how many were reached. A name is one only if it shows.
func (r *Reach) Counts() (passages, reached int) {
	reached = len(r.All) - len(r.Unreached)
	missed := slices.DeleteFunc(slices.Clone(r.Unreached), func(p *Passage) bool { return p.isName })
	return reached + len(missed), reached
}

// A Gap is a branch with text that no run has shown.
type Gap struct {
	// Text is the first of that text, up to the end of its line.
	Text text.Traced
	// Condition says when the branch is taken. It is empty for text in no branch.
	Condition string
	Passages  []*Passage
}

// Guess reports whether the tie of all its text to the builder is uncertain.
func (g *Gap) Guess() bool {
	return !slices.ContainsFunc(g.Passages, func(p *Passage) bool { return !p.Guess })
}

// Gaps groups the unreached passages that are worth a finding by their branches.
func (r *Reach) Gaps() (gaps []*Gap) {
	byBranch := map[match.Neighbourhood]*Gap{}
	for _, p := range r.Unreached {
		if !p.Worthy() {
			continue
		}
		k := p.Neighbourhood()
		if byBranch[k] == nil {
			byBranch[k] = &Gap{Text: r.shown.FirstMissing(&p.Text), Condition: p.condition()}
			gaps = append(gaps, byBranch[k])
		}
		byBranch[k].Passages = append(byBranch[k].Passages, p)
	}
	return gaps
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
