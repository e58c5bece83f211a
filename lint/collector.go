package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/rules"
)

// A collector gathers one rule's findings: each once, waived or not, up to a limit.
type collector struct {
	run      *run
	rule     string
	severity Severity
	seen     map[findingKey]bool
	reported int
	// repeats counts findings that read the same within one output of a program.
	repeats map[findingKey]int
}

func newCollector(r *run, rule string, severity Severity) *collector {
	r.collectors[rule] = &collector{run: r, rule: rule, severity: severity, seen: map[findingKey]bool{}}
	return r.collectors[rule]
}

func (c *collector) Full() bool { return c.reported > rules.MaxFindings }

func (c *collector) Skip(reason string) { c.run.result.skip("rule", c.rule, reason) }

func (c *collector) Report(found rules.Finding, subject, format string, args ...any) {
	f := Finding{
		At: found.At, length: found.Length, Start: found.Start, End: found.End, wholeFile: found.WholeFile,
		Section: found.Section, Param: found.Param, Command: found.Command, Variant: found.Variant,
		Unreached: found.Unreached, Cure: found.Cure, Waiver: found.Waiver, excerpt: found.Excerpt,
		unseen: found.Unseen, listed: found.Listed,
	}
	for _, secret := range found.Secrets {
		if len(c.run.secrets) < 4*rules.MaxFindings && !slices.Contains(c.run.secrets, secret) {
			c.run.secrets = append(c.run.secrets, secret)
		}
	}
	key := c.keyOf(f, subject)
	if c.Full() || c.seen[key] {
		return
	}
	c.seen[key] = true
	f.Rule, f.Severity, f.Message = c.rule, c.severity, fmt.Sprintf(format, args...)
	if pack := c.run.source.Pack; pack.Runs > 0 {
		f.InShort = cmp.Or(pack.Describe(f.Variant), "the defaults")
	}
	if found.Tentative {
		f.Severity = Warning
	}
	if found.Fails {
		f.Severity = Error
	}
	if f.unseen != nil || len(c.run.waiversFor(f)) > 0 {
		c.run.waivable = append(c.run.waivable, f)
	} else {
		c.keep(f)
	}
}

func (c *collector) keep(f Finding) {
	c.reported++
	if c.Full() {
		c.Skip(fmt.Sprintf("it stopped after %d findings", rules.MaxFindings))
	} else {
		c.run.findings = append(c.run.findings, f)
	}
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

func (c *collector) keyOf(f Finding, subject string) findingKey {
	if f.End == 0 || !f.At.InOutput() {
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
	if c.repeats == nil {
		c.repeats = map[findingKey]int{}
	}
	here := findingKey{place: f.At, subject: subject}
	if c.repeats[here] == 0 {
		c.repeats[inOutput]++
		c.repeats[here] = c.repeats[inOutput]
	}
	key.repeat = c.repeats[here]
	return key
}
