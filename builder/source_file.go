package builder

import (
	"context"

	"github.com/remoteclaw/promptscope/builder/internal/split"
)

// A fileRenderer splits a finished prompt.
type fileRenderer struct{ Source }

func (r fileRenderer) abilities() Abilities {
	return Abilities{Document: r.File, Label: r.File.Name, Limit: "a prompt file has only text"}
}

func (r fileRenderer) prompt(context.Context, Variant) (*Prompt, error) {
	sections, err := split.Sections(r.File, r.Pack, r.Secrets())
	if err != nil {
		return nil, err
	}
	return &Prompt{Text: r.File.Content(), Sections: sections}, nil
}
