// Package find finds the text in a builder's sources that could become part of its
// prompt, and tells which of it some runs have shown.
package find

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Passage is a string, or the text between two tags of a template.
type Passage struct {
	// Parts are what stands between its holes.
	Parts []text.Traced
	// Guess means that its tie to the builder is not certain.
	Guess bool
	// Branches are those that lead to it, the innermost first.
	Branches []*code.Branch

	node *code.Node
	role role
	// fragments are its lines, cut again at each placeholder.
	fragments []*fragment
	letters   int
	// isName means that it is an identifier, such as a tool's name or a section's id.
	isName bool
	// definition is the nearest constant, variable or function that holds it, if any.
	definition *code.Node
}

type role int

const (
	// dormant text is in the sources, but nothing is known to lead to it.
	dormant role = iota
	// silent text is placed if it shows, but not missed if it does not, as a file's name is.
	silent
	counted
)

type fragment struct {
	of *Passage
	// part is an index in the passage's parts, and start and end are a range of it
	// that begins and ends with a letter.
	part, start, end int
	// key is its letters and digits, in lower case.
	key string
	// unique means that it is long, and that no other passage has its letters.
	unique bool
}

func (f *fragment) traced() text.Traced { return f.of.Parts[f.part].Slice(f.start, f.end) }

// placeholder is what str.format, printf, string.Template and their kin fill in.
var placeholder = text.LazyRegexp(`\n|\{\{[^{}\n]{0,80}\}\}|\$?\{[\w.\[\]]*(?:![rsa])?(?::[^{}\s]{0,12})?\}|%(?:\(\w+\)|\[\d+\])?[-+#0]?\d*(?:\.\d+)?[sdvqrfx]|\$[A-Za-z_]\w*`)

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// cut makes the fragments. Replaced are more placeholders, which the code replaces by name.
func (p *Passage) cut(replaced []string) {
	p.fragments, p.letters = nil, 0
	for i, part := range p.Parts {
		blanked := part.Text
		for _, word := range replaced {
			if word != blanked {
				blanked = strings.ReplaceAll(blanked, word, strings.Repeat("\n", len(word)))
			}
		}
		from := 0
		for _, hole := range append(placeholder().FindAllStringIndex(blanked, -1), []int{len(blanked), len(blanked)}) {
			piece := strings.TrimRightFunc(blanked[from:hole[0]], func(r rune) bool { return !isLetter(r) })
			if start, key := strings.IndexFunc(piece, isLetter), lettersOf(blanked[from:hole[0]]).keys; len(key) > 0 {
				f := &fragment{of: p, part: i, start: from + start, end: from + len(piece), key: string(key)}
				p.fragments, p.letters = append(p.fragments, f), p.letters+text.Chars(f.key)
			}
			from = hole[1]
		}
	}
}

// At is where the passage's first letter is written.
func (p *Passage) At() text.Place { return p.fragments[0].traced().SpanAt(0).From }

// IsIn reports whether the passage is written inside a branch.
func (p *Passage) IsIn(branch *code.Branch) bool {
	b := p.node.Branch
	for b != nil && b != branch {
		b = b.Outer
	}
	return b != nil
}

// Spells reports whether the passage has just the letters of a text.
func (p *Passage) Spells(s string) bool {
	return len(p.fragments) == 1 && p.letters <= len(s) && p.fragments[0].key == string(lettersOf(s).keys)
}

// Worthy reports whether the passage is worth a finding: it has eight letters, and is no name.
func (p *Passage) Worthy() bool {
	letters := 0
	for _, f := range p.fragments {
		for _, r := range f.traced().Text {
			if unicode.In(r, unicode.Letter, unicode.Mark) {
				letters++
			}
		}
	}
	return letters >= 8 && !p.isName
}

// A Reach says which passages some runs have shown.
type Reach struct {
	All, Unreached []*Passage
	// Unknown has the reason for each source that could not be read.
	Unknown []*text.Error
	// Unparsed names the sources in a language that has no reader.
	Unparsed []string

	shown   map[*fragment]bool
	library *library
}

// Counts returns how many passages there are, and how many were reached. A name is one only if it shows.
func (r *Reach) Counts() (passages, reached int) {
	reached = len(r.All) - len(r.Unreached)
	return reached + len(slices.DeleteFunc(slices.Clone(r.Unreached), func(p *Passage) bool { return p.isName })), reached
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
	byBranch := map[neighbourhood]*Gap{}
	for _, p := range r.Unreached {
		if !p.Worthy() {
			continue
		}
		k := neighbourhoodOf(p.node.Branch, p)
		if byBranch[k] == nil {
			byBranch[k] = &Gap{Text: r.firstUnshown(p), Condition: p.condition()}
			gaps = append(gaps, byBranch[k])
		}
		byBranch[k].Passages = append(byBranch[k].Passages, p)
	}
	return gaps
}

// firstUnshown prefers a fragment that is long enough to name the passage by.
func (r *Reach) firstUnshown(p *Passage) text.Traced {
	var best *fragment
	for _, f := range p.fragments {
		if !r.shown[f] && (best == nil || len(best.key) < telling && len(f.key) > len(best.key)) {
			best = f
		}
	}
	// The marks around it, as far as its line and the nearest placeholders, make it easier to know.
	part := p.Parts[best.part]
	isMark := func(r rune) bool { return !isLetter(r) && !strings.ContainsRune("\n{}%$\"\\", r) }
	return part.Slice(len(strings.TrimRightFunc(part.Text[:best.start], isMark)), len(part.Text)-len(strings.TrimLeftFunc(part.Text[best.end:], isMark))).TrimSpace()
}

// condition words the innermost branch. The key of an answer, as in {system: …}, is none.
func (p *Passage) condition() string {
	for _, b := range p.Branches {
		if b.Node.Kind == code.If || b.Node.Parent.Parent != nil && b.Node.Parent.Parent.Kind == code.Define && b.Node.Parent.Parent.Name != code.Exports {
			return b.Describe(cmp.Or(b.Node.FirstText(), p.At()))
		}
	}
	return ""
}
