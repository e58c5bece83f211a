// Package reach has what the readers of source files tell the rest of the program. The
// readers are below it, so that a program which opens no source file links none of them.
package reach

import "github.com/remoteclaw/promptscope/builder/text"

// A Run is one output, for which the places are to be found.
type Run struct {
	Text string
	// Trailing counts the bytes at its end that are no part of the prompt, such as the rest of a conversation.
	// Tools counts those before them that are the text of its tools.
	Trailing, Tools int
	// Request means that it is one, or has tools.
	Request bool
	// Values are the ranges, in order, that params are known to have supplied.
	Values []text.Span
	// Evaluated has the marks of the strings that the runtime has evaluated.
	Evaluated string
	// Spans say where the text is written, once the run is placed.
	Spans []text.Span
}

// A Report says which passages of the source files some runs have shown.
type Report struct {
	Passages []*Passage
	Gaps     []Gap
	Net      Net
	// Counted and Reached leave out what is no prose, or only a guess, unless it shows.
	Counted, Reached int
	// Letters counts those of the prompts, and Placed those of them that a source file or a param accounts for.
	Letters, Placed int
	// Unknown has the reason for each source that could not be read.
	Unknown []*text.Error
	// Unparsed names the sources in a language that has no reader.
	Unparsed []string
	// FromFunction means that the passages were found from a function that the user has named.
	FromFunction bool
	// IsPrivate reports whether a file, which another version of the project may have read, is no source file in this one.
	IsPrivate func(name string) bool
}

// A Net has all the text in the source files, whether or not anything is known to lead to it.
type Net interface {
	// Search calls found for each text that holds something, in order. To spare parsing, holds is
	// first asked of whole files, and of several at once.
	Search(holds func(string) bool, found func(Text))
	// SearchProse is Search for prose alone. Holds is not shown the control chars that are written as escapes in a file.
	SearchProse(holds func(string) bool, found func(Text))
	// TextsIn returns the texts of the file with a name.
	TextsIn(name string) []Text
	// Shows says where the runs have a text's line at an offset.
	Shows(t text.Traced, offset int) Showing
}

// A Text is what stands between the holes of a string, a template or a value of data, or a file that is not parsed.
type Text struct {
	text.Traced
	IsProse bool
}

// Showing says where a text shows.
type Showing int

// The later of these wins.
const (
	Nowhere Showing = iota
	InConversation
	InPrompt
)

// A Passage is a string, or the text between two tags of a template.
type Passage struct {
	// Parts are what stands between its holes, and At is its first letter.
	Parts   []text.Traced
	At      text.Place
	Reached bool
	// ForTool means that the code which leads to it has shown text in tools, and none in a prompt.
	ForTool bool
}

// A Gap is a branch with text that no run has shown.
type Gap struct {
	// Text is the first of that text, up to the end of its line.
	Text text.Traced
	// Condition says when the branch is taken. It is empty for text in no branch.
	Condition string
	Passages  []*Passage
}
