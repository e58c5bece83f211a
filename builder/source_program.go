package builder

import (
	"cmp"
	"context"
	"fmt"

	"github.com/remoteclaw/promptscope/builder/internal/split"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Program builds a prompt from params, given as JSON.
type Program interface {
	Run(ctx context.Context, params []byte) (*text.File, error)
}

// A programRenderer has the user's own builder make the prompt.
type programRenderer struct{ Source }

func (programRenderer) abilities() Abilities {
	return Abilities{Vary: true, RunCode: true, Label: "--exec", Limit: "the text comes from --exec"}
}

func (r programRenderer) prompt(ctx context.Context, v Variant) (*Prompt, error) {
	params, err := r.scope().Values(v)
	if err != nil {
		return nil, err
	}
	prompt, err := r.run(ctx, v, params)
	if err != nil && len(v) > 0 {
		return nil, fmt.Errorf("%w\nvariant: %s", err, r.Pack.Describe(v))
	}
	return prompt, err
}

func (r programRenderer) run(ctx context.Context, v Variant, params *Params) (*Prompt, error) {
	encoded, _ := params.MarshalJSON() // values always encode
	output, err := r.Program.Run(ctx, encoded)
	if err != nil {
		return nil, err
	}
	sections, err := split.Sections(output, r.Pack)
	if err != nil {
		return nil, err
	}
	values := r.scope().FreeText(params)
	for i := range sections {
		split.TraceValues(&sections[i], values)
	}
	prompt := &Prompt{Text: output.Content(), Sections: sections}
	return prompt, r.addOmitted(prompt, v)
}

// addOmitted lists each section whose declared heading is not in the output.
func (r programRenderer) addOmitted(prompt *Prompt, v Variant) error {
	found := map[*SectionSpec]bool{}
	for _, section := range prompt.Sections {
		found[section.Spec] = true
	}
	for i := range r.Pack.Sections {
		spec := &r.Pack.Sections[i]
		if spec.Heading == "" || found[spec] {
			continue
		}
		reason, err := r.scope().Omission(spec, v)
		if err != nil {
			return err
		}
		prompt.Sections = append(prompt.Sections, Section{
			ID: spec.ID, Spec: spec, Offset: len(prompt.Text), Missing: reason == "", Reason: cmp.Or(reason, "its heading is not in the output"),
		})
	}
	return nil
}
