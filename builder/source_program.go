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
)

// fromProgram has the user's own builder make the prompt.
func (s Source) fromProgram(ctx context.Context, v Variant) (*Prompt, error) {
	params, err := s.scope().Values(v)
	if err != nil {
		return nil, err
	}
	label := ""
	if len(v) > 0 {
		label = "\nvariant: " + s.Pack.Describe(v)
	}
	encoded, _ := params.MarshalJSON() // values always encode
	answer, err := s.Process().Build(ctx, encoded, params.Env(), label)
	var prompt *Prompt
	if err == nil {
		prompt, err = s.readAnswer(answer)
	}
	if err != nil {
		return nil, fmt.Errorf("%w%s", err, label)
	}
	prompt.draft = draft{values: s.scope().FreeText(params), evaluated: answer.Evaluated}
	return prompt, s.addOmitted(prompt, v)
}

func (s Source) readAnswer(answer Answer) (*Prompt, error) {
	output := answer.Output
	body, err := answer.Origin.Read(output)
	if err != nil {
		return nil, err
	}
	var prompt *Prompt
	if body != nil {
		prompt = s.promptOf(body, output)
	} else {
		prompt = &Prompt{Text: output.Content(), Misread: request.Resembles(output)}
		prompt.Sections = s.splitter().Sections(output.Excerpt(0, len(prompt.Text)))
		if answer.HalfPair {
			prompt.Envelope.HalfPair = output.At(strings.IndexRune(output.Text, utf8.RuneError))
		}
	}
	if err := prompt.ensureNotEmpty(output.Name); err != nil {
		return nil, &ThrownError{Message: err.Error()} // which a pack may record, as for a mix that turns all text off
	}
	prompt.Refused, prompt.Unguarded, prompt.origin = answer.Refused, s.Process().Unguarded(), answer.Origin
	return prompt, nil
}

// addOmitted lists each section whose declared heading is not in the output.
func (s Source) addOmitted(prompt *Prompt, v Variant) error {
	found := map[*SectionSpec]bool{}
	for _, section := range prompt.Sections {
		found[section.Spec] = true
	}
	for i := range s.Pack.Sections {
		spec := &s.Pack.Sections[i]
		if spec.Heading == "" || found[spec] {
			continue
		}
		reason, err := s.scope().Omission(spec, v)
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
	thrown, ok := errors.AsType[*ThrownError](err)
	return ok && slices.ContainsFunc(s.Pack.Throws, func(recorded string) bool { return strings.Contains(thrown.Message, recorded) })
}
