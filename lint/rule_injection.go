package lint

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var injectionRule = Rule{
	ID: "injection", Severity: Error,
	Summary: "an untrusted param can start a line or a heading, or form a tag",
	Details: `Each untrusted param is given probe values, once for each distinct line that it is printed on.
A pack makes such values safe unless they are verbatim. Your own builder, under --exec, has to do that itself:
put the value on one line, quote it, and break up "[[" and "]]".`,
	Bad: `-- prompt.yaml --
params: {userName: {sample: Mika, untrusted: true, verbatim: true}}
-- main.md --
You are talking to {{.userName}}.`,
	Good: `-- prompt.yaml --
params: {userName: {sample: Mika, untrusted: true}}
-- main.md --
You are talking to {{.userName}}.`,
	skip:  needsParams,
	reads: readsPack | readsSource | readsSweep,
	start: startInjection,
}

const (
	maxProbeSites = 256
	probeWord     = "Zq7"
	probeTag      = "[[" + probeWord + "]]"
	probeHeading  = "# " + probeWord
)

// A builder may clean one of Markdown's two line breaks and miss the other.
var probes = []string{probeHeading + "\n" + probeHeading + "\r" + probeHeading, probeTag}

// A probeSite is a variant in which to try a param. Spec narrows it to a section.
type probeSite struct {
	param   *builder.Param
	variant builder.Variant
	spec    *builder.SectionSpec
}

func startInjection(p *pass) hooks {
	var sites []probeSite
	for i := range p.pack.Params {
		// The param may have no sample, and so stand on no line.
		if param := &p.pack.Params[i]; param.Untrusted {
			sites = append(sites, probeSite{param: param, variant: p.source.Start()})
		}
	}
	if len(sites) == 0 {
		return hooks{}
	}
	untrusted, seen := slices.Clone(sites), map[[2]string]bool{}
	collect := func(piece *sweep.Piece) {
		for _, site := range untrusted {
			for _, context := range probeContexts(p, piece, site.param) {
				key := [2]string{site.param.Name, context}
				if seen[key] {
					continue
				}
				if len(seen) == maxProbeSites {
					p.skip(fmt.Sprintf("it probed only the first %d places", maxProbeSites))
					return
				}
				seen[key] = true
				site.variant = p.sweep.Variant()
				if p.can.RenderSections {
					site.spec = piece.Spec
				}
				sites = append(sites, site)
			}
		}
	}
	return hooks{text: collect, done: func(ctx context.Context) error { return probeAll(ctx, p, sites) }}
}

// probeContexts names the distinct ways in which a piece shows a param.
func probeContexts(p *pass, piece *sweep.Piece, param *builder.Param) []string {
	var contexts []string
	for _, span := range piece.Spans {
		switch {
		case span.Param != param.Name:
		case p.can.RenderSections:
			contexts = append(contexts, span.PrintedAt.String())
		default:
			start, end := span.From.LineBounds()
			line := span.From.File.Text[start:end]
			contexts = append(contexts, strings.ReplaceAll(line, piece.Text[span.Start:span.End], ""))
		}
	}
	if len(contexts) == 0 && p.can.RenderSections && slices.Contains(piece.Spec.Prints, param.Name) && (piece.Included() || piece.Missing) {
		contexts = append(contexts, piece.ID)
	}
	return contexts
}

func probeAll(ctx context.Context, p *pass, sites []probeSite) error {
	outputs, refused := make([][]builder.Section, len(sites)*len(probes)), make([]bool, len(sites)*len(probes))
	err := sweep.InParallel(ctx, len(outputs), func(ctx context.Context, i int) (err error) {
		outputs[i], err = sites[i/len(probes)].render(ctx, *p.source, probes[i%len(probes)])
		refused[i] = err != nil // refusing such a value is a defence, not a fault
		return nil
	})
	reported := map[string]bool{}
	for i, sections := range outputs {
		site := sites[i/len(probes)]
		if refused[i] {
			p.skip("the builder failed on a probe value for " + site.param.Name)
		}
		for _, section := range sections {
			start, end, can := breakout(section.Text)
			if can == "" {
				continue
			}
			f := findingIn(section.ID, section.Traced, start, end)
			if printed := section.SpanAt(start).PrintedAt; printed.File != nil {
				f.At, f.length = printed, 0
			}
			f.Param, f.Variant, f.Start, f.End = site.param.Name, site.variant, 0, 0
			// A probe's own headings split a program's output anew, so its sections say nothing.
			if key := site.param.Name + can; p.can.RenderSections || !reported[key] {
				reported[key] = true
				p.report(f, key, "untrusted param %s can %s; put it on one line, in quotes, and break up double brackets", site.param.Name, can)
			}
		}
	}
	return err
}

func (s probeSite) render(ctx context.Context, source builder.Source, probe string) ([]builder.Section, error) {
	probed, err := source.Probe(s.variant, s.param, probe)
	if err != nil {
		return nil, err
	}
	if s.spec != nil {
		section, err := probed.Section(s.spec, nil)
		return []builder.Section{section}, err
	}
	prompt, err := probed.Prompt(ctx, nil)
	return cmp.Or(prompt, &builder.Prompt{}).Sections, err
}

// breakout finds where a probe has left its place, and says what it did.
func breakout(s string) (start, end int, can string) {
	if i := strings.Index(s, probeTag); i >= 0 {
		return i, i + len(probeTag), "form a [[tag]]"
	}
	for from, to := range text.Occurrences(s, probeWord) {
		before := strings.TrimRight(s[:from], "# \t")
		if before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r") {
			return len(before), to, "start a line or a heading"
		}
	}
	return 0, 0, ""
}
