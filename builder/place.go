package builder

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/passage"
	"github.com/remoteclaw/promptscope/builder/internal/split"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Reach says which passages of a builder's sources some prompts have shown.
type Reach = passage.Reach

// A draft is what placing needs to know of the run that gave a prompt.
type draft struct {
	values    []text.Traced
	evaluated string
	// tools is how many of the prompt's came from the builder.
	tools int
}

// Place points the text of some drafts to where it is written in the builder's sources,
// and returns what they reach between them. That is nil if there are no such sources.
// Drafts that are placed together get the same places in any order.
func (s Source) Place(prompts ...*Prompt) (reach *Reach) {
	if !s.Can().RunCode {
		return nil
	}
	runs := make([]*passage.Run, len(prompts))
	for i, prompt := range prompts {
		all := []string{prompt.Text}
		for _, tool := range prompt.Tools[:prompt.draft.tools] {
			all = append(all, tool.Strings.Text)
		}
		runs[i] = &passage.Run{Text: strings.Join(all, Separator), Evaluated: prompt.draft.evaluated}
		runs[i].Text += prompt.Envelope.Rest(runs[i].Text)
		runs[i].Values = split.FindValues(runs[i].Text, prompt.draft.values)
	}
	if sources := s.process().Sources(); sources != nil {
		reach = sources.Place(runs...)
	}
	for i, prompt := range prompts {
		prompt.place(text.Traced{Text: runs[i].Text, Spans: split.Marks(runs[i].Spans, runs[i].Values)})
	}
	return reach
}

func (p *Prompt) place(marked text.Traced) {
	for i := range p.Sections {
		if section := &p.Sections[i]; section.Included() {
			split.Trace(&section.Traced, marked, section.Offset)
		}
	}
	offset := len(p.Text) + len(Separator)
	for i := range p.Tools[:p.draft.tools] {
		tool := &p.Tools[i]
		split.Trace(&tool.Strings, marked, offset)
		tool.Description = tool.Strings.Slice(0, len(tool.Description.Text))
		// Its name follows its descriptions. One that is made from parts may have only those placed.
		nameAt := len(tool.Strings.Text) - len(strings.TrimLeft(tool.Strings.Text[len(tool.Description.Text):], "\n"))
		for _, span := range append([]text.Span{tool.Strings.SpanAt(nameAt)}, tool.Strings.Spans...) {
			if span.From.File != nil && text.OnDisk(span.From.File.Name) && span.Param == "" {
				tool.At = span.From
				break
			}
		}
		offset += len(tool.Strings.Text) + len(Separator)
	}
	p.draft = nil
}
