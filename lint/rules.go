package lint

import (
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/internal/rules"
)

type (
	// A Rule is one kind of fault, with a bad and a good example.
	Rule = rules.Rule
	// Severity says what a finding does to the exit status.
	Severity = rules.Severity
	// An Unseen is a passage that no variant shows.
	Unseen = rules.Unseen
)

// The severities.
const (
	Error   = rules.Error
	Warning = rules.Warning
	Off     = rules.Off
)

// Rules returns every rule, with its default severity.
func Rules() (all []Rule) {
	for _, rule := range rules.All {
		all = append(all, *rule)
	}
	return all
}

// Validate checks that the rules and the encodings that a pack names exist.
func Validate(pack *builder.Pack) error {
	var ids []string
	for _, rule := range rules.All {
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

// StablePrefix returns the length in bytes of the start of a prompt that two
// messages share, and what ends it. The cause is empty if nothing does.
func StablePrefix(source builder.Source, prompt *builder.Prompt) (length int, cause string) {
	return rules.StablePrefix(source, prompt)
}
