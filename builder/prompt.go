package builder

import "github.com/remoteclaw/promptscope/builder/text"

// Separator stands between the sections of a pack's prompt.
const Separator = "\n\n"

// A Prompt is a system prompt, section by section.
type Prompt struct {
	Text string
	// Sections lists omitted sections too.
	Sections []Section
}

// A Section is one part of a prompt, trimmed at both ends.
type Section struct {
	ID string
	text.Traced
	// Offset is where the section's text starts in the prompt's.
	Offset int
	// Spec is nil for a section that the pack does not declare.
	Spec *SectionSpec
	// Reason says why an omitted section has no text.
	Reason string
	// Missing means that the section's when allows it, yet it has no text.
	Missing bool
}

// Included reports whether the section is in the prompt.
func (s Section) Included() bool { return s.Text != "" }
