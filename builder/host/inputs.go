package host

import (
	"cmp"
	"fmt"

	"github.com/remoteclaw/promptscope/builder/host/inbound"
	"github.com/remoteclaw/promptscope/builder/host/skills"
	"github.com/remoteclaw/promptscope/builder/host/workspace"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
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
	// FlagsInUserTurn is the pack's setting for where the message's flags go.
	FlagsInUserTurn bool
}

// PlacedMessage returns the message with its flags where the pack wants them.
func PlacedMessage(in Inputs) *inbound.Message {
	if in.FlagsInUserTurn {
		return in.Message.WithFlagsInUserTurn()
	}
	return in.Message
}

// ChangesFrom returns where the text of a param starts to differ from one message to the next, or -1.
func ChangesFrom(param, printed string) int {
	if param != InboundParam {
		return -1
	}
	return inbound.FlagsAt(printed)
}

// Replace returns in with each input of with that is not nil.
func Replace(in, with Inputs) Inputs {
	if with.Files != nil {
		in.Files = with.Files
	}
	in.Skills, in.Message = cmp.Or(with.Skills, in.Skills), cmp.Or(with.Message, in.Message)
	return in
}

// Values returns the params that the inputs give.
func Values(in Inputs) []value.Field {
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
		fields = append(fields, value.Field{Key: InboundParam, Value: value.NewString(PlacedMessage(in).Trusted(), text.Place{})})
	}
	return fields
}

// Notes says which inputs are out of the prompt through no fault.
func Notes(in Inputs) (notes []string) {
	if in.Skills == nil {
		return nil
	}
	for _, status := range []skills.Status{skills.Shadowed, skills.Ineligible, skills.Disabled} {
		var names []string
		for _, skill := range in.Skills.Skills {
			if skill.Status == status {
				names = append(names, fmt.Sprintf("%s (%s)", skill.Name, skill.Source))
			}
		}
		if len(names) > 0 {
			notes = append(notes, fmt.Sprintf("%s skills, not counted: %s; promptscope skills says why", status, text.List(names)))
		}
	}
	return notes
}
