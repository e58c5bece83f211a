package lint

import (
	"cmp"
	"context"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/rules"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// A run checks one source.
type run struct {
	ctx     context.Context
	source  builder.Source
	options Options
	result  *Result
	sweep   *sweep.Sweep
	peaks   []*sweep.Peak

	findings []Finding
	// secrets are masked in every finding.
	secrets     []string
	waiversUsed map[*builder.Waiver]bool
	// waivable are findings that a waiver fits, until it is settled whether it excuses them.
	waivable   []Finding
	collectors map[string]*collector
	// listed are the passages that the unseen list has excused.
	listed []Unseen
}

func newRun(ctx context.Context, source builder.Source, options Options, result *Result) *run {
	source = source.Ready()
	r := &run{
		ctx: ctx, source: source, options: options, result: result,
		sweep: sweep.New(source, options.Counter), secrets: source.Secrets(),
		waiversUsed: map[*builder.Waiver]bool{}, collectors: map[string]*collector{},
	}
	r.sweep.Progress = options.Progress
	return r
}

func (r *run) check() error {
	largest := builder.Budget{Unit: builder.Chars, Of: builder.OfRequest}
	for _, budget := range r.options.budgets(r.source.Pack) {
		r.peaks = append(r.peaks, r.sweep.Track(budget))
		if len(budget.When) == 0 && budget.Section == "" && budget.Of.HasPrompt() && largest.ID == "" {
			largest = budget
		}
	}
	worst, active := r.sweep.Track(largest), r.startRules()
	if err := r.sweep.Run(r.ctx); err != nil {
		return err
	}
	for _, piece := range r.sweep.Pieces {
		for _, h := range active {
			if h.Text != nil {
				h.Text(piece)
			}
		}
		if err := r.ctx.Err(); err != nil {
			return err
		}
	}
	for _, h := range active {
		if h.Done != nil {
			if err := h.Done(r.ctx); err != nil {
				return err
			}
		}
	}
	r.settleWaivers()
	if reach := r.sweep.Reach; reach != nil && (len(reach.Passages) > 0 || reach.Unknown != nil) {
		r.result.Reach = &Reach{Passages: reach.Counted, Reached: reach.Reached, Unknown: reach.Unknown != nil}
		for _, passage := range r.listed {
			r.result.Reach.Unseen++
			r.result.Reach.UnseenChars += text.Chars(passage.Text)
		}
	}
	r.result.Worst = worst.Variant()
	r.result.Variants += r.sweep.Variants()
	r.result.Findings = append(r.result.Findings, located(r.findings, r.secrets)...)
	if err := r.recordBudgets(); err != nil {
		return err
	}
	if r.source.File != nil {
		r.result.Files = append(r.result.Files, r.source.File.Name)
	}
	return r.recordNotes()
}

func (r *run) startRules() []rules.Hooks {
	var active []rules.Hooks
	subject := rules.Subject{
		Source: r.source, Sweep: r.sweep, Peaks: r.peaks, Counter: r.options.Counter, IdleWaivers: r.idleWaivers,
		Options: rules.Options{
			Forbid: r.options.Forbid, Providers: r.options.Providers, PackAdvice: r.options.PackAdvice,
			RenderCommand: r.options.RenderCommand, UpdateCommand: r.options.UpdateCommand, ListsAll: r.options.ListsAll,
		},
	}
	for _, rule := range rules.InOrder() {
		severity := rules.SeverityOf(rule, r.source.Pack)
		reason, applies := rules.Skipped(rule, subject)
		if !applies {
			continue
		}
		if severity == Off {
			reason = "it is off in the pack"
		}
		if reason != "" {
			r.result.skip("rule", rule.ID, reason)
			continue
		}
		if !slices.Contains(r.result.Checked, rule.ID) {
			r.result.Checked = append(r.result.Checked, rule.ID)
		}
		active = append(active, rules.Start(rule, subject, newCollector(r, rule.ID, severity)))
	}
	return active
}

// Limited returns a source whose pack has the options' limits in place of its own.
func (o Options) Limited(source builder.Source) builder.Source {
	if source.Pack != nil && o.UnderChars+o.UnderBytes+o.UnderTokens > 0 {
		pack := *source.Pack
		pack.Budgets, source.Pack = o.budgets(source.Pack), &pack
	}
	return source
}

// budgets returns a pack's budgets, as the options replace them.
func (o Options) budgets(pack *builder.Pack) []builder.Budget {
	budgets := slices.Clone(pack.Budgets)
	for _, flag := range []builder.Budget{
		{ID: "under-chars", Unit: builder.Chars, Under: o.UnderChars},
		{ID: "under-bytes", Unit: builder.Bytes, Under: o.UnderBytes},
		{ID: "under-tokens", Unit: builder.Tokens, Under: o.UnderTokens},
	} {
		if flag.Under > 0 {
			flag.Of = builder.OfRequest
			budgets = append(slices.DeleteFunc(budgets, func(b builder.Budget) bool { return b.Unit == flag.Unit }), flag)
		}
	}
	return budgets
}

func (r *run) recordBudgets() error {
	file := cmp.Or(r.source.File, &text.File{}).Name
	for _, peak := range r.peaks {
		if reason := peak.Skipped(); reason != "" {
			r.result.skip("budget", peak.ID, reason)
			continue
		}
		if peak.Partial {
			r.result.skip("budget", peak.ID, "the optional values are too many to count tokens for each mix of them; they were taken as in the largest prompt by chars")
		}
		grown, err := peak.Grown(r.ctx)
		if err != nil {
			return err
		}
		budget := ResultOf(peak)
		budget.File, budget.Grown = file, grown
		i := slices.IndexFunc(r.result.Budgets, func(b BudgetResult) bool { return b.ID == peak.ID && b.Unit == peak.Unit })
		if i < 0 {
			r.result.Budgets = append(r.result.Budgets, budget)
		} else if budget.Gauge().Held() > r.result.Budgets[i].Gauge().Held() {
			r.result.Budgets[i] = budget
		}
	}
	return nil
}

// ResultOf returns a worst case as a result. It is for package review.
func ResultOf(peak *sweep.Peak) BudgetResult {
	result := BudgetResult{
		ID: peak.ID, Unit: peak.Unit, Under: peak.Under, Section: peak.Section, Encoding: peak.Encoding, Estimate: peak.Estimate(),
		Worst: peak.Worst, Ceiling: peak.Ceiling, OK: !peak.Gauge().Over(), Variant: peak.Variant(), Of: peak.Gauge().Of,
	}
	if peak.Gauge().Searched {
		result.Exhaustive = new(false)
	}
	return result
}
