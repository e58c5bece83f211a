package builder

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// fromTemplates assembles the pack's own sections.
func (s Source) fromTemplates(v Variant) (*Prompt, error) {
	if _, err := s.scope().Values(v); err != nil {
		return nil, err
	}
	if len(s.Pack.Sections) == 0 {
		return nil, s.Pack.Files[0].At(0).Errorf("the pack has no sections; add some, or name your own builder with --builder, --worker or --exec, or a command with --run")
	}
	prompt := &Prompt{Sections: make([]Section, len(s.Pack.Sections))}
	var joined strings.Builder
	for i := range s.Pack.Sections {
		section, err := s.scope().Section(&s.Pack.Sections[i], v)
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
