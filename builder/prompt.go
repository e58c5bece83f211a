package builder

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/request"
)

// Providers names those whose limits on a request are known.
func Providers() []string { return request.Providers() }

// Separator stands between the sections of a pack's prompt.
const Separator = "\n\n"

// A Prompt is a system prompt, section by section.
type Prompt struct {
	Text string
	// Sections lists omitted sections too.
	Sections []Section
	// Tools are sent beside the text.
	Tools []Tool
	// Request means that the prompt was taken from one, whose conversation is not counted.
	Request bool

	// Envelope has the rest of that request, as a provider sees it.
	Envelope request.Envelope
	// Misread means that the text is JSON with messages or tools, in a shape that is not known.
	Misread bool
	// Refused words what the guard has kept the builder from, which went on without it.
	Refused []string
	// Unguarded is that of its source.
	Unguarded string

	origin Origin
	// savedBytes is the size on disk of a prompt file, with its imports; or 0.
	savedBytes int
	// draft is kept until the text has been placed in the source files.
	draft draft
}

// Bytes is the size of the text in UTF-8, or that of a prompt file on disk.
func (p *Prompt) Bytes() int { return cmp.Or(p.savedBytes, len(p.Text)) }

// BytesOf is Bytes, for one of the sections.
func (p *Prompt) BytesOf(section Section) int {
	if p.savedBytes > 0 {
		return section.SavedSize()
	}
	return len(section.Text)
}

// Notes says what a reader of the prompt's sizes has to know.
func (p *Prompt) Notes() (notes []string) {
	if p.Unguarded != "" {
		notes = append(notes, "the builder ran unguarded: "+p.Unguarded)
	}
	notes = append(notes, p.origin.notes()...)
	if p.Request {
		notes = append(notes, "this is a request: its system text and tools are counted, and its conversation is not")
	}
	if slices.ContainsFunc(p.Tools, func(t Tool) bool { return t.Deferred }) {
		notes = append(notes, "a tool with defer_loading is checked, but not counted")
	}
	if len(p.Tools) > 0 {
		notes = append(notes, "a tool is counted as compact JSON; providers render tools their own way, so that is an estimate")
	}
	return notes
}

// ensureNotEmpty lists a blank block as an omitted section, so that the rule rejected gets to report it.
func (p *Prompt) ensureNotEmpty(name string) error {
	switch {
	case len(p.Sections) > 0 || len(p.Tools) > 0:
	case p.Envelope.HasBlankBlock():
		p.Sections = []Section{{ID: "system", Spec: &SectionSpec{ID: "system"}, Reason: "its block is blank"}}
	default:
		return fmt.Errorf("%s: the prompt is empty", name)
	}
	return nil
}

// A Counter counts tokens in one encoding. Package tokens has the counters.
type Counter interface {
	Encoding() string
	Count(s string) int
	// Thousandths is Count before it is rounded, which adds up across parts of a text.
	Thousandths(s string) int
}
