package builder

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// assemble renders each section and joins those that have text.
func (s Source) assemble(v Variant) (*Prompt, error) {
	if len(s.Pack.Sections) == 0 {
		return nil, s.Pack.Files[0].At(0).Errorf("the pack has no sections; add some, or name your own builder with --exec")
	}
	prompt := &Prompt{Sections: make([]Section, len(s.Pack.Sections))}
	var joined strings.Builder
	for i := range s.Pack.Sections {
		section, err := s.section(&s.Pack.Sections[i], v)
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

// Section renders one of the pack's sections alone, exactly as Prompt would. It
// lets a sweep render a section once for all the variants that share it.
func (s Source) Section(spec *SectionSpec, v Variant) (Section, error) {
	return s.section(spec, s.fill(v))
}

func (s Source) section(spec *SectionSpec, v Variant) (Section, error) {
	section := Section{ID: spec.ID, Spec: spec}
	if spec.template == nil {
		return section, spec.At.Errorf("section %s has a heading but no file, so it needs --exec", spec.ID)
	}
	params, err := s.printable(spec.Reads, v)
	if err != nil {
		return section, err
	}
	section.Reason = s.Pack.omission(spec, v, params)
	if section.Reason != "" {
		return section, nil
	}
	rendered, err := spec.template.Execute(params)
	if err != nil {
		return section, err
	}
	section.Traced = rendered.TrimSpace()
	if !section.Included() {
		section.Missing, section.Reason = true, spec.whyBlank
	}
	return section, nil
}

// printable returns the named params, made safe to print.
func (s Source) printable(names []string, v Variant) (value.Value, error) {
	params := value.Value{Kind: value.Object}
	for _, name := range names {
		param := s.Pack.Param(name)
		raw, err := s.resolve(param, v)
		if err != nil {
			return params, err
		}
		params.Fields = append(params.Fields, value.Field{Key: name, Value: param.clean(raw, name)})
	}
	return params, nil
}

// omission says why a section's when rules it out, or nothing if it does not.
func (p *Pack) omission(spec *SectionSpec, v Variant, params value.Value) string {
	for _, toggle := range slices.Sorted(maps.Keys(spec.when)) {
		option, named := v[toggle]
		if !named {
			option = p.Toggle(toggle).Options[0]
		}
		if !slices.Contains(spec.when[toggle], option) {
			return fmt.Sprintf("%s is %s", toggle, option)
		}
	}
	for _, name := range spec.needs {
		if !params.Get(name).Truthy() {
			return "no " + name
		}
	}
	return ""
}
