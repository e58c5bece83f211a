package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

// A remark is words with a tone, which is also their class in the page.
type remark struct{ Tone, Text string }

const (
	good  = "good"
	plain = "plain"
	wary  = "wary"
	bad   = "bad"
)

// join makes one remark of several, in the gravest of their tones.
func join(remarks ...remark) remark {
	tones, gravest := []string{good, plain, wary, bad}, 0
	var sentences []string
	for _, r := range remarks {
		gravest, sentences = max(gravest, slices.Index(tones, r.Tone)), append(sentences, r.Text)
	}
	return remark{tones[gravest], strings.Join(sentences, " ")}
}

// Over has the budgets that are broken, the worst first.
func (p pagePrompt) Over() []card {
	return slices.DeleteFunc(slices.Clone(p.Cards), func(c card) bool { return !c.Gauge().Over() })
}

// Faults are the findings that fail the check, but for those that Over has.
func (p pagePrompt) Faults() []lint.Finding {
	if p.Lint == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Lint.Findings), func(f lint.Finding) bool {
		return !p.Lint.Fails(f) || f.Rule == "budget" && len(p.Over()) > 0
	})
}

func (p pagePrompt) checkFails() bool { return p.Lint != nil && !p.Lint.OK }

func (p pagePrompt) isLoosened() bool {
	return p.Status == removed || p.Diff != nil && p.Diff.isLoosened()
}

func (p pagePrompt) baseFailed() bool { return p.Diff != nil && p.Diff.BaseFailed }

// mayHaveChanged means that no change was found, but that one may have been missed.
func (p pagePrompt) mayHaveChanged() bool { return p.Status == unchanged && p.Diff.partial }

// NotesLead means that the notes say why the comparison falls short, and so come before it.
func (p pagePrompt) NotesLead() bool { return p.baseFailed() || p.mayHaveChanged() }

// A concern is a reason to look at a prompt.
type concern struct {
	remark
	holds func(pagePrompt) bool
}

// concerns has the gravest first.
var concerns = []concern{
	{remark{bad, "could not run"}, func(p pagePrompt) bool { return p.Err != nil }},
	{remark{bad, "over its limit"}, func(p pagePrompt) bool { return len(p.Over()) > 0 }},
	{remark{bad, "check fails"}, func(p pagePrompt) bool { return p.checkFails() && len(p.Over()) == 0 }},
	{remark{wary, "gate loosened"}, pagePrompt.isLoosened},
	{remark{wary, "base could not run"}, pagePrompt.baseFailed},
	{remark{wary, "not fully compared"}, pagePrompt.mayHaveChanged},
	{remark{wary, "budget skipped"}, func(p pagePrompt) bool { return len(p.Skipped) > 0 && p.Status == "" }},
}

// Concerns says in a few words each why the prompt needs attention.
func (p pagePrompt) Concerns() (found []remark) {
	for _, c := range concerns {
		if c.holds(p) {
			found = append(found, c.remark)
		}
	}
	return found
}

// urgency is lowest for the prompt that needs attention most.
func (p pagePrompt) urgency() int {
	if i := slices.IndexFunc(concerns, func(c concern) bool { return c.holds(p) }); i >= 0 {
		return i
	}
	return len(concerns)
}

// overview is the headline over several prompts.
func overview(prompts []pagePrompt) remark {
	var remarks []remark
	for _, c := range concerns {
		var names []string
		for _, p := range prompts {
			if c.holds(p) {
				names = append(names, p.Name)
			}
		}
		if names != nil {
			remarks = append(remarks, remark{c.Tone, strings.ToUpper(c.Text[:1]) + c.Text[1:] + ": " + text.List(names) + "."})
		}
	}
	all := text.Plural(len(prompts), "prompt")
	touched := slices.DeleteFunc(slices.Clone(prompts), func(p pagePrompt) bool { return p.Status == unchanged })
	switch {
	case len(touched) == 0 && !slices.ContainsFunc(prompts, pagePrompt.mayHaveChanged):
		return join(append([]remark{{good, "Nothing changed in " + all + "."}}, remarks...)...)
	case remarks != nil:
		return join(remarks...)
	case prompts[0].Status == "":
		return remark{plain, "None of " + all + " is over a limit."}
	}
	return remark{plain, fmt.Sprintf("%d of %s changed. None is over a limit.", len(touched), all)}
}

// Headline is what a reader must know of a prompt, if they read nothing else.
func (p pagePrompt) Headline() remark {
	switch {
	case p.Err != nil:
		return remark{bad, "It could not run, so it was not checked."}
	case p.Status == removed:
		return remark{wary, "It was removed from promptscope.yaml, so nothing checks it any more."}
	}
	var remarks []remark
	switch {
	case p.mayHaveChanged():
		remarks = append(remarks, remark{wary, "No change was found, but not everything could be compared."})
	case p.Status == unchanged:
		remarks = append(remarks, remark{good, "Nothing changed."})
	}
	if over := p.Over(); len(over) > 0 {
		remarks = append(remarks, remark{bad, fmt.Sprintf("Too large: “%s” %s.", over[0].Title, over[0].Standing().Text)})
	} else if p.checkFails() {
		remarks = append(remarks, remark{bad, "The check fails."})
	}
	if p.isLoosened() {
		remarks = append(remarks, remark{wary, loosenedInShort(p.Diff.Loosened)})
	}
	if p.baseFailed() {
		remarks = append(remarks, remark{wary, "The base could not run, so all text is shown as new."})
	}
	switch {
	case remarks != nil:
		return join(remarks...)
	case p.Diff == nil:
		return p.Fit()
	case p.Status == added:
		return remark{plain, "This prompt is new."}
	case len(p.Diff.Changes) == 0:
		return remark{plain, "The text is the same, but a size or a limit changed."}
	}
	return remark{plain, "The prompt changed in " + text.Plural(len(p.Diff.Changes), "place") + "."}
}

// Fit says where a prompt stands that is over no limit.
func (p pagePrompt) Fit() remark {
	var remarks []remark
	if len(p.Cards) > 0 && p.Cards[0].Under > 0 {
		tightest, fits := p.Cards[0], "The prompt fits."
		if tightest.Gauge().Searched {
			fits = "Every variant that was tried fits."
		}
		words := fmt.Sprintf("%s Its tightest budget, “%s”, %s.", fits, tightest.Title, tightest.Standing().Text)
		remarks = append(remarks, remark{good, words})
	}
	var ids []string
	for _, skip := range p.Skipped {
		ids = append(ids, "“"+skip.ID+"”")
	}
	if ids != nil {
		remarks = append(remarks, remark{wary, "Not checked: budget " + text.List(slices.Compact(ids)) + "."})
	}
	if remarks == nil {
		return remark{plain, "No limit is set for this prompt."}
	}
	return join(remarks...)
}

// loosenedInShort leads with the guards that are gone, as "2 budgets and 1 ban were removed".
func loosenedInShort(all []Loosening) string {
	if !slices.ContainsFunc(all, func(l Loosening) bool { return l.Kind != "unknown" }) {
		return "The gate may have been loosened."
	}
	var counts []string
	gone := 0
	for _, kind := range []string{"budget", "ban", "lock"} {
		n := len(slices.DeleteFunc(slices.Clone(all), func(l Loosening) bool { return l.Kind != kind || !l.isGone }))
		if gone += n; n > 0 {
			counts = append(counts, text.Plural(n, kind))
		}
	}
	if gone == 0 {
		return "The gate was loosened in " + text.Plural(len(all), "way") + "."
	}
	verb := "were"
	if gone == 1 {
		verb = "was"
	}
	words := fmt.Sprintf("The gate was loosened: %s %s removed", strings.Join(counts, " and "), verb)
	if gone < len(all) {
		words += ", among other things"
	}
	return words + "."
}
