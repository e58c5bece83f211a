package builder

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/inbound"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/reply"
	"github.com/remoteclaw/promptscope/builder/skills"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/workspace"
)

// The params through which inputs reach a template. The manifest's workspace,
// skills and inbound keys declare them.
const (
	// FilesParam is a list of {name, content}.
	FilesParam = "workspaceFiles"
	// NotesParam is the text of the file that stands in for AGENTS.md.
	NotesParam = "workspaceNotesFile"
	// SkillsParam is the <available_skills> block.
	SkillsParam = "skillsBlock"
	// InboundParam is the message's trusted metadata, as fenced JSON.
	InboundParam = "inboundContext"
)

// Inputs are what an assistant's prompt takes in from outside its pack. Each is
// loaded by its own package, so that rendering stays pure.
type Inputs struct {
	// Files have been through workspace.Fit.
	Files   []workspace.File
	Skills  *skills.Snapshot
	Message *inbound.Message
}

// WithInputs returns a copy of the pack with each input that is not nil in place
// of its sample.
func (p *Pack) WithInputs(in Inputs) *Pack {
	next := *p
	next.Inputs.replace(in)
	for _, field := range in.values() {
		if p.Param(field.Key) != nil {
			next = *next.withFixed(field.Key, field.Value)
		}
	}
	return &next
}

func (in *Inputs) replace(with Inputs) {
	if with.Files != nil {
		in.Files = with.Files
	}
	in.Skills, in.Message = cmp.Or(with.Skills, in.Skills), cmp.Or(with.Message, in.Message)
}

func (in *Inputs) values() []value.Field {
	var fields []value.Field
	if in.Files != nil {
		files, notes := value.Value{Kind: value.List}, value.Value{}
		for _, file := range in.Files {
			content := value.FromTraced(file.Injected)
			if file.Notes {
				notes = content
			} else if content.Text != "" {
				files.Items = append(files.Items, value.Value{}.With("name", value.NewString(file.Name, text.Place{})).With("content", content))
			}
		}
		fields = append(fields, value.Field{Key: FilesParam, Value: files}, value.Field{Key: NotesParam, Value: notes})
	}
	if in.Skills != nil {
		fields = append(fields, value.Field{Key: SkillsParam, Value: value.FromTraced(in.Skills.Block)})
	}
	if in.Message != nil {
		fields = append(fields, value.Field{Key: InboundParam, Value: value.NewString(in.Message.Trusted(), text.Place{})})
	}
	return fields
}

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

// Parts lists the workspace files and the skills that an included section draws
// on, those that were left out too.
func (s Source) Parts(section Section) []Part {
	if section.Spec == nil || !section.Included() || s.Program != nil {
		return nil
	}
	in, prints := s.Pack.Inputs, section.Spec.Prints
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
	return placeParts(parts, section)
}

// placeParts finds each part by its spans. One that should have text but has no
// spans, as a snapshot's skills have none, is not listed.
func placeParts(parts []Part, section Section) []Part {
	byFile := map[*text.File]*Part{}
	for i := range parts {
		if parts[i].Reason == "" && parts[i].At.Offset == 0 {
			byFile[parts[i].At.File] = &parts[i]
		}
	}
	for _, span := range section.Spans {
		if part := byFile[span.From.File]; part != nil {
			if part.End == 0 {
				part.Start = span.Start
			}
			part.End = span.End
		}
	}
	return slices.DeleteFunc(parts, func(part Part) bool { return part.Reason == "" && part.End == 0 })
}

// ReplyOptions returns how the host reads an answer in a variant: the pack's reply
// settings, with the params channelName and silentToken where it has them.
func (s Source) ReplyOptions(v Variant) (reply.Options, error) {
	options := s.Pack.Reply
	params, err := s.Values(v)
	if err != nil {
		return options, err
	}
	options.Channel = strings.TrimSpace(params.values.Get("channelName").Text)
	options.SilentToken = cmp.Or(strings.TrimSpace(params.values.Get("silentToken").Text), options.SilentToken)
	return options, nil
}
