package lint

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// maxFindings is how many findings one rule reports for one source.
const maxFindings = 200

// A pass is one rule's view of a run.
type pass struct {
	*run
	rule     string
	severity Severity
	seen     map[findingKey]bool
	reported int
	// repeats counts findings that read the same within one output of a program.
	repeats map[findingKey]int
}

// A findingKey makes a finding appear once, however many variants hit it.
type findingKey struct {
	place text.Place
	// subject tells apart findings at one place.
	subject string
	// In a program's output a line moves from variant to variant, so it is known
	// by its section, its text, and which repeat it is.
	section, excerpt string
	repeat           int
}

// full reports whether the rule may stop looking.
func (p *pass) full() bool { return p.reported > maxFindings }

// at reports a fault at a place in a file.
func (p *pass) at(place text.Place, subject, format string, args ...any) {
	p.report(Finding{At: place}, subject, format, args...)
}

// in reports a fault in a byte range of a section, at the place that it came from.
func (p *pass) in(piece *sweep.Piece, start, end int, subject, format string, args ...any) {
	p.report(findingIn(piece.ID, piece.Traced, start, end), subject, format, args...)
}

func findingIn(section string, in text.Traced, start, end int) Finding {
	span := in.SpanAt(start)
	f := Finding{At: cmp.Or(span.From, span.PrintedAt), Param: span.Param, Section: section, Start: start, End: end}
	if span.Copied {
		f.length = min(end, span.End) - start
	}
	return f
}

func (p *pass) report(f Finding, subject, format string, args ...any) {
	key := p.keyOf(f, subject)
	if p.full() || p.seen[key] {
		return
	}
	p.seen[key] = true
	f.Rule, f.Severity, f.Message = p.rule, p.severity, fmt.Sprintf(format, args...)
	if f.Section != "" && f.Variant == nil && f.End > 0 {
		f.Variant = p.sweep.Variant()
	}
	if p.waive(f) {
		p.result.Waived++
	} else if p.reported++; p.full() {
		p.result.skip("rule", p.rule, fmt.Sprintf("it stopped after %d findings", maxFindings))
	} else {
		p.findings = append(p.findings, f)
	}
}

func (p *pass) keyOf(f Finding, subject string) findingKey {
	if p.source.Program == nil || f.End == 0 || f.At.File == nil {
		return findingKey{place: f.At, subject: subject}
	}
	// The rest of the line may hold a value that varies, so it is left out.
	excerpt := f.At.File.Text[f.At.Offset : f.At.Offset+f.length]
	key := findingKey{subject: subject, section: f.Section, excerpt: excerpt}
	if strings.HasPrefix(f.Section, "paragraph-") {
		key.section = "" // numbered by position, which varies too
	}
	inOutput := key
	inOutput.place.File = f.At.File
	if p.repeats == nil {
		p.repeats = map[findingKey]int{}
	}
	here := findingKey{place: f.At, subject: subject}
	if p.repeats[here] == 0 {
		p.repeats[inOutput]++
		p.repeats[here] = p.repeats[inOutput]
	}
	key.repeat = p.repeats[here]
	return key
}
