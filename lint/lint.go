// Package lint holds every variant of a prompt to its budgets and rules.
package lint

import (
	"context"
	"errors"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// Options adjust a run. Only Counter is required.
type Options struct {
	Counter *tokens.Counter
	// Strict makes warnings fail.
	Strict bool
	// UnderChars, UnderBytes and UnderTokens, if set, replace the budgets in their unit
	// with one for the whole request.
	UnderChars, UnderBytes, UnderTokens int
	// Forbid adds forbidden strings.
	Forbid []string
	// Providers, if set, are those that a request is checked for, whatever its shape or its pack says.
	Providers []string
	// PackAdvice ends the message of a finding that one of the pack's bans or budgets gives.
	PackAdvice string
	// RenderCommand words the command that reproduces a variant.
	RenderCommand func(builder.Variant) string
	// UpdateCommand is the command that looks for params which reach more of a builder.
	UpdateCommand string
	// ListsAll takes every unreached passage as listed, so that Result.Unseen is what the unseen list should be.
	ListsAll bool
	// Progress hears of each finished run of the user's program.
	Progress func(done, total int)
}

// A Result is the outcome of a run. It is the same for the same input.
type Result struct {
	Pack     string `json:"pack"`
	Encoding string `json:"encoding"`
	// Estimate means that the encoding's counts are estimates.
	Estimate bool           `json:"estimate,omitempty"`
	OK       bool           `json:"ok"`
	Strict   bool           `json:"strict,omitempty"`
	Variants int            `json:"variants"`
	Files    []string       `json:"files,omitempty"`
	Budgets  []BudgetResult `json:"budgets"`
	// Searched is how many of the variants were run, if that was not all.
	Searched int `json:"searched,omitempty"`
	// Reach is set for a builder whose sources are known.
	Reach *Reach `json:"reach,omitempty"`
	// Tools are those of the largest variant.
	Tools []ToolSize `json:"tools,omitempty"`
	// LeftOut is the number of other files in the folders that were checked.
	LeftOut  int       `json:"leftOut,omitempty"`
	Findings []Finding `json:"findings"`
	Waived   int       `json:"waived"`
	// Skipped lists what was not checked, and Notes what was assumed.
	Skipped []Skip   `json:"skipped"`
	Notes   []string `json:"notes,omitempty"`
	// Unseen are the unreached passages that no waiver excuses.
	Unseen []Unseen `json:"-"`
	// Unplaced is the note that most of the text is in no source file, if that is so.
	Unplaced string `json:"-"`
	// Checked names the rules that ran.
	Checked []string `json:"-"`
	// Worst is the variant with the largest prompt.
	Worst builder.Variant `json:"-"`
}

// A Reach says how much of the text in a builder's sources the variants have shown.
type Reach struct {
	Passages int `json:"passages"`
	Reached  int `json:"reached"`
	// Unseen counts those that the unseen list excuses, and UnseenChars their text.
	Unseen      int `json:"unseen,omitempty"`
	UnseenChars int `json:"unseenChars,omitempty"`
	// Unknown means that some source could not be parsed, and is not counted.
	Unknown bool `json:"unknown,omitempty"`
}

func (r *Reach) String() string {
	said := "reached " + text.Number(r.Reached) + " of " + text.Plural(r.Passages, "passage")
	if r.Unseen > 0 {
		said += ", and " + builder.UnseenName + " lists " + text.Number(r.Unseen) + " with " + text.Plural(r.UnseenChars, "char")
	}
	if r.Unknown {
		said += ", and the reach of some sources is unknown"
	}
	return said
}

// A BudgetResult is the worst case of one budget in one unit.
type BudgetResult struct {
	ID    string       `json:"id"`
	Unit  builder.Unit `json:"unit"`
	Under int          `json:"under"`
	Worst int          `json:"worst"`
	// Ceiling is Worst plus the error of an estimated encoding. Where it is set, it decides OK.
	Ceiling int              `json:"ceiling,omitempty"`
	OK      bool             `json:"ok"`
	Variant builder.Variant  `json:"variant"`
	Section string           `json:"section,omitempty"`
	Of      builder.Coverage `json:"of,omitempty"`
	// Encoding is set if the budget has its own.
	Encoding string `json:"encoding,omitempty"`
	Estimate bool   `json:"estimate,omitempty"`
	// Exhaustive is false if Worst is only the largest that a search has found, and else absent.
	Exhaustive *bool `json:"exhaustive,omitempty"`
	// Grown names the params that stand at their longest in the worst case, not as typed.
	Grown []string `json:"grown,omitempty"`
	// File is the largest of the prompt files, if files were checked.
	File string `json:"file,omitempty"`
}

// A Skip is a budget or a rule that was not checked, or not in full.
type Skip struct {
	// Kind is "budget", "rule" or "import".
	Kind   string `json:"kind"`
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// Run checks one source, or several prompt files that share a pack. An error
// means that the check could not run; faults in the prompt are findings.
func Run(ctx context.Context, options Options, sources ...builder.Source) (*Result, error) {
	if len(sources) == 0 || options.Counter == nil {
		return nil, errors.New("lint needs a source and a token counter")
	}
	sources = slices.Clone(sources)
	for i := range sources {
		if sources[i].Pack != nil {
			continue
		}
		var err error // text needs no pack to be held to the rules
		if sources[i].Pack, err = builder.Builtin(builder.Plain); err != nil {
			return nil, err
		}
	}
	result := &Result{
		Pack: sources[0].Pack.Name, Encoding: options.Counter.Encoding(), Estimate: tokens.Estimated(options.Counter.Encoding()), Strict: options.Strict,
		Budgets: []BudgetResult{}, Findings: []Finding{}, Skipped: []Skip{},
	}
	for _, provider := range options.Providers {
		if !slices.Contains(builder.Providers(), provider) {
			return nil, errors.New(text.Unknown("provider", provider, builder.Providers()))
		}
	}
	for _, source := range sources {
		if err := Validate(source.Pack); err != nil {
			return nil, err
		}
		if fault := source.Pack.Unseen.Fault; fault != nil && source.Files != nil && !options.ListsAll {
			return nil, fault
		}
		if err := newRun(ctx, source, options, result).check(); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(result.Findings, compareFindings)
	if len(sources) > 1 { // a file may be imported by another, and share its tools
		result.Findings = slices.CompactFunc(result.Findings, func(a, b Finding) bool { return compareFindings(a, b) == 0 && a.Message == b.Message })
	}
	result.OK = !slices.ContainsFunc(result.Findings, result.Fails)
	return result, nil
}

// Fails reports whether a finding fails the run.
func (r *Result) Fails(f Finding) bool { return f.Severity == Error || r.Strict }

// Count returns the number of findings of a severity.
func (r *Result) Count(severity Severity) int {
	n := 0
	for _, f := range r.Findings {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

func (r *Result) skip(kind, id, reason string) {
	if skip := (Skip{kind, id, reason}); !slices.Contains(r.Skipped, skip) {
		r.Skipped = append(r.Skipped, skip)
	}
}
