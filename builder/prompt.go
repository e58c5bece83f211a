package builder

import "fmt"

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

	// draft is set until a builder's text has been placed in its sources.
	draft *draft
}

// Notes says what a reader of the prompt's sizes has to know.
func (p *Prompt) Notes() (notes []string) {
	if p.Request {
		notes = append(notes, "this is a request: its system text and tools are counted, and its conversation is not")
	}
	if len(p.Tools) > 0 {
		notes = append(notes, "a tool is counted as compact JSON; providers render tools their own way, so that is an estimate")
	}
	return notes
}

func (p *Prompt) checkNotEmpty(name string) error {
	if len(p.Sections) == 0 && len(p.Tools) == 0 {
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
