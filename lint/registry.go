package lint

import (
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// A Rule is one kind of fault.
type Rule struct {
	ID       string   `json:"id"`
	Severity Severity `json:"severity"`
	Summary  string   `json:"summary"`
	Details  string   `json:"details"`
	// Bad and Good are small packs, each file under a "-- name --" line. Where
	// they leave it out, prompt.yaml has version 1 and one section, main.md. A
	// builder.py stands for --builder.
	Bad  string `json:"bad"`
	Good string `json:"good"`

	// skip says why the rule cannot judge this run, if it cannot.
	skip  func(*run) string
	reads inputs
	start func(*pass) hooks
}

// registry lists the rules as reports do. Their order changes no finding.
var registry = []*Rule{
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
	&directiveRule,
	&duplicateTextRule,
	&unboundedRule,
	&unusedRule,
	&cachePrefixRule,
	&unstableRule,
	&truncatedRule,
	&skillInvalidRule,
	&skillDroppedRule,
	&staleWaiverRule,
}

// Rules returns every rule, with its default severity.
func Rules() []Rule {
	rules := make([]Rule, len(registry))
	for i, rule := range registry {
		rules[i] = *rule
	}
	return rules
}

// Validate checks that the rules that a pack names exist.
func Validate(pack *builder.Pack) error {
	var ids []string
	for _, rule := range registry {
		ids = append(ids, rule.ID)
	}
	for _, budget := range pack.Budgets {
		if budget.Encoding != "" && !slices.Contains(tokens.Encodings(), budget.Encoding) {
			return budget.At.Errorf("%s", text.Unknown("encoding", budget.Encoding, tokens.Encodings()))
		}
	}
	named := slices.Clone(pack.Rules)
	for _, waiver := range pack.Waivers {
		named = append(named, builder.RuleSetting{Rule: waiver.Rule, At: waiver.At})
	}
	for _, setting := range named {
		if !slices.Contains(ids, setting.Rule) {
			return setting.At.Errorf("%s", text.Unknown("rule", setting.Rule, ids))
		}
	}
	return nil
}

func severityOf(rule *Rule, pack *builder.Pack) Severity {
	for _, setting := range pack.Rules {
		if setting.Rule == rule.ID {
			return Severity(setting.Severity)
		}
	}
	return rule.Severity
}

func needsParams(r *run) string {
	if !r.can.Vary {
		return r.can.Limit
	}
	return ""
}

func needsOwnText(r *run) string {
	if !r.can.RenderSections {
		return r.can.Limit
	}
	return ""
}

func needsFullSweep(r *run) string {
	if r.can.Vary && !r.fullSweep() {
		return "it needs a full sweep"
	}
	return needsParams(r)
}
