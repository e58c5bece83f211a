package pack

import (
	"fmt"
	"maps"
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/template"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Section is one part of a prompt, trimmed at both ends.
type Section struct {
	ID string
	text.Traced
	// Title is the heading that starts it, in a prompt that something else built.
	Title string
	// Offset is where the section's text starts in the prompt's.
	Offset int
	// Spec is nil for a section that the pack does not declare.
	Spec *SectionSpec
	// Reason says why an omitted section has no text.
	Reason string
	// Missing means that the section's when allows it, yet it has no text.
	Missing bool
}

// Included reports whether the section is in the prompt.
func (s Section) Included() bool { return s.Text != "" }

// Section renders one section.
func (s Scope) Section(spec *SectionSpec, v Variant) (Section, error) {
	section := Section{ID: spec.ID, Spec: spec}
	if spec.template == nil {
		return section, spec.At.Errorf("section %s has a heading but no file, so the pack needs your builder: name it with --builder, --worker or --exec", spec.ID)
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
	if slices.ContainsFunc(spec.Prints, func(name string) bool { return s.Pack.Param(name).Untrusted }) {
		rendered = s.Pack.enclosed(rendered)
	}
	if spec.chunk {
		section.Traced = rendered
		return section, nil
	}
	section.Traced = rendered.TrimSpace()
	if !section.Included() {
		section.Missing, section.Reason = true, spec.whyBlank
	}
	return section, nil
}

// printable returns the named params, made safe to print.
func (s Scope) printable(names []string, v Variant) (value.Value, error) {
	params := value.Value{Kind: value.Object, Fields: make([]value.Field, 0, len(names))}
	for _, name := range names {
		param := s.Pack.Param(name)
		raw, err := s.resolve(param, v)
		if err != nil {
			return params, err
		}
		params.Fields = append(params.Fields, value.Field{Key: name, Value: param.clean(raw, name)})
	}
	return params.Indexed(), nil
}

// Omission says why a section's when rules it out, or nothing if it does not.
func (s Scope) Omission(spec *SectionSpec, v Variant) (string, error) {
	needed, err := s.printable(spec.needs, v)
	return s.Pack.omission(spec, v, needed), err
}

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

// Chunks cuts a section into specs that each read less. Their texts, joined and then
// trimmed, are the section's. It returns nil if the section cannot be cut.
func (p *Pack) Chunks(spec *SectionSpec) []SectionSpec {
	var chunks []SectionSpec
	if spec.template == nil {
		return nil
	}
	for _, t := range spec.template.Chunks() {
		chunk := *spec
		chunk.template, chunk.chunk = t, true
		p.trace(&chunk)
		chunk.Choices = p.choicesOf(&chunk)
		chunks = append(chunks, chunk)
	}
	return chunks
}

// uses returns all that a section does with the params, its when included.
func (spec *SectionSpec) uses() []template.Use {
	var uses []template.Use
	for _, name := range spec.needs {
		uses = append(uses, template.Use{Origin: template.Origin{Path: name}, Kind: template.Tested})
	}
	if spec.template != nil {
		uses = append(uses, spec.template.Uses...)
	}
	return uses
}
