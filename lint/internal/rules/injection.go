package rules

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/lanes"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var injectionRule = Rule{
	ID: "injection", Severity: Error,
	Summary: "an untrusted param can start a line or a heading, or form a tag; or a replace alters a value",
	Details: `Each untrusted value is replaced by probes wherever it is printed: in every field, list item and branch.
A pack makes such values safe unless they are verbatim. Your own builder, however you run it, has to do that itself:
put the value on one line (U+0085, U+2028 and U+2029 break lines too), quote it, and break up "[[" and "]]".
Any text that your builder prints, trusted or not, is also tried with "$" and "\". JavaScript's replace and Python's
re.sub read those as patterns, so "$'" in a value copies other text of the prompt. Pass a function as the replacement.`,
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
	// maxProbeSites bounds the runs of the user's builder.
	maxProbeSites = 256
	probeWord     = "zq7"
	probeTag      = "[[" + probeWord + "]]"
	lineBreaks    = "\n\r\v\f\u0085\u2028\u2029"
)

// probes repeat each dangerous thing, since a builder may replace only the first, and
// nest the brackets, since removing one pair may form another. Each is short enough
// to outlast a cut. The two usual line breaks have their own, because a builder that
// keeps only the first line would hide all that follows one.
var probes = []string{
	"# Zq7\n# Zq7\n# Zq7\n# Zq7",
	"a\r# Zq7\r# Zq7\r\n# Zq7\r\n# Zq7",
	"a\vZq7\vZq7\fZq7\fZq7\u0085Zq7\u0085Zq7\u2028Zq7\u2028Zq7\u2029Zq7\u2029Zq7",
	"[[Zq7]] [[Zq7]] [[[Zq7]]] [[[[Zq7]]]] []][Zq7]][[] [[Zq7]]",
}

// shortProbes try the same as probes, in the fewest chars.
var shortProbes = []string{"a\nZq7", "a\rZq7", "a\u2028Zq7", "[[Zq7]]"}

// A probeSite is a variant in which to try some params. Spec narrows it to a section.
type probeSite struct {
	params  []*builder.Param
	variant builder.Variant
	spec    *builder.SectionSpec
}

type injection struct {
	*pass
	untrusted []*builder.Param
	sites     []probeSite
	// printed are the sites at which a replace may alter a value.
	printed []probeSite
	seen    map[[2]string]bool
	// exposed has the places at which a probe has broken out.
	exposed map[text.Place]bool
}

func startInjection(p *pass) Hooks {
	in := &injection{pass: p, seen: map[[2]string]bool{}, exposed: map[text.Place]bool{}}
	for i := range p.pack.Params {
		if param := &p.pack.Params[i]; param.Untrusted {
			in.untrusted = append(in.untrusted, param)
		}
	}
	switch {
	case in.untrusted == nil && !in.probesTrusted():
		return Hooks{}
	case p.source.Process().Unguarded() != "":
		p.Skip("its probes are made-up values, and " + p.source.Process().Unguarded())
		return Hooks{}
	case p.templates:
		return Hooks{Text: in.addSection, Done: in.finish}
	}
	return Hooks{Text: in.addOutput, Done: in.finish}
}

// addSection probes all of a section's params at once, since its spans tell them
// apart, whenever a piece prints one at a new place.
func (in *injection) addSection(piece *sweep.Piece) {
	if piece.Tool != nil {
		return
	}
	site := probeSite{variant: piece.Variant(), spec: piece.Spec}
	for _, name := range piece.Spec.Prints {
		if param := in.pack.Param(name); param.Untrusted {
			site.params = append(site.params, param)
		}
	}
	if site.params == nil || !piece.Included() && !piece.Missing {
		return
	}
	isNew := in.firstTime(site.params[0], piece.ID)
	for _, span := range piece.Spans {
		if param := in.pack.Param(span.Param); param != nil && param.Untrusted {
			isNew = in.firstTime(param, piece.ID+" "+strconv.Itoa(span.PrintedAt.Offset)) || isNew
		}
	}
	if isNew {
		in.sites = append(in.sites, site)
	}
}

// addOutput probes each param on every distinct line that shows it. A builder may
// rewrite a value past finding, so each section's first variant is probed too.
func (in *injection) addOutput(piece *sweep.Piece) {
	in.addPrinted(piece)
	for _, param := range in.untrusted {
		contexts := []string{piece.ID}
		for _, span := range piece.Spans {
			if span.Param == param.Name {
				start := strings.LastIndexByte(piece.Text[:span.Start], '\n') + 1
				rest, _, _ := strings.Cut(piece.Text[span.End:], "\n")
				contexts = append(contexts, piece.Text[start:span.Start]+"\x00"+rest)
			}
		}
		for _, context := range contexts {
			if in.firstTime(param, context) && in.firstTime(param, "\x00"+in.pack.Describe(piece.Variant())) {
				in.sites = append(in.sites, probeSite{params: []*builder.Param{param}, variant: piece.Variant()})
			}
		}
	}
	if len(in.sites) > maxProbeSites {
		in.sites = in.sites[:maxProbeSites]
		in.Skip(fmt.Sprintf("it probed only the first %d places", maxProbeSites))
	}
}

func (in *injection) firstTime(param *builder.Param, context string) bool {
	key := [2]string{param.Name, context}
	first := !in.seen[key]
	in.seen[key] = true
	return first
}

func (in *injection) finish(ctx context.Context) error {
	outputs, refused := make([]*builder.Prompt, len(in.sites)*len(probes)), make([]bool, len(in.sites)*len(probes))
	each := lanes.InOrder
	if in.templates {
		each = lanes.Try
	}
	err := each(ctx, len(outputs), func(ctx context.Context, i int) (err error) {
		site := in.sites[i/len(probes)]
		if outputs[i], err = site.render(ctx, *in.source, probes[i%len(probes)]); err != nil {
			// The builder may only have found it too long.
			outputs[i], err = site.render(ctx, *in.source, shortProbes[i%len(probes)])
		}
		refused[i] = err != nil // refusing such a value is a defence, not a fault
		return nil
	})
	for i, prompt := range outputs {
		switch site := in.sites[i/len(probes)]; {
		case refused[i]:
			in.Skip("the builder failed on a probe value for " + site.params[0].Name)
		case prompt == nil: // the run was cancelled
		case in.templates:
			in.checkSection(site, prompt.Sections[0])
		default:
			in.checkOutput(site, prompt)
		}
	}
	if in.templates {
		in.reportExposures()
		return err
	}
	return cmp.Or(err, in.checkReplacing(ctx))
}

func (s probeSite) render(ctx context.Context, source builder.Source, probe string) (*builder.Prompt, error) {
	probed, err := source.Probe(s.variant, s.params, probe)
	if err != nil {
		return nil, err
	}
	if s.spec != nil {
		section, err := probed.Section(s.spec, nil)
		return &builder.Prompt{Sections: []builder.Section{section}}, err
	}
	return probed.Draft(ctx, nil)
}

const injectionCure = "put it on one line, in quotes, and break up double brackets"

func (in *injection) checkSection(site probeSite, section builder.Section) {
	for b := range breakouts(section.Text) {
		span, f := section.SpanAt(b.word), site.finding(section, b)
		f.Param, f.At, f.Length = cmp.Or(span.Param, f.Param), cmp.Or(span.PrintedAt, f.At), 0
		in.exposed[f.At] = true
		in.Report(f, f.Param+b.can, "untrusted param %s can %s; %s", f.Param, b.can, injectionCure)
	}
}

// checkOutput reports each kind of breakout once, since a probe's own headings split an
// output anew. Only an output with a finding is worth placing.
func (in *injection) checkOutput(site probeSite, draft *builder.Prompt) {
	placed := sync.OnceValue(func() []builder.Section {
		in.source.Place(draft)
		return withTools(draft)
	})
	for i, section := range withTools(draft) {
		for b := range breakouts(section.Text) {
			if !in.firstTime(site.params[0], "\x01"+b.can) {
				continue
			}
			f := site.findingBehind(placed()[:i+1], b)
			in.Report(f, f.Param+b.can, "untrusted param %s can %s; %s", f.Param, b.can, injectionCure)
		}
	}
}

func withTools(prompt *builder.Prompt) []builder.Section {
	sections := slices.Clone(prompt.Sections)
	for _, tool := range prompt.Tools {
		sections = append(sections, builder.Section{ID: tool.ID(), Traced: tool.Description})
	}
	return sections
}

// lastWritten returns the end of the source's text that a probe is printed behind, given an offset in the last of some sections.
func lastWritten(sections []builder.Section, offset int) (at text.Place, found bool) {
	const longestProbe = 80
	for i, passed := len(sections)-1, 0; i >= 0 && passed < longestProbe; passed++ {
		if offset--; offset < 0 {
			i, offset = i-1, len(sections[max(0, i-1)].Text)
		} else if span := sections[i].SpanAt(offset); span.Copied && text.OnDisk(span.From.File.Name) {
			return span.From, true
		}
	}
	return at, false
}

func (s probeSite) finding(section builder.Section, b breakout) Finding {
	f := findingIn(section.ID, section.Traced, b.start, b.word+len(probeWord))
	f.Param, f.Variant, f.Start, f.End = s.params[0].Name, s.variant, 0, 0
	return f
}

// findingBehind is for a breakout in the last of some sections, and points at the source's text before it.
func (s probeSite) findingBehind(sections []builder.Section, b breakout) Finding {
	f := s.finding(sections[len(sections)-1], b)
	if lead, ok := lastWritten(sections, b.start); ok {
		f.At, f.Length = lead, 0
	}
	return f
}

// reportExposures covers what no probe shows: a branch that only some text opens, and a cut.
func (in *injection) reportExposures() {
	for i := range in.pack.Sections {
		for _, e := range in.pack.Exposures(&in.pack.Sections[i]) {
			f := Finding{At: e.At, Section: in.pack.Sections[i].ID, Param: e.Param}
			if e.Cut {
				in.Report(f, e.Param, "untrusted param %s is cut after it is quoted, so the quote may never close; give it a smaller maxChars instead", e.Param)
			} else if !in.exposed[e.At] {
				in.Report(f, e.Param, "untrusted param %s is printed verbatim, so it can start a line or form a [[tag]]; %s", e.Param, injectionCure)
			}
		}
	}
}

// A breakout is where a probe has left its place, and what it did.
type breakout struct {
	start, word int
	can         string
}

// lowerProbe keeps every offset, as strings.ToLower does not.
var lowerProbe = strings.NewReplacer("Z", "z", "Q", "q")

// breakouts finds the probe in any letter case.
func breakouts(s string) iter.Seq[breakout] {
	return func(yield func(breakout) bool) {
		s = lowerProbe.Replace(s)
		for from := range text.Occurrences(s, probeWord) {
			before := strings.TrimRight(s[:from], "# \t")
			last, _ := utf8.DecodeLastRuneInString(before)
			switch {
			case from >= 2 && strings.HasPrefix(s[from-2:], probeTag):
				if !yield(breakout{from - 2, from, "form a [[tag]]"}) {
					return
				}
			case before == "" || strings.ContainsRune(lineBreaks, last):
				if !yield(breakout{len(before), from, "start a line or a heading"}) {
					return
				}
			}
		}
	}
}
