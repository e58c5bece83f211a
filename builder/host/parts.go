package host

import (
	"slices"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/host/skills"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Part is a workspace file or a skill within a section.
type Part struct {
	Name string
	// At is in the part's own file.
	At text.Place
	// Start and End are its byte range in the section's text.
	Start, End int
	// Raw is a workspace file's size before any cut, in chars.
	Raw       int
	Truncated bool
	// Reason says why a part has no text in the section.
	Reason string
}

// Parts lists the inputs behind the params that a section prints, those that were
// left out too.
func Parts(in Inputs, prints []string, spans []text.Span) []Part {
	var parts []Part
	for _, file := range in.Files {
		if slices.Contains(prints, NotesParam) && file.Notes || slices.Contains(prints, FilesParam) && !file.Notes {
			part := Part{Name: file.Name, At: file.Source.At(0), Raw: text.Chars(strings.TrimRightFunc(file.Source.Text, unicode.IsSpace)), Truncated: file.Cut != nil}
			if file.Injected.Text == "" && file.Raw == 0 {
				part.Reason = "empty"
			} else if file.Injected.Text == "" {
				part.Reason = "over the total limit"
			}
			parts = append(parts, part)
		}
	}
	if in.Skills != nil && slices.Contains(prints, SkillsParam) {
		for _, skill := range in.Skills.Skills {
			part := Part{Name: skill.Name, At: skill.At}
			if skill.Status != skills.Included {
				part.Reason = string(skill.Status) + ": " + skill.Reason
			}
			parts = append(parts, part)
		}
	}
	return placeParts(parts, spans)
}

// placeParts finds each part by its spans. One that should have text but has no
// spans, as a snapshot's skills have none, is not listed.
func placeParts(parts []Part, spans []text.Span) []Part {
	byFile := map[*text.File]*Part{}
	for i := range parts {
		if parts[i].Reason == "" && parts[i].At.Offset == 0 {
			byFile[parts[i].At.File] = &parts[i]
		}
	}
	for _, span := range spans {
		if part := byFile[span.From.File]; part != nil {
			if part.End == 0 {
				part.Start = span.Start
			}
			part.End = span.End
		}
	}
	return slices.DeleteFunc(parts, func(part Part) bool { return part.Reason == "" && part.End == 0 })
}
