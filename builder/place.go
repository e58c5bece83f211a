package builder

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/lanes"
	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/internal/split"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Reach says which passages of a builder's sources some prompts have shown.
type Reach = find.Reach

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
	runs := make([]*find.Run, len(prompts))
	lanes.Each(len(prompts), func(i int) { runs[i] = prompts[i].asRun() })
	if sources := s.process().Sources(); sources != nil {
		reach = sources.Place(runs...)
	}
	lanes.Each(len(prompts), func(i int) {
		prompts[i].place(text.Traced{Text: runs[i].Text, Spans: split.Marks(runs[i].Spans, runs[i].Values)})
	})
	return reach
}

func (p *Prompt) asRun() *find.Run {
	all := p.Envelope.Shown(p.Text, p.Tools[:p.draft.tools])
	return &find.Run{Text: all, Evaluated: p.draft.evaluated, Values: split.FindValues(all, p.draft.values)}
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
