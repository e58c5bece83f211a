package rules

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// A scanner looks for something that must be in no prompt.
type scanner struct {
	// find reports each match in a text.
	find func(s string, found func(match))
	// anywhere, if set, stands in for find where a text may be in the middle of a file.
	anywhere func(s string, found func(match))
	// onlyProse passes over the other strings of the source files, such as a key that the code itself uses.
	onlyProse bool
	// across is nil if no match can span two texts.
	across sweep.Matcher
	// when narrows the search to some variants.
	when builder.Condition
	// rewritten has the lines of values that were found in a cleaned form, where the column is not known.
	rewritten map[lineKey]bool
}

type lineKey struct {
	file    *text.File
	line    int
	subject string
}

type match struct {
	start, end       int
	subject, message string
	// secretStart is where the part to be masked starts, if there is one.
	secretStart int
	isSecret    bool
	tentative   bool
	// isControl marks a control char. Written as an escape, it is for a terminal or a protocol.
	isControl bool
}

// hooks look in each piece, across the seams between them, and in the pack's own
// text that no variant prints. A place is reported once, however it is found.
func (s scanner) hooks(p *pass) Hooks {
	s.rewritten = map[lineKey]bool{}
	met := map[string]bool{}
	return Hooks{
		Text: func(piece *sweep.Piece) {
			s.find(piece.Text, func(m match) {
				if p.Full() {
					return
				}
				if v, applies := p.sweep.Under(piece, s.when); applies {
					f := m.finding(piece.ID, piece.Traced)
					f.Variant, met[m.subject] = v, true
					if f.Length == 0 {
						s.rewritten[lineKey{f.At.File, f.At.Line(), m.subject}] = true
					}
					p.Report(f, m.subject, "%s%s", m.message, s.because(v))
				}
			})
		},
		Done: func(ctx context.Context) error {
			if s.across != nil {
				complete, err := p.sweep.Crossings(ctx, s.across, s.when, func(v builder.Variant, prompt *builder.Prompt) bool {
					s.inPrompt(p, v, prompt)
					return !p.Full()
				})
				if err != nil {
					return err
				}
				if !complete {
					p.Skip("there are too many ways for texts to meet, so it has not tried them all")
				}
			}
			if reach := p.sweep.Reach; p.templates && !p.fullSweep || reach != nil && reach.FromFunction && !p.readsUnreached {
				p.Skip("it reads the branches that are not taken only on a full sweep")
			}
			if p.templates && p.fullSweep && len(s.when) == 0 {
				s.inOwnText(p)
			}
			s.inSources(p, met)
			return nil
		},
	}
}

func (m match) finding(section string, in text.Traced) Finding {
	f := findingIn(section, in, m.start, min(m.end, len(in.Text)))
	f.Tentative = m.tentative
	if !m.isSecret {
		return f
	}
	// Where pieces form a secret, no one file shows enough of it to be masked by.
	for _, span := range in.Spans {
		if start, end := max(span.Start, m.secretStart), min(span.End, m.end); end-start >= 4 {
			f.Secrets = append(f.Secrets, in.Text[start:end])
		}
	}
	return f
}

func (s scanner) inPrompt(p *pass, v builder.Variant, prompt *builder.Prompt) {
	sections := slices.DeleteFunc(slices.Clone(prompt.Sections), func(section builder.Section) bool { return !section.Included() })
	at := func(offset int) *builder.Section {
		return &sections[max(0, sort.Search(len(sections), func(i int) bool { return sections[i].Offset > offset })-1)]
	}
	s.find(prompt.Text, func(m match) {
		first, last := at(m.start), at(m.end-1)
		if first == last && !p.templates {
			return // its piece has shown it
		}
		if first != last {
			m.message += fmt.Sprintf(" (formed where %s meets %s)", first.ID, last.ID)
		}
		m.start, m.end, m.secretStart = min(max(0, m.start-first.Offset), len(first.Text)-1), m.end-first.Offset, m.secretStart-first.Offset
		f := m.finding(first.ID, first.Traced)
		f.Variant = v
		p.Report(f, m.subject, "%s%s", m.message, s.because(v))
	})
}

func (s scanner) inOwnText(p *pass) {
	check := func(section string, texts []text.Traced) {
		for _, own := range texts {
			s.find(own.Text, func(m match) {
				if f := m.finding(section, own); f.At.File != nil && !s.rewritten[lineKey{f.At.File, f.At.Line(), m.subject}] {
					f.Start, f.End = 0, 0
					p.Report(f, m.subject, "%s (in text that no variant prints)", m.message)
				}
			})
		}
	}
	for _, spec := range p.pack.Sections {
		// A section that reads nothing prints all its text, and its piece has shown it.
		if len(spec.Reads) > 0 || len(spec.Toggles) > 0 || len(spec.Literals) > 1 {
			check(spec.ID, spec.Literals)
		}
	}
	check("", p.pack.OwnValues())
}

// because names the options of a variant that put it within a narrowed search.
func (s scanner) because(v builder.Variant) string {
	if len(s.when) == 0 {
		return ""
	}
	met := builder.Condition{}
	for toggle := range s.when {
		met[toggle] = []string{v[toggle]}
	}
	return " (under " + met.String() + ")"
}
