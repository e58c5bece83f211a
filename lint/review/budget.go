package review

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
	"github.com/remoteclaw/promptscope/lint/table"
)

// A Budgets review breaks each budget's worst variant down by section.
type Budgets struct {
	Pack     string `json:"pack"`
	Encoding string `json:"encoding"`
	Estimate bool   `json:"estimate,omitempty"`
	// Window is the context window, in tokens, that shares are given of.
	Window  int         `json:"window"`
	Budgets []WorstCase `json:"budgets"`
	// Channels has the options of the pack's leading toggle.
	Channels []OptionWorst `json:"channels"`
	Skipped  []lint.Skip   `json:"skipped"`
	Notes    []string      `json:"notes,omitempty"`

	// Lint, if set, has the findings that the HTML page lists.
	Lint *lint.Result `json:"-"`

	pack      *builder.Pack
	unreached []string
}

// A WorstCase is the largest variant that a budget covers.
type WorstCase struct {
	lint.BudgetResult
	Headroom    int           `json:"headroom"`
	Total       builder.Size  `json:"total"`
	WindowShare float64       `json:"windowShare"`
	Sections    []SectionSize `json:"sections"`
	// Separators are what stands between the sections, and Filler the chars that pad values.
	Separators builder.Size `json:"separators"`
	Filler     int          `json:"filler"`
	// Tools are the variant's, whether or not the budget covers them.
	Tools []lint.ToolSize `json:"tools,omitempty"`
	// Encodings has the total in each, side by side.
	Encodings []EncodedTotal `json:"encodings"`

	texts []markedSection
	// padded has the grown params of each section that has filler.
	padded map[string][]string
}

// An EncodedTotal is a worst case's tokens in one encoding.
type EncodedTotal struct {
	Encoding string `json:"encoding"`
	Estimate bool   `json:"estimate,omitempty"`
	Tokens   int    `json:"tokens"`
}

// A SectionSize is an included section of a worst case.
type SectionSize struct {
	ID string `json:"id"`
	builder.Size
	// Filler is how many of its chars pad a value to its declared size.
	Filler int `json:"filler,omitempty"`
}

// An OptionWorst is the most chars, and the most tokens, with one option set.
type OptionWorst struct {
	Option string `json:"option"`
	Chars  int    `json:"chars"`
	Tokens int    `json:"tokens"`
	// Searched means that the sizes are the largest that a search has found.
	Searched bool `json:"searched,omitempty"`
	// Variant has the most of what the pack's budgets count.
	Variant builder.Variant `json:"variant"`
}

// OfBudgets reviews the budget with an id, or all if it is empty. Of the options
// it uses Counter, Progress and the limits. A pack with no budget gets one, "largest", with
// no limit.
func OfBudgets(ctx context.Context, source builder.Source, id string, window int, options lint.Options) (*Budgets, error) {
	source = options.Limited(source)
	budgets, err := selectBudgets(source.Pack, id)
	if err != nil {
		return nil, err
	}
	s := sweep.New(source, options.Counter)
	s.Progress = options.Progress
	peaks := make([]*sweep.Peak, len(budgets))
	for i, budget := range budgets {
		peaks[i] = s.Track(budget)
	}
	channels := trackOptions(s, source.Pack, source.Pack.Leading())
	if err := s.Run(ctx); err != nil {
		return nil, err
	}
	review := &Budgets{
		Pack: source.Pack.Name, Encoding: options.Counter.Encoding(), Estimate: tokens.Estimated(options.Counter.Encoding()), Window: window,
		Budgets: []WorstCase{}, Channels: channels(), Skipped: []lint.Skip{}, pack: source.Pack,
	}
	if s.Reach != nil {
		for _, gap := range s.Reach.Gaps {
			at := gap.Text.SpanAt(0).From
			line := fmt.Sprintf("%s:%d: “%s” %s", at.File.Name, at.Line(), gap.Text.Text, gap.Condition)
			review.unreached = append(review.unreached, lint.Mask(line, append(secrets.Around(gap.Text), source.Secrets()...)...))
		}
	}
	var counters []*tokens.Counter
	for _, name := range tokens.Encodings() {
		counter, _ := tokens.New(name) // the name came from package tokens
		counters = append(counters, counter)
	}
	for _, peak := range peaks {
		if skip := (lint.Skip{Kind: "budget", ID: peak.ID, Reason: peak.Skipped()}); skip.Reason == "" {
			worst, err := worstCase(ctx, source, peak, window)
			if err != nil {
				return nil, err
			}
			prompt, err := s.Prompt(ctx, worst.Variant)
			if err != nil {
				return nil, err
			}
			worst.addEncodings(prompt, peak, counters)
			review.Budgets, review.Notes = append(review.Budgets, worst), append(prompt.Notes(), s.Notes()...)
		} else if !slices.Contains(review.Skipped, skip) {
			review.Skipped = append(review.Skipped, skip)
		}
	}
	return review, nil
}

// ByOption returns the worst case for each option of a toggle.
func ByOption(ctx context.Context, source builder.Source, toggle string, options lint.Options) ([]OptionWorst, error) {
	s := sweep.New(source, options.Counter)
	s.Progress = options.Progress
	results := trackOptions(s, source.Pack, source.Pack.Toggle(toggle))
	if err := s.Run(ctx); err != nil {
		return nil, err
	}
	return results(), nil
}

var largest = builder.Budget{ID: "largest", Unit: builder.Chars, Of: builder.OfRequest}

func selectBudgets(pack *builder.Pack, id string) ([]builder.Budget, error) {
	budgets, ids := slices.Clone(pack.Budgets), []string(nil)
	if len(budgets) == 0 {
		budgets = append(budgets, largest)
	}
	for _, budget := range budgets {
		ids = append(ids, budget.ID)
	}
	if id != "" && !slices.Contains(ids, id) {
		return nil, errors.New(text.Unknown("budget", id, slices.Compact(ids)))
	}
	return slices.DeleteFunc(budgets, func(b builder.Budget) bool { return id != "" && b.ID != id }), nil
}

// trackOptions returns a function that gives the results once the sweep has run.
func trackOptions(s *sweep.Sweep, pack *builder.Pack, toggle *builder.Toggle) func() []OptionWorst {
	var peaks [][2]*sweep.Peak
	if toggle != nil {
		for _, option := range toggle.Options {
			when := builder.Condition{toggle.Name: {option}}
			peaks = append(peaks, [2]*sweep.Peak{
				s.Track(builder.Budget{ID: option, Unit: builder.Chars, When: when}),
				s.Track(builder.Budget{ID: option, Unit: builder.Tokens, When: when}),
			})
		}
	}
	onlyTokens := len(pack.Budgets) > 0 && !slices.ContainsFunc(pack.Budgets, func(b builder.Budget) bool { return b.Unit != builder.Tokens })
	return func() []OptionWorst {
		results := []OptionWorst{}
		for _, pair := range peaks {
			chars, tokens, decisive := pair[0], pair[1], pair[0]
			if onlyTokens {
				decisive = tokens
			}
			if chars.Skipped() == "" {
				results = append(results, OptionWorst{chars.ID, chars.Worst, tokens.Worst, chars.Gauge().Searched, decisive.Variant()})
			}
		}
		return results
	}
}

func worstCase(ctx context.Context, source builder.Source, peak *sweep.Peak, window int) (WorstCase, error) {
	total, shares, err := peak.Shares(ctx)
	if err != nil {
		return WorstCase{}, err
	}
	grown, err := peak.Grown(ctx)
	if err != nil {
		return WorstCase{}, err
	}
	worst := WorstCase{
		BudgetResult: lint.ResultOf(peak),
		Total:        total, WindowShare: table.Share(total.Tokens, window), Sections: []SectionSize{}, padded: map[string][]string{},
	}
	if peak.Under > 0 {
		worst.Headroom = peak.Under - peak.Gauge().Held()
	}
	if file := source.File; file != nil {
		worst.File = file.Name
	}
	var sum builder.Size
	for _, share := range shares {
		sum = sum.Plus(share.Size)
		filler, section := source.Pack.Filler(share.Traced, worst.Variant), SectionSize{ID: share.ID, Size: share.Size}
		for _, at := range filler {
			section.Filler += text.Chars(share.Text[at[0]:at[1]])
		}
		for _, param := range grown {
			if section.Filler > 0 && slices.ContainsFunc(share.Spans, func(span text.Span) bool { return span.Param == param }) {
				worst.padded[share.ID] = append(worst.padded[share.ID], param)
			}
		}
		worst.texts = append(worst.texts, markedSection{share.ID, share.Traced, filler, source.Secrets()})
		if worst.Filler += section.Filler; !share.IsTool {
			worst.Sections = append(worst.Sections, section)
		}
	}
	worst.Separators = builder.Size{Chars: total.Chars - sum.Chars, UTF16: total.UTF16 - sum.UTF16, Bytes: total.Bytes - sum.Bytes, Tokens: total.Tokens - sum.Tokens}
	worst.Grown = grown
	return worst, nil
}

func (w *WorstCase) addEncodings(prompt *builder.Prompt, peak *sweep.Peak, counters []*tokens.Counter) {
	covered := &builder.Prompt{Text: prompt.Text, Tools: prompt.Tools}
	if i := slices.IndexFunc(prompt.Sections, func(s builder.Section) bool { return s.ID == peak.Section }); i >= 0 {
		covered.Text = prompt.Sections[i].Text
	}
	for _, counter := range counters {
		measured, name := lint.Measure(covered, counter), counter.Encoding()
		w.Encodings = append(w.Encodings, EncodedTotal{name, tokens.Estimated(name) || w.Of.HasTools(), measured.Of(peak.Of).Tokens})
		if name == peak.CountedIn() {
			w.Tools = measured.ToolRows()
		}
	}
}
