package builder

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/pack"
	"github.com/remoteclaw/promptscope/builder/internal/split"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Source gives a set of prompts, one for each variant: from the pack's own sections, unless
// File or Program is set, or a command has sent them. The pack supplies the toggles, budgets and rules either way.
type Source struct {
	Pack *Pack
	// Set pins toggles to options.
	Set Variant
	// Params, if set, are the only values: there are no samples, and only the
	// toggles that are named apply.
	Params *Params
	// File is a prompt that something else produced, or a batch or a log of requests.
	File *text.File
	// Imports are what File brings in, if anything.
	Imports *Imports
	// Program is the user's own builder.
	Program Program
	// Files, if set, are where the text of File or Program is written.
	Files SourceFiles

	splitting *split.Memo
	requests  *requests
}

// Ready returns the source with what is the same for all its prompts done once: a file's
// requests are read, and a Program runs once for identical params.
func (s Source) Ready() Source {
	if s.Program != nil {
		s.Program, s.splitting = s.Process(), cmp.Or(s.splitting, new(split.Memo))
	}
	if s.File != nil && s.Pack != nil && (s.requests == nil || s.requests.file != s.File) {
		s = s.withRequests(readRequests(s.File))
	}
	if s.requests != nil && s.Pack != nil { // the pack may be another by now
		s.Pack = s.Pack.WithRequests(s.requests.options())
	}
	return s
}

// Name says where the text comes from. It is empty for a pack's own.
func (s Source) Name() string {
	switch {
	case s.File != nil:
		return s.File.Name
	case s.Program != nil:
		return s.Process().Flag()
	case s.requests != nil:
		return "--run"
	}
	return ""
}

// Document returns the file whose own text is the prompt. A file of requests is none.
func (s Source) Document() *text.File {
	if s.requests != nil && s.requests.all != nil {
		return nil
	}
	return s.File
}

// TakesParams is false for prompts that are finished already.
func (s Source) TakesParams() bool { return s.File == nil && s.requests == nil }

// HasTemplates reports whether the pack holds all the text, so that Section works.
func (s Source) HasTemplates() bool { return s.TakesParams() && s.Program == nil }

// Toggles returns those of the pack's that tell the source's prompts apart.
func (s Source) Toggles() []Toggle {
	if s.TakesParams() {
		return slices.Clip(s.Pack.Toggles)
	}
	if toggle := s.Pack.Toggle(RequestToggle); toggle != nil && toggle.PicksRequest() {
		return []Toggle{*toggle}
	}
	return nil
}

// Start returns the first variant: the pinned options, and defaults for the rest.
func (s Source) Start() Variant { return s.fill(nil) }

func (s Source) fill(v Variant) Variant {
	full := Variant{}
	if s.Params == nil {
		for _, toggle := range s.Toggles() {
			full[toggle.Name] = toggle.Options[0]
		}
	}
	applying := len(full)
	maps.Copy(full, s.Set)
	maps.Copy(full, v)
	if !s.TakesParams() {
		maps.DeleteFunc(full, func(name, _ string) bool { return name != RequestToggle || applying == 0 })
	}
	return full
}

func (s Source) scope() pack.Scope { return pack.Scope{Pack: s.Pack, Given: s.Params} }

// Prompt returns the prompt of a variant. Toggles that v leaves out are as in Start.
func (s Source) Prompt(ctx context.Context, v Variant) (*Prompt, error) {
	prompt, err := s.Draft(ctx, v)
	if err == nil && !s.HasTemplates() {
		s.Place(prompt)
	}
	return prompt, err
}

// Draft is Prompt, but text keeps its place in an output or a file until Place is called.
func (s Source) Draft(ctx context.Context, v Variant) (*Prompt, error) {
	if s.Pack == nil {
		return nil, errors.New("the source has no pack")
	}
	s = s.Ready()
	v = s.fill(v)
	prompt, err := s.render(ctx, v)
	if err != nil {
		return nil, err
	}
	prompt.draft.tools = len(prompt.Tools)
	for _, set := range s.Pack.Tools {
		if set.When.Holds(v) {
			prompt.Tools = append(prompt.Tools, set.Tools...)
		}
	}
	return prompt, nil
}

// render gets a variant that is already filled in.
func (s Source) render(ctx context.Context, v Variant) (*Prompt, error) {
	switch {
	case s.File != nil:
		return s.fromFile(v)
	case s.Program != nil:
		return s.fromProgram(ctx, v)
	case s.requests != nil:
		return s.fromSent(v)
	}
	return s.fromTemplates(v)
}

// Section renders one of the pack's sections alone, exactly as Prompt would. It
// lets a sweep render a section once for all the variants that share it.
func (s Source) Section(spec *SectionSpec, v Variant) (Section, error) {
	if len(s.Set) > 0 || slices.ContainsFunc(spec.Toggles, func(t int) bool { return v[s.Pack.Toggles[t].Name] == "" }) {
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
// untrusted text of some params. It shows what a stranger could do.
func (s Source) Probe(v Variant, params []*Param, probe string) (Source, error) {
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
