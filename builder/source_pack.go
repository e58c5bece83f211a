package builder

import (
	"context"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A packRenderer assembles the pack's own sections.
type packRenderer struct{ Source }

func (packRenderer) abilities() Abilities { return Abilities{Vary: true, RenderSections: true} }

func (r packRenderer) prompt(_ context.Context, v Variant) (*Prompt, error) {
	if _, err := r.scope().Values(v); err != nil {
		return nil, err
	}
	if len(r.Pack.Sections) == 0 {
		return nil, r.Pack.Files[0].At(0).Errorf("the pack has no sections; add some, or name your own builder with --builder, --worker or --exec")
	}
	prompt := &Prompt{Sections: make([]Section, len(r.Pack.Sections))}
	var joined strings.Builder
	for i := range r.Pack.Sections {
		section, err := r.scope().Section(&r.Pack.Sections[i], v)
		if err != nil {
			return nil, err
		}
		if section.Included() && joined.Len() > 0 {
			joined.WriteString(Separator)
		}
		section.Offset = joined.Len()
		joined.WriteString(section.Text)
		if joined.Len() > text.MaxSize {
			return nil, section.Spec.At.Errorf("with section %s, the prompt is %v of 16 MiB", section.ID, text.ErrTooLarge)
		}
		prompt.Sections[i] = section
	}
	prompt.Text = joined.String()
	return prompt, nil
}
