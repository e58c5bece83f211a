package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// budgets passes over each of the base's that some budget of today's, of any name, is as strict as.
func (a *audit) budgets() {
	for _, old := range a.old.Budgets {
		holds := func(now builder.Budget) bool { return now.Unit == old.Unit && a.slack(old, now) == nil }
		if slices.ContainsFunc(a.now.Budgets, holds) {
			continue
		}
		switch now := a.heirOf(old); {
		case now != nil:
			for _, how := range a.slack(old, *now) {
				a.report("budget", old.ID, "Budget %s %s.", old.ID, how)
			}
		case limitsOf(a.now.Budgets, old.ID) != nil:
			a.report("budget", old.ID, "Budget %s lost its limit of %s.", old.ID, limitOf(old))
		default:
			limits := strings.Join(limitsOf(a.old.Budgets, old.ID), " and ")
			a.reportGone("budget", old.ID, "Budget %s was removed; it was under %s.", old.ID, limits)
		}
	}
}

// heirOf returns today's budget of the same name, or else a new one that differs only in its limit.
func (a *audit) heirOf(old builder.Budget) *builder.Budget {
	if same := find(a.now.Budgets, old); same != nil {
		return same
	}
	for _, now := range a.now.Budgets {
		old.Under = now.Under
		if now.Unit == old.Unit && limitsOf(a.old.Budgets, now.ID) == nil && a.slack(old, now) == nil {
			return &now
		}
	}
	return nil
}

// slack words each way in which a budget allows more than an earlier one in its unit.
func (a *audit) slack(old, now builder.Budget) (ways []string) {
	if now.Under > old.Under {
		ways = append(ways, fmt.Sprintf("was raised from %s to %s", text.Number(old.Under), limitOf(now)))
	}
	if !a.covers(now.When, old.When) {
		ways = append(ways, fmt.Sprintf("was narrowed from %s to %s", scope(old.When), scope(now.When)))
	}
	losesPart := old.Of.HasPrompt() && !now.Of.HasPrompt() || old.Of.HasTools() && !now.Of.HasTools()
	if losesPart || now.Section != "" && now.Section != a.section(old.Section) {
		ways = append(ways, fmt.Sprintf("covered %s, and now covers %s", partOf(old), partOf(now)))
	}
	was, is := cmp.Or(old.Encoding, a.old.encoding), cmp.Or(now.Encoding, a.now.encoding)
	if old.Unit == builder.Tokens && was != is {
		if before, after := a.sampleIn(was), a.sampleIn(is); after < before {
			ways = append(ways, fmt.Sprintf("is counted in %s and no longer in %s, which takes a prompt from %s to %s",
				is, was, text.Number(before), text.Plural(after, "token")))
		}
	}
	return ways
}

// sampleIn returns what a budget in an encoding would hold against the sample.
func (a *audit) sampleIn(encoding string) int {
	counter, err := tokens.New(encoding)
	if err != nil {
		return 0 // a base that names an unknown one has held nothing
	}
	return counter.Ceiling().Count(a.sample)
}

func partOf(b builder.Budget) string {
	if b.Section != "" {
		return "section " + b.Section
	}
	return "the " + cmp.Or(string(b.Of), "prompt")
}

func limitOf(b builder.Budget) string { return text.Number(b.Under) + " " + string(b.Unit) }

func limitsOf(budgets []builder.Budget, id string) (limits []string) {
	for _, budget := range budgets {
		if budget.ID == id {
			limits = append(limits, limitOf(budget))
		}
	}
	return limits
}
