package review

import (
	"fmt"
	"strings"
)

// A Change is one hunk: neighbouring lines that differ. It is listed once, however many variants show it.
type Change struct {
	// Section is the id of the section or the tool. It is empty if no variant shows the text.
	Section string `json:"section,omitempty"`
	Tool    bool   `json:"tool,omitempty"`
	// Status is that of the section, or of the unshown text: "added", "removed", "changed" or "moved".
	// A move has no lines.
	Status string `json:"status"`
	// File and Line are where the new text is written, or the old one for a removal, if that is known.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Settings words the variants that show it, as "channel=line" or "every variant".
	// It is empty for a single prompt.
	Settings string `json:"settings,omitempty"`
	// Unshown means that no variant shows the text.
	Unshown bool `json:"unshown,omitempty"`
	// Secret means that a secret has changed, which the masked lines can't show.
	Secret bool          `json:"secret,omitempty"`
	Lines  []ChangedLine `json:"lines"`
}

// A ChangedLine is a line with its old and its new words in place. It has no line break.
type ChangedLine []Span

// A Span is a stretch of a line. A long one that is kept is cut with "…".
type Span struct {
	// Status is "kept", "removed" or "added".
	Status string `json:"status"`
	Text   string `json:"text"`
}

const kept = "kept"

// Place is the file and line, as far as they are known.
func (c Change) Place() string {
	if c.Line == 0 {
		return c.File
	}
	return fmt.Sprintf("%s:%d", c.File, c.Line)
}

// Title says what has happened to what, as "Section rules: changed".
func (c Change) Title() string {
	subject := "Section " + c.Section
	switch {
	case c.Unshown:
		subject = "Text that no variant shows"
	case c.Tool:
		subject = "Tool " + strings.TrimPrefix(c.Section, "tool:")
	}
	if c.Secret {
		return subject + ": a secret changed"
	}
	return subject + ": " + c.Status
}

// status is added or removed if all of the line is, and else changed.
func (l ChangedLine) status() string {
	if len(l) == 1 && l[0].Status != kept {
		return l[0].Status
	}
	return changed
}
