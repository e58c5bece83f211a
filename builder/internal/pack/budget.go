package pack

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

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
	Bytes  int `json:"bytes"`
	Chars  int `json:"chars"`
	UTF16  int `json:"utf16"`
	Tokens int `json:"tokens"`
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
	// Of is what the budget covers.
	Of Coverage
	// Encoding is that of a budget in tokens; if empty, it is the run's.
	Encoding string
}

// A Coverage is a part of a request. The zero Coverage is the prompt.
type Coverage string

// The parts that a budget can cover.
const (
	OfPrompt  Coverage = "prompt"
	OfTools   Coverage = "tools"
	OfRequest Coverage = "request"
)

// HasPrompt reports whether the system prompt is covered.
func (c Coverage) HasPrompt() bool { return c != OfTools }

// HasTools reports whether the tools are covered.
func (c Coverage) HasTools() bool { return c == OfTools || c == OfRequest }

// Plus adds two sizes.
func (s Size) Plus(t Size) Size {
	return Size{Bytes: s.Bytes + t.Bytes, Chars: s.Chars + t.Chars, UTF16: s.UTF16 + t.UTF16, Tokens: s.Tokens + t.Tokens}
}

// UnitName words what the budget counts, as in "chars" or "claude tokens (request)".
func (b Budget) UnitName() string {
	name := strings.TrimSpace(b.Encoding + " " + string(b.Unit))
	if b.Of.HasTools() {
		name += " (" + string(b.Of) + ")"
	}
	return name
}

// Allows reports whether a size is under the budget. One with no limit allows any.
func (b Budget) Allows(size int) bool { return b.Under == 0 || size < b.Under }

// Wide reports whether one char can count as more than one of the unit, whatever the model.
func (u Unit) Wide() bool { return u == UTF16 || u == Bytes }

// Needs reports whether an option of the filler can give the worst case in this unit.
func (u Unit) Needs(filler string) bool {
	return filler == wideOption && u.Wide() || costlyChars[filler] != 0 && u == Tokens
}
