package builder

import (
	"github.com/remoteclaw/promptscope/builder/host"
	"github.com/remoteclaw/promptscope/builder/host/reply"
)

// The chat host's types that a Pack and a Source take or give.
type (
	// Inputs are an assistant's workspace files, skills and incoming message.
	Inputs = host.Inputs
	// A Part is a workspace file or a skill within a section.
	Part = host.Part
)

// Parts lists the workspace files and the skills that an included section draws
// on, those that were left out too.
func (s Source) Parts(section Section) []Part {
	if section.Spec == nil || !section.Included() || !s.HasTemplates() {
		return nil
	}
	return host.Parts(s.Pack.Inputs, section.Spec.Prints, section.Spans)
}

// ReplyOptions returns how the host reads an answer in a variant: the pack's reply
// settings, and the channel and the silent token where params give them.
func (s Source) ReplyOptions(v Variant) (reply.Options, error) {
	params, err := s.Values(v)
	if err != nil {
		return s.Pack.Reply, err
	}
	return host.ReplyOptions(s.Pack.Reply, params.Lines), nil
}
