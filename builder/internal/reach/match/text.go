// Package match tells where in an output the texts of some sources show, whatever has been done to their
// blanks, escapes and case.
package match

import (
	"slices"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/internal/reach"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Text is something to look for, with what is known of the code around it. That tells equal texts apart.
type Text struct {
	Node *code.Node
	Role Role
	// Parts are what stands between its holes.
	Parts []text.Traced
	// Guess means that its tie to the builder is not certain.
	Guess bool
	// Branches are those that lead to it, the innermost first.
	Branches []*code.Branch

	// fragments are its lines, cut again at each placeholder.
	fragments []*fragment
	letters   int
	// isProse is nil until something asks.
	isProse *bool
	// definition is the nearest constant, variable or function that holds it, if any.
	definition *code.Node
	// replaced counts the placeholders that it was cut with, whose list only grows.
	isCut    bool
	replaced int
}

// A Role says whether a text is expected to show.
type Role int

const (
	// Dormant text is in the sources, but nothing is known to lead to it.
	Dormant Role = iota
	// Silent text is placed if it shows, but not missed if it does not, as a file's name is.
	Silent
	// Counted text is missed if it does not show.
	Counted
)

type fragment struct {
	of *Text
	// part is an index in the text's parts, and start and end are a range of it
	// that begins and ends with a letter.
	part, start, end int
	// key is its letters and digits, in lower case.
	key string
	// unique means that it is long, and that no other text has its letters.
	unique bool
	// first is the first fragment with its key, which is sought for them all. In that one, same has them all.
	first *fragment
	same  []*fragment
}

func (f *fragment) written() string { return f.of.Parts[f.part].Text[f.start:f.end] }

func (f *fragment) traced() text.Traced { return f.of.Parts[f.part].Slice(f.start, f.end) }

// Placeholder is a line's end, or what str.format, printf, string.Template and their kin fill in.
var Placeholder = text.LazyRegexp(`\n|\{\{[^{}\n]{0,80}\}\}|\$?\{[\w.\[\]]*(?:![rsa])?(?::[^{}\s]{0,12})?\}|` +
	`%(?:\(\w+\)|\[\d+\])?[-+#0]?\d*(?:\.\d+)?[sdvqrfx]|\$[A-Za-z_]\w*`)

// IsLetter reports whether a char counts in matching, as letters and digits do.
func IsLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isNoLetter(r rune) bool { return !IsLetter(r) }

// Cut makes a text ready to be matched. Replaced are more placeholders, which the code replaces by name.
func (t *Text) Cut(replaced []string) {
	if t.isCut && t.replaced == len(replaced) {
		return
	}
	t.isCut, t.replaced = true, len(replaced)
	t.fragments, t.letters, t.definition = nil, 0, t.Node.Within(code.Define)
	for i, part := range t.Parts {
		blanked := part.Text
		for _, word := range replaced {
			if word != blanked {
				blanked = strings.ReplaceAll(blanked, word, strings.Repeat("\n", len(word)))
			}
		}
		from := 0
		for _, hole := range Placeholder().FindAllStringIndex(blanked+"\n", -1) {
			piece := blanked[from:hole[0]]
			if key := keyOf(piece); key != "" {
				start, end := strings.IndexFunc(piece, IsLetter), len(strings.TrimRightFunc(piece, isNoLetter))
				t.fragments = append(t.fragments, &fragment{of: t, part: i, start: from + start, end: from + end, key: key})
				t.letters += text.Chars(key)
			}
			from = hole[1]
		}
	}
}

// At is where the text's first letter is written.
func (t *Text) At() text.Place { return t.fragments[0].traced().SpanAt(0).From }

// Size counts its letters and digits.
func (t *Text) Size() int { return t.letters }

// Keys returns the letters and digits of each of its fragments.
func (t *Text) Keys() (keys []string) {
	for _, f := range t.fragments {
		keys = append(keys, f.key)
	}
	return keys
}

// Spells reports whether the text has just the letters of another.
func (t *Text) Spells(s string) bool {
	return len(t.fragments) == 1 && t.letters <= len(s) && t.fragments[0].key == keyOf(s)
}

// IsProse reports whether it is written to be read. A hole in it counts for a word.
func (t *Text) IsProse() bool {
	if t.isProse == nil {
		var parts []string
		for _, part := range t.Parts {
			parts = append(parts, part.Text)
		}
		t.isProse = new(reach.IsProse(strings.Join(parts, "x")))
	}
	return *t.isProse
}

// HasLetters reports whether it has so many letters and accents at least. Digits do not count.
func (t *Text) HasLetters(least int) bool {
	for _, f := range t.fragments {
		for _, r := range f.traced().Text {
			if unicode.In(r, unicode.Letter, unicode.Mark) {
				least--
			}
		}
	}
	return least <= 0
}

// Shown is what some outputs have shown between them, and where.
type Shown map[*fragment]Side

// Add takes what one more output shows.
func (s Shown) Add(r *Result) {
	for _, seen := range r.shown {
		s[seen.fragment] |= seen.side
	}
}

func (s Shown) lacks(f *fragment) bool {
	_, has := s[f]
	return !has
}

// Side says where a text has shown. A few letters may be anywhere by chance, and do not count.
func (s Shown) Side(t *Text) (side Side) {
	for _, f := range t.fragments {
		if len(f.key) >= Telling {
			side |= s[f]
		}
	}
	return side
}

// Has reports whether all of a text has shown.
func (s Shown) Has(t *Text) bool {
	return !slices.ContainsFunc(t.fragments, s.lacks)
}

// FirstMissing returns a piece of a text that has not shown, and prefers one that is long enough to name it by.
func (s Shown) FirstMissing(t *Text) text.Traced {
	var best *fragment
	for _, f := range t.fragments {
		if s.lacks(f) && (best == nil || len(best.key) < Telling && len(f.key) > len(best.key)) {
			best = f
		}
	}
	// The marks around it, as far as its line and the nearest placeholders, make it easier to know.
	part := t.Parts[best.part]
	isMark := func(r rune) bool { return !IsLetter(r) && !strings.ContainsRune("\n{}%$\"\\", r) }
	before := strings.TrimRightFunc(part.Text[:best.start], isMark)
	after := strings.TrimLeftFunc(part.Text[best.end:], isMark)
	return part.Slice(len(before), len(part.Text)-len(after)).TrimSpace()
}
