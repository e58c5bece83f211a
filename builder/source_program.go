package builder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/internal/request"
	"github.com/remoteclaw/promptscope/builder/internal/run"
	"github.com/remoteclaw/promptscope/builder/internal/split"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Program builds a prompt from params, given as JSON.
type Program interface {
	Run(ctx context.Context, params []byte) (*text.File, error)
}

// A programRenderer has the user's own builder make the prompt.
type programRenderer struct{ Source }

func (r programRenderer) abilities() Abilities {
	can := Abilities{Vary: true, RunCode: true, MaxRuns: 4096, Label: "--exec"}
	if process := r.process(); process.Persistent() {
		can.OneProcess, can.MaxRuns, can.Label = true, 100_000, process.Flag()
	}
	can.HasEntry, can.Limit = can.Label == "--builder", "the text comes from "+can.Label
	return can
}

// prompt leaves the text unplaced.
func (r programRenderer) prompt(ctx context.Context, v Variant) (*Prompt, error) {
	params, err := r.scope().Values(v)
	if err != nil {
		return nil, err
	}
	label := ""
	if len(v) > 0 {
		label = "\nvariant: " + r.Pack.Describe(v)
	}
	prompt, err := r.run(run.Labelled(ctx, label), v, params)
	if err != nil {
		return nil, fmt.Errorf("%w%s", err, label)
	}
	return prompt, nil
}

func (r programRenderer) run(ctx context.Context, v Variant, params *Params) (*Prompt, error) {
	encoded, _ := params.MarshalJSON() // values always encode
	answer, err := r.process().Ask(ctx, encoded)
	if err != nil {
		return nil, err
	}
	output := answer.Output
	prompt := &Prompt{Text: output.Content()}
	body, err := request.Parse(output)
	if err != nil {
		return nil, err
	}
	if body != nil {
		// Lines of the system text say more than columns of one line of JSON.
		output = &text.File{Name: output.Name, Text: body.System.Text}
		prompt = &Prompt{Text: output.Text, Tools: body.Tools, Request: true, Envelope: body.Envelope}
	} else if prompt.Misread = request.Resembles(output); answer.HalfPair {
		prompt.Envelope.HalfPair = output.At(strings.IndexRune(output.Text, utf8.RuneError))
	}
	prompt.Unguarded = r.Unguarded()
	for _, refusal := range answer.Refused {
		prompt.Refused = append(prompt.Refused, refusal.String())
	}
	splitter := split.New(r.Pack, r.Secrets())
	splitter.Memo = r.markdown
	prompt.Sections = splitter.Sections(output.Excerpt(0, len(prompt.Text)))
	if err := prompt.ensureNotEmpty(output.Name); err != nil {
		return nil, &run.ThrownError{Message: err.Error()} // which a pack may record, as for a mix that turns all text off
	}
	prompt.draft = &draft{values: r.scope().FreeText(params), evaluated: answer.Evaluated}
	for i, tool := range prompt.Tools {
		own := &text.File{Name: strings.TrimSuffix(output.Name, ">") + " " + tool.ID() + ">", Text: tool.Strings.Text}
		prompt.Tools[i].Strings, prompt.Tools[i].Description, prompt.Tools[i].At = own.Excerpt(0, len(own.Text)), own.Excerpt(0, len(tool.Description.Text)), own.At(0)
	}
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

// Refuses reports whether an error is one that the pack records under throws.
func (s Source) Refuses(err error) bool {
	thrown, ok := errors.AsType[*run.ThrownError](err)
	return ok && slices.ContainsFunc(s.Pack.Throws, func(recorded string) bool { return strings.Contains(thrown.Message, recorded) })
}
