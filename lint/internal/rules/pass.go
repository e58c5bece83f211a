package rules

import (
	"cmp"
	"context"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// inputs are the things that a rule can ask to read, beside the text.
type inputs uint

const (
	// readsPack is the declarations and settings.
	readsPack inputs = 1 << iota
	// readsSource lets the rule build more prompts.
	readsSource
	// readsSweep is what else stands in a variant.
	readsSweep
	// readsBudgets is the worst case of each budget.
	readsBudgets
	readsCounter
	readsOptions
	// readsWaivers is which waivers have excused nothing. Such a rule finishes
	// after all the others.
	readsWaivers
)

// A Subject is all that there is to check. A rule gets the parts that it reads.
type Subject struct {
	Source      builder.Source
	Sweep       *sweep.Sweep
	Peaks       []*sweep.Peak
	Counter     builder.Counter
	Options     Options
	IdleWaivers func() []*builder.Waiver
}

// Options are those of lint's that a rule may read.
type Options struct {
	Forbid, Providers []string
	PackAdvice        string
	RenderCommand     func(builder.Variant) string
	UpdateCommand     string
	ListsAll          bool
}

// sweepsAll reports whether no flag has narrowed the variants.
func (s Subject) sweepsAll() bool { return s.Source.Params == nil && len(s.Source.Set) == 0 }

// readsUnreached reports whether the rules of text read a builder's unreached passages. A
// first check with no pack has only --params to go by, and so is not taken as narrowed.
func (s Subject) readsUnreached() bool {
	return s.Source.Files != nil && (s.sweepsAll() || s.Source.Pack.TakesAnyParams())
}

// A Finding is where a fault is. The engine adds its rule, its words and its snippet.
type Finding struct {
	At text.Place
	// Length is the fault's size in the file, and Start and End its range in the section's text.
	Length, Start, End      int
	Section, Param, Command string
	Variant                 builder.Variant
	// WholeFile means that the fault is in no one line.
	WholeFile bool
	// Secrets are texts that the finding has shown to need masking everywhere.
	Secrets []string
	// Tentative keeps it a warning, whatever the severity of its rule.
	Tentative bool
	// Unreached means that no variant shows the text.
	Unreached bool
	// Cure is a command that may mend it, and Waiver one to paste. That names the text by Excerpt.
	Cure, Waiver, Excerpt string
	// Unseen are the passages that it is about. Listed means that the unseen list excuses them all.
	Unseen []Unseen
	Listed bool
	// Fails makes it an error, whatever the severity of its rule.
	Fails bool
}

// A pass is one rule's view of a subject. What the rule has not declared is nil.
type pass struct {
	Reporter
	// file holds the prompts, if one does, and is the document unless they are requests.
	file, document *text.File
	// templates means that the pack holds the text.
	templates bool
	// fullSweep means that no flag has narrowed the variants.
	fullSweep, readsUnreached bool

	pack        *builder.Pack
	source      *builder.Source
	sweep       *sweep.Sweep
	peaks       []*sweep.Peak
	counter     builder.Counter
	options     *Options
	idleWaivers func() []*builder.Waiver
}

// A Reporter takes what one rule has to say.
type Reporter interface {
	// Report adds a finding. The subject tells apart findings at one place.
	Report(f Finding, subject, format string, args ...any)
	// Skip says what the rule could not check.
	Skip(reason string)
	// Full reports whether the rule may stop looking.
	Full() bool
}

// Hooks are the moments at which a rule looks. Any may be nil.
type Hooks struct {
	// Text runs once for each distinct text of a section, or its absence.
	Text func(*sweep.Piece)
	// Done runs after the sweep.
	Done func(context.Context) error
}

// joined runs several Hooks as one. Each must have both its parts.
func joined(all []Hooks) Hooks {
	return Hooks{
		Text: func(piece *sweep.Piece) {
			for _, h := range all {
				h.Text(piece)
			}
		},
		Done: func(ctx context.Context) (err error) {
			for i := 0; i < len(all) && err == nil; i++ {
				err = all[i].Done(ctx)
			}
			return err
		},
	}
}

// Start readies a rule for a subject whose sweep is still to run.
func Start(rule *Rule, s Subject, to Reporter) Hooks {
	p := &pass{
		Reporter: to, file: s.Source.File, document: s.Source.Document(),
		templates: s.Source.HasTemplates(), fullSweep: s.sweepsAll(), readsUnreached: s.readsUnreached(),
	}
	for input, give := range map[inputs]func(){
		readsPack:    func() { p.pack = s.Source.Pack },
		readsSource:  func() { p.source = &s.Source },
		readsSweep:   func() { p.sweep = s.Sweep },
		readsBudgets: func() { p.peaks = s.Peaks },
		readsCounter: func() { p.counter = s.Counter },
		readsOptions: func() { p.options = &s.Options },
		readsWaivers: func() { p.idleWaivers = s.IdleWaivers },
	} {
		if rule.reads&input != 0 {
			give()
		}
	}
	return rule.start(p)
}

// MaxFindings is how many findings one rule reports for one source.
const MaxFindings = 200

// at reports a fault at a place in a file.
func (p *pass) at(place text.Place, subject, format string, args ...any) {
	p.Report(Finding{At: place}, subject, format, args...)
}

// in reports a fault in a byte range of a section, at the place that it came from.
func (p *pass) in(piece *sweep.Piece, start, end int, subject, format string, args ...any) {
	if p.Full() {
		return
	}
	f := findingIn(piece.ID, piece.Traced, start, end)
	f.Variant = piece.Variant()
	p.Report(f, subject, format, args...)
}

func findingIn(section string, in text.Traced, start, end int) Finding {
	span := in.SpanAt(start)
	f := Finding{At: cmp.Or(span.From, span.PrintedAt), Param: span.Param, Section: section, Start: start, End: end}
	if span.Copied {
		f.Length = min(end, span.End) - start
	}
	return f
}

// cost words the tokens of a text, for a rule that reads the counter.
func (p *pass) cost(s string) string {
	n := p.counter.Count(s)
	return strings.Replace(text.Plural(n, "token"), text.Number(n), tokens.Figure(n, tokens.Estimated(p.counter.Encoding())), 1)
}

// isUntrusted reports whether a stranger wrote the text at an offset, who may write anything.
func (p *pass) isUntrusted(piece *sweep.Piece, offset int) bool {
	param := p.pack.Param(piece.SpanAt(offset).Param)
	return param != nil && param.Untrusted
}
