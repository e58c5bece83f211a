package builder

import (
	"cmp"
	"context"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// run has the user's program build the prompt, and lists as omitted each section
// whose declared heading is not in it.
func (s Source) run(ctx context.Context, v Variant, params *Params) (*Prompt, error) {
	output, err := s.Program.Run(ctx, params.values.AppendJSON(nil))
	if err != nil {
		return nil, err
	}
	prompt, err := s.Pack.split(output)
	if err != nil {
		return nil, err
	}
	found := map[*SectionSpec]bool{}
	for i := range prompt.Sections {
		found[prompt.Sections[i].Spec] = true
		s.Pack.traceValues(&prompt.Sections[i], params)
	}
	for i := range s.Pack.Sections {
		spec := &s.Pack.Sections[i]
		if spec.Heading == "" || found[spec] {
			continue
		}
		needed, err := s.printable(spec.needs, v)
		if err != nil {
			return nil, err
		}
		section := Section{ID: spec.ID, Spec: spec, Offset: len(prompt.Text), Reason: s.Pack.omission(spec, v, needed)}
		if section.Reason == "" {
			section.Missing, section.Reason = true, "its heading is not in the output"
		}
		prompt.Sections = append(prompt.Sections, section)
	}
	return prompt, nil
}

// traceValues marks where free-text values stand in a program's output. It can
// only look for them, so a value that the program rewrote goes unmarked.
func (p *Pack) traceValues(section *Section, params *Params) {
	var marks []text.Span
	for i := range p.Params {
		param := &p.Params[i]
		if !param.freeText && !param.PerMessage && !param.Untrusted {
			continue
		}
		params.values.Get(param.Name).MapScalars(func(v value.Value) value.Value {
			if v.Kind != value.Bool && len(v.Text) >= 3 {
				marks = append(marks, wholeWords(section.Text, v.Text, param.Name)...)
			}
			return v
		})
	}
	slices.SortStableFunc(marks, func(a, b text.Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	from := section.Spans[0].From
	section.Spans = nil
	end := 0
	add := func(to int, param string) {
		if to > end {
			section.Spans = append(section.Spans, text.Span{Start: end, End: to, From: from.File.At(from.Offset + end), Copied: true, Param: param})
			end = to
		}
	}
	for _, mark := range marks {
		add(mark.Start, "")
		add(mark.End, mark.Param)
	}
	add(len(section.Text), "")
}

func wholeWords(s, word, param string) []text.Span {
	var spans []text.Span
	for start, end := range text.Occurrences(s, word) {
		before, _ := utf8.DecodeLastRuneInString(s[:start])
		after, _ := utf8.DecodeRuneInString(s[end:])
		if !unicode.In(before, unicode.Latin, unicode.Digit) && !unicode.In(after, unicode.Latin, unicode.Digit) {
			spans = append(spans, text.Span{Start: start, End: end, Param: param})
		}
	}
	return spans
}
