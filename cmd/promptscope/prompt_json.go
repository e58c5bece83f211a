package main

import (
	"cmp"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
)

type promptJSON struct {
	Pack     string          `json:"pack"`
	Encoding string          `json:"encoding"`
	Estimate bool            `json:"estimate,omitempty"`
	Variant  builder.Variant `json:"variant"`
	Text     string          `json:"text"`
	builder.Size
	RequestTokens int             `json:"requestTokens,omitempty"`
	Tools         []lint.ToolSize `json:"tools,omitempty"`
	Sections      []sectionJSON   `json:"sections"`
	Notes         []string        `json:"notes,omitempty"`
}

type sectionJSON struct {
	ID       string `json:"id"`
	Included bool   `json:"included"`
	Reason   string `json:"reason,omitempty"`
	Text     string `json:"text"`
	builder.Size
	Parts []partJSON `json:"parts,omitempty"`
}

// A partJSON is a workspace file or a skill.
type partJSON struct {
	Name      string `json:"name"`
	File      string `json:"file"`
	Reason    string `json:"reason,omitempty"`
	RawChars  int    `json:"rawChars,omitempty"`
	Truncated bool   `json:"truncated,omitempty"`
	builder.Size
}

func describePrompt(source builder.Source, m lint.Measured, counter *tokens.Counter) promptJSON {
	out := promptJSON{Pack: source.Pack.Name, Encoding: counter.Encoding(), Variant: source.Start(), Text: m.Text, Size: m.Total}
	out.Estimate, out.Tools, out.Sections, out.Notes = tokens.Estimated(out.Encoding), m.ToolRows(), []sectionJSON{}, m.Notes()
	if len(out.Tools) > 0 {
		out.RequestTokens = m.Of(builder.OfRequest).Tokens
	}
	for _, unread := range cmp.Or(source.Imports, &builder.Imports{}).Unread {
		out.Notes = append(out.Notes, "skipped import "+unread[0]+": "+unread[1])
	}
	for i, section := range m.Sections {
		described := sectionJSON{ID: section.ID, Included: section.Included(), Reason: section.Reason, Text: section.Text, Size: m.Sizes[i]}
		for _, part := range source.Parts(section) {
			size := lint.SizeOf(section.Text[part.Start:part.End], counter)
			described.Parts = append(described.Parts, partJSON{part.Name, part.At.File.Name, part.Reason, part.Raw, part.Truncated, size})
		}
		out.Sections = append(out.Sections, described)
	}
	return out
}
