package builder

import (
	"cmp"

	"github.com/remoteclaw/promptscope/builder/inbound"
	"github.com/remoteclaw/promptscope/builder/internal/value"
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
