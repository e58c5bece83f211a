package pack

import "github.com/remoteclaw/promptscope/builder/text"

// A Unit is what a budget counts.
type Unit string

// The units.
const (
	Chars  Unit = "chars"
	UTF16  Unit = "utf16"
	Bytes  Unit = "bytes"
	Tokens Unit = "tokens"
)

// A Size is the size of a text in every unit.
type Size struct {
	Chars  int `json:"chars"`
	UTF16  int `json:"utf16"`
	Tokens int `json:"tokens"`
	Bytes  int `json:"bytes"`
}

// In returns the size in one unit.
func (s Size) In(unit Unit) int {
	switch unit {
	case UTF16:
		return s.UTF16
	case Bytes:
		return s.Bytes
	case Tokens:
		return s.Tokens
	default:
		return s.Chars
	}
}

// A Budget is one limit in one unit. A budget in the manifest with several units
// gives several, with the same ID.
type Budget struct {
	ID   string
	At   text.Place
	Unit Unit
	// Under is strict: a size equal to it fails.
	Under int
	When  Condition
	// Section narrows the budget to the section with this id.
	Section string
}

// Allows reports whether a size is under the budget. One with no limit allows any.
func (b Budget) Allows(size int) bool { return b.Under == 0 || size < b.Under }

// Wide reports whether one char can count as more than one of the unit, whatever the model.
func (u Unit) Wide() bool { return u == UTF16 || u == Bytes }
