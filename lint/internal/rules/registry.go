// Package rules has the checks of lint, a file each. A rule sees only what it has
// declared that it reads, and hands what it finds to a Reporter.
package rules

import (
	"cmp"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
)

// Severity says what a finding does to the exit status.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Off     Severity = "off"
)

// A Rule is one kind of fault.
type Rule struct {
	ID       string   `json:"id"`
	Severity Severity `json:"severity"`
	Summary  string   `json:"summary"`
	Details  string   `json:"details"`
	// Bad and Good are small packs, each file under a "-- name --" line. Where
	// they leave it out, prompt.yaml has version 1 and one section, main.md. A
	// builder.py stands for --builder, and a CLAUDE.md for a prompt file.
	Bad  string `json:"bad"`
	Good string `json:"good"`

	// skip says why the rule cannot judge this run, if it cannot.
	skip  func(Subject) string
	reads inputs
	start func(*pass) Hooks
}

// All lists the rules as reports do. Their order changes no finding.
var All = []*Rule{
	&budgetRule,
	&forbiddenRule,
	&requiredRule,
	&lockedRule,
	&secretRule,
	&hiddenTextRule,
	&injectionRule,
	&placeholderRule,
	&garbledRule,
	&markupRule,
	&missingToolRule,
	&rejectedRule,
	&deadImportRule,
	&directiveRule,
	&duplicateTextRule,
	&unboundedRule,
	&unusedRule,
	&unreachedRule,
	&cachePrefixRule,
	&unstableRule,
	&guardRule,
	&truncatedRule,
	&skillInvalidRule,
	&skillDroppedRule,
	&staleWaiverRule,
}

// notApplicable is the skip of a rule that has nothing to check, and so nothing to own up to.
const notApplicable = "-"

// Skipped says why a rule cannot judge a subject, or nothing if it can. One that does
// not apply needs no mention.
func Skipped(rule *Rule, subject Subject) (reason string, applies bool) {
	if rule.skip != nil {
		reason = rule.skip(subject)
	}
	return reason, reason != notApplicable
}

// InOrder returns the rules, with those last that have to wait for the others.
func InOrder() []*Rule {
	return slices.SortedStableFunc(slices.Values(All), func(a, b *Rule) int { return cmp.Compare(a.reads&readsWaivers, b.reads&readsWaivers) })
}

func needsParams(r Subject) string {
	if r.Source.TakesParams() {
		return ""
	}
	return needsOwnText(r)
}

// needsSections is for a rule about the pack's sections, which describe all prompts but a file's.
func needsSections(r Subject) string {
	if r.Source.File == nil {
		return ""
	}
	return needsOwnText(r)
}

func needsOwnText(r Subject) string {
	switch {
	case r.Source.HasTemplates():
		return ""
	case r.Source.File != nil:
		return "a prompt file has only text"
	}
	return "the text comes from " + r.Source.Name()
}

func needsFullSweep(r Subject) string {
	if !r.sweepsAll() {
		return "it needs a full sweep"
	}
	return needsSections(r)
}

// SeverityOf returns what a pack sets for a rule, or else the rule's own.
func SeverityOf(rule *Rule, pack *builder.Pack) Severity {
	for _, setting := range pack.Rules {
		if setting.Rule == rule.ID {
			return Severity(setting.Severity)
		}
	}
	return rule.Severity
}
