package builder

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/reach"
	"github.com/remoteclaw/promptscope/builder/internal/split"
	"github.com/remoteclaw/promptscope/builder/lanes"
	"github.com/remoteclaw/promptscope/builder/text"
)

// SourceFiles are the files in which the text of some prompts is written.
type SourceFiles interface {
	// Report finds where the text of some runs is written, and what they reach between them.
	Report(runs ...*reach.Run) *Reach
	// Paths returns the absolute paths of those that are known so far.
	Paths() []string
}

// A Reach says which passages of the source files some prompts have shown.
type Reach = reach.Report

// A SourceText is some text of the source files, whatever leads to it.
type SourceText = reach.Text

// Where the prompts show a SourceText.
const (
	Nowhere  = reach.Nowhere
	InPrompt = reach.InPrompt
)

// A Gap is a branch with text that no prompt has shown.
type Gap = reach.Gap

// A Passage is a piece of text in the source files that may be part of a prompt.
type Passage = reach.Passage

// A draft is what placing needs to know of how a prompt was had.
type draft struct {
	values    []text.Traced
	evaluated string
	// tools is how many of the prompt's came with its text, and not from the pack.
	tools int
}

// Place points the text of some drafts to where it is written in the source files, and
// returns what they reach between them. That is nil if the source has no such files.
// Drafts that are placed together get the same places in any order.
func (s Source) Place(prompts ...*Prompt) (found *Reach) {
	if s.Files == nil && s.Program == nil {
		return nil
	}
	runs := make([]*reach.Run, len(prompts))
	lanes.Each(len(prompts), func(i int) { runs[i] = prompts[i].asRun() })
	if s.Files != nil {
		found = s.Files.Report(runs...)
	}
	lanes.Each(len(prompts), func(i int) {
		prompts[i].place(text.Traced{Text: runs[i].Text, Spans: split.Marks(runs[i].Spans, runs[i].Values)})
	})
	return found
}

func (p *Prompt) asRun() *reach.Run {
	all := p.Envelope.Shown(p.Text, p.Tools[:p.draft.tools])
	tools := 0
	for _, tool := range p.Tools[:p.draft.tools] {
		tools += len(Separator) + len(tool.Strings.Text)
	}
	return &reach.Run{
		Text: all, Tools: tools, Trailing: len(all) - len(p.Text) - tools,
		Evaluated: p.draft.evaluated, Values: split.FindValues(all, p.draft.values),
		Request: p.Request || p.draft.tools > 0,
	}
}

func (p *Prompt) place(marked text.Traced) {
	for i := range p.Sections {
		if section := &p.Sections[i]; section.Included() {
			section.Traced = split.Marked(section.Traced, marked.Slice(section.Offset, section.Offset+len(section.Text)))
		}
	}
	offset := len(p.Text) + len(Separator)
	for i := range p.Tools[:p.draft.tools] {
		tool := &p.Tools[i]
		placeTool(tool, marked.Slice(offset, offset+len(tool.Strings.Text)))
		offset += len(tool.Strings.Text) + len(Separator)
	}
	p.draft = draft{}
}

func placeTool(tool *Tool, marked text.Traced) {
	tool.Strings = split.Marked(tool.Strings, marked)
	tool.Description = tool.Strings.Slice(0, len(tool.Description.Text))
	// Its name follows its descriptions. One that is made from parts may have only those placed.
	fromName := strings.TrimLeft(tool.Strings.Text[len(tool.Description.Text):], "\n")
	nameAt := len(tool.Strings.Text) - len(fromName)
	for _, span := range slices.Concat(marked.Slice(nameAt, min(nameAt+1, len(marked.Text))).Spans, marked.Spans) {
		if span.From.File != nil && span.Param == "" {
			tool.At = span.From
			return
		}
	}
}
