package lint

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

// A pass is one rule's view of a run. What the rule has not declared is nil.
type pass struct {
	reporter
	can builder.Abilities
	// fullSweep means that no flag has narrowed the variants.
	fullSweep bool

	pack        *builder.Pack
	source      *builder.Source
	sweep       *sweep.Sweep
	peaks       []*sweep.Peak
	counter     builder.Counter
	options     *Options
	idleWaivers func() []*builder.Waiver
}

// A reporter takes what one rule has to say.
type reporter interface {
	// report adds a finding. The subject tells apart findings at one place.
	report(f Finding, subject, format string, args ...any)
	// skip says what the rule could not check.
	skip(reason string)
	// full reports whether the rule may stop looking.
	full() bool
}

// hooks are the moments at which a rule looks. Any may be nil.
type hooks struct {
	// text runs once for each distinct text of a section, or its absence.
	text func(*sweep.Piece)
	// done runs after the sweep.
	done func(context.Context) error
}

// joined runs several hooks as one. Each must have both its parts.
func joined(all []hooks) hooks {
	return hooks{
		text: func(piece *sweep.Piece) {
			for _, h := range all {
				h.text(piece)
			}
		},
		done: func(ctx context.Context) (err error) {
			for i := 0; i < len(all) && err == nil; i++ {
				err = all[i].done(ctx)
			}
			return err
		},
	}
}

func (r *run) newPass(rule *Rule, severity Severity) *pass {
	p := &pass{reporter: newCollector(r, rule.ID, severity), can: r.can, fullSweep: r.fullSweep()}
	for input, give := range map[inputs]func(){
		readsPack:    func() { p.pack = r.source.Pack },
		readsSource:  func() { p.source = new(r.source) },
		readsSweep:   func() { p.sweep = r.sweep },
		readsBudgets: func() { p.peaks = r.peaks },
		readsCounter: func() { p.counter = r.options.Counter },
		readsOptions: func() { p.options = new(r.options) },
		readsWaivers: func() { p.idleWaivers = r.idleWaivers },
	} {
		if rule.reads&input != 0 {
			give()
		}
	}
	return p
}

// at reports a fault at a place in a file.
func (p *pass) at(place text.Place, subject, format string, args ...any) {
	p.report(Finding{At: place}, subject, format, args...)
}

// in reports a fault in a byte range of a section, at the place that it came from.
func (p *pass) in(piece *sweep.Piece, start, end int, subject, format string, args ...any) {
	if p.full() {
		return
	}
	f := findingIn(piece.ID, piece.Traced, start, end)
	f.Variant = piece.Variant()
	p.report(f, subject, format, args...)
}

func findingIn(section string, in text.Traced, start, end int) Finding {
	span := in.SpanAt(start)
	f := Finding{At: cmp.Or(span.From, span.PrintedAt), Param: span.Param, Section: section, Start: start, End: end}
	if span.Copied {
		f.length = min(end, span.End) - start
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
