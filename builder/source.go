package builder

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/pack"
	"github.com/remoteclaw/promptscope/builder/internal/request"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Source is where prompts come from: the pack's own sections, unless File or
// Program is set. The pack supplies the toggles, budgets and rules either way.
type Source struct {
	Pack *Pack
	// Set pins toggles to options.
	Set Variant
	// Params, if set, are the only values: there are no samples, and only the
	// toggles that are named apply.
	Params *Params
	// File is a prompt that something else produced.
	File *text.File
	// Imports are what File brings in, if anything.
	Imports *Imports
	// Advisory makes every finding a warning, for a file that the user did not name.
	Advisory bool
	// Program is the user's own builder.
	Program Program

	markdown *text.MarkdownMemo
	// request is the one of File's that the source stands for, if File is a batch.
	request *request.Request
}

// A renderer is one kind of source.
type renderer interface {
	abilities() Abilities
	// prompt gets a variant that is already filled in.
	prompt(ctx context.Context, v Variant) (*Prompt, error)
}

// renderer is the one place that tells the kinds of source apart.
func (s Source) renderer() renderer {
	switch {
	case s.File != nil:
		return fileRenderer{s}
	case s.Program != nil:
		return programRenderer{s}
	}
	return packRenderer{s}
}

// Abilities say what a source can do.
type Abilities struct {
	// Vary means that the text follows toggles and params.
	Vary bool
	// RenderSections means that Section works, and that the pack holds all the text.
	RenderSections bool
	// RunCode means that a prompt costs a run of the user's code, which can fail.
	RunCode bool
	// OneProcess means that one process builds many prompts, so that a run is cheap.
	OneProcess bool
	// HasEntry means that the builder's function is named, so that its sources are known.
	HasEntry bool
	// MaxRuns is the most prompts that a sweep may ask of that code.
	MaxRuns int
	// Document is the file that holds the text, if one does.
	Document *text.File
	// Label names where the text comes from, unless that is the pack.
	Label string
	// Limit says why the source cannot do more.
	Limit string
}

// Can returns what the source can do.
func (s Source) Can() Abilities { return s.renderer().abilities() }

// Start returns the first variant: the pinned options, and defaults for the rest.
func (s Source) Start() Variant { return s.fill(nil) }

func (s Source) fill(v Variant) Variant {
	full := Variant{}
	if !s.Can().Vary {
		return full
	}
	if s.Params == nil {
		for _, toggle := range s.Pack.Toggles {
			full[toggle.Name] = toggle.Options[0]
		}
	}
	maps.Copy(full, s.Set)
	maps.Copy(full, v)
	return full
}

func (s Source) scope() pack.Scope { return pack.Scope{Pack: s.Pack, Given: s.Params} }

// Prompt returns the prompt of a variant. Toggles that v leaves out are as in Start.
func (s Source) Prompt(ctx context.Context, v Variant) (*Prompt, error) {
	prompt, err := s.Draft(ctx, v)
	if err == nil {
		s.Place(prompt)
	}
	return prompt, err
}

// Draft is Prompt, but a builder's text keeps its place in the output until Place is called.
func (s Source) Draft(ctx context.Context, v Variant) (*Prompt, error) {
	if s.Pack == nil {
		return nil, errors.New("the source has no pack")
	}
	v = s.fill(v)
	prompt, err := s.renderer().prompt(ctx, v)
	if err != nil {
		return nil, err
	}
	if prompt.draft != nil {
		prompt.draft.tools = len(prompt.Tools)
	}
	for _, set := range s.Pack.Tools {
		if set.When.Holds(v) {
			prompt.Tools = append(prompt.Tools, set.Tools...)
		}
	}
	return prompt, nil
}

// Section renders one of the pack's sections alone, exactly as Prompt would. It
// lets a sweep render a section once for all the variants that share it.
func (s Source) Section(spec *SectionSpec, v Variant) (Section, error) {
	if len(s.Set) > 0 || !s.Can().Vary || slices.ContainsFunc(spec.Toggles, func(t int) bool { return v[s.Pack.Toggles[t].Name] == "" }) {
		v = s.fill(v) // a sweep names all that the section reads, and is spared this
	}
	return s.scope().Section(spec, v)
}

// Values returns the params of a variant as a Program gets them: checked, but
// raw and uncleaned.
func (s Source) Values(v Variant) (*Params, error) { return s.scope().Values(s.fill(v)) }

// Secrets returns every value of a secret param that the source knows of, so
// that a report can mask them. Masking knows those of the environment by itself.
func (s Source) Secrets() []string { return s.scope().Secrets() }

// Probe returns the source pinned to a variant, with probe in place of all the
// untrusted text of one param. It shows what a stranger could do.
func (s Source) Probe(v Variant, param *Param, probe string) (Source, error) {
	return s.ProbeAll(v, []*Param{param}, probe)
}

// ProbeAll is Probe for several params at once.
func (s Source) ProbeAll(v Variant, params []*Param, probe string) (Source, error) {
	s.Set = s.fill(v)
	probed, err := s.scope().Probe(s.Set, params, probe)
	s.Pack = cmp.Or(probed, s.Pack)
	return s, err
}

// Grown names the params that values=longest has made longer in a variant.
func (s Source) Grown(v Variant) []string { return s.scope().Grown(s.fill(v)) }

// CheckParam returns the error that Values would give for one param.
func (s Source) CheckParam(param *Param, v Variant) error {
	if s.scope().Check(param, v) == nil {
		return nil // without the cost of filling the variant in
	}
	return s.scope().Check(param, s.fill(v))
}
