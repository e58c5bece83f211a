package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/internal/rules"
)

// A Loosening is one way in which a change makes the gate let more through.
type Loosening struct {
	// Kind says what was loosened, such as "budget" or "waiver".
	Kind string `json:"kind"`
	// ID names it among its kind.
	ID string `json:"id"`
	// Message is a sentence that makes sense alone.
	Message string `json:"message"`
	// Prompt is its entry, in a list that covers several.
	Prompt string `json:"prompt,omitempty"`

	// isGone means that a budget, a ban or a lock is no more.
	isGone bool
}

// A gate is all that a prompt is held to: a pack, with what flags or an entry add to it.
type gate struct {
	*builder.Pack
	strict   bool
	encoding string
}

func gateOf(pack *builder.Pack, options lint.Options) gate {
	own := *options.Limited(builder.Source{Pack: pack}).Pack
	own.Forbidden = slices.Clone(own.Forbidden)
	for _, banned := range options.Forbid {
		own.Forbidden = append(own.Forbidden, builder.Ban{Text: banned})
	}
	if options.Providers != nil {
		own.Providers = options.Providers
	}
	return gate{&own, options.Strict, options.Counter.Encoding()}
}

// An audit holds today's gate against that of the base.
type audit struct {
	old, now gate
	renames
	// sample is a prompt of today's, which tells the cheaper of two encodings.
	sample string
	// reach has today's passages, if they are known.
	reach   *builder.Reach
	secrets []string
	found   []Loosening
}

func (a *audit) run() []Loosening {
	a.renames = renamesOf(a.old.Pack, a.now.Pack)
	for _, check := range []func(){
		a.budgets, a.bans, a.sections, a.rules, a.waivers, a.unseen, a.toggles, a.search, a.params, a.providers,
	} {
		check()
	}
	return a.found
}

func (a *audit) report(kind, id, format string, args ...any) {
	a.add(Loosening{Kind: kind, ID: id, Message: fmt.Sprintf(format, args...)})
}

func (a *audit) reportGone(kind, id, format string, args ...any) {
	a.add(Loosening{Kind: kind, ID: id, Message: fmt.Sprintf(format, args...), isGone: true})
}

func (a *audit) add(found Loosening) {
	found.ID, found.Message = lint.Mask(found.ID, a.secrets...), lint.Mask(found.Message, a.secrets...)
	if !slices.Contains(a.found, found) { // a budget is seen once for each of its units
		a.found = append(a.found, found)
	}
}

// quote masks first, since a secret that is escaped would not be known for one.
func (a *audit) quote(s string) string { return strconv.Quote(lint.Mask(s, a.secrets...)) }

func (a *audit) bans() {
	for _, old := range a.old.Forbidden {
		id, name := old.Text, a.quote(old.Text)
		if old.Pattern != nil {
			id, name = old.Pattern.String(), "the regex /"+old.Pattern.String()+"/"
		}
		heirs := slices.DeleteFunc(slices.Clone(a.now.Forbidden), func(now builder.Ban) bool {
			if now.Pattern != nil {
				return old.Pattern == nil || now.Pattern.String() != id
			}
			return !strings.Contains(old.Text, now.Text)
		})
		switch {
		case len(heirs) == 0:
			a.reportGone("ban", id, "The ban on %s was removed.", name)
		case !slices.ContainsFunc(heirs, func(now builder.Ban) bool { return a.covers(now.When, old.When) }):
			a.report("ban", id, "The ban on %s was narrowed from %s to %s.", name, scope(old.When), scope(heirs[0].When))
		}
	}
}

func scope(when builder.Condition) string {
	if len(when) == 0 {
		return "every variant"
	}
	return when.String()
}

func (a *audit) sections() {
	for _, old := range a.old.Sections {
		now := sectionOf(a.now.Pack, a.section(old.ID))
		if now == nil {
			now = &builder.SectionSpec{}
		}
		if old.Required && !now.Required {
			a.report("section", old.ID, "Section %s is no longer required.", old.ID)
		}
		for _, words := range old.MustContain {
			if !slices.ContainsFunc(now.MustContain, func(s string) bool { return strings.Contains(s, words) }) {
				a.report("section", old.ID, "Section %s no longer has to contain %s.", old.ID, a.quote(words))
			}
		}
		switch {
		case old.Locked == "" || strings.EqualFold(old.Locked, now.Locked):
		case now.Locked == "":
			a.reportGone("lock", old.ID, "The lock on section %s was removed.", old.ID)
		case !strings.EqualFold(old.Locked, "true"): // which is a lock that waits for its hash
			a.report("lock", old.ID, "The lock on section %s was changed from %s to %s.", old.ID, old.Locked, now.Locked)
		}
		if old.Required && now.Required {
			a.requiredWhen(&old, now)
		}
	}
}

func (a *audit) requiredWhen(old, now *builder.SectionSpec) {
	was, needed := old.When()
	is, needs := now.When()
	if !a.covers(is, was) {
		a.report("section", old.ID, "Section %s was required in %s, and now only in %s.", old.ID, scope(was), scope(is))
	}
	if len(needs) > len(needed) {
		a.report("section", old.ID, "Section %s is now required only with a value for %s.", old.ID, text.List(needs))
	}
}

func (a *audit) rules() {
	if a.old.strict && !a.now.strict {
		a.report("entry", "strict", "Warnings no longer fail: strict was turned off.")
	}
	rank := func(s lint.Severity) int { return slices.Index([]lint.Severity{lint.Off, lint.Warning, lint.Error}, s) }
	for _, rule := range rules.All {
		if was, is := rules.SeverityOf(rule, a.old.Pack), rules.SeverityOf(rule, a.now.Pack); rank(is) < rank(was) {
			a.report("rule", rule.ID, "Rule %s was turned down from %s to %s.", rule.ID, was, is)
		}
	}
}

// waivers lets each of the base's stand for one of today's: first for one that is no wider, and else for a wider one.
func (a *audit) waivers() {
	left, fresh := slices.Clone(a.old.Waivers), slices.Clone(a.now.Waivers)
	take := func(fits func(old builder.Waiver) bool) (old builder.Waiver, ok bool) {
		i := slices.IndexFunc(left, fits)
		if i >= 0 {
			old = left[i]
			left = slices.Delete(left, i, i+1)
		}
		return old, i >= 0
	}
	for _, isHeir := range []func(old, now builder.Waiver) bool{sameWaiver, noWider} {
		fresh = slices.DeleteFunc(fresh, func(now builder.Waiver) bool {
			_, ok := take(func(old builder.Waiver) bool { return old.Rule == now.Rule && isHeir(old, now) })
			return ok
		})
	}
	for _, now := range fresh {
		if old, ok := take(func(old builder.Waiver) bool { return old.Rule == now.Rule && noWider(now, old) }); ok {
			a.report("waiver", now.Rule, "A waiver of rule %s was widened from %s to %s.", now.Rule, a.aim(old), a.aim(now))
		} else {
			a.report("waiver", now.Rule, "A new waiver of rule %s excuses %s, with the reason %s.",
				now.Rule, a.aim(now), a.quote(now.Reason))
		}
	}
}

func sameWaiver(old, now builder.Waiver) bool {
	return old.File == now.File && old.Line == now.Line && old.Match == now.Match
}

// noWider takes a waiver that keeps its reason to have followed its text to another line or file.
func noWider(old, now builder.Waiver) bool {
	followed := old.Reason == now.Reason
	return strings.Contains(now.Match, old.Match) &&
		(old.File == "" || old.File == now.File || followed && now.File != "") &&
		(old.Line == 0 || old.Line == now.Line || followed && now.Line != 0)
}

// aim words what a waiver excuses.
func (a *audit) aim(w builder.Waiver) string {
	var parts []string
	if w.Match != "" {
		parts = append(parts, a.quote(w.Match))
	}
	if w.Line != 0 {
		parts = append(parts, "line "+strconv.Itoa(w.Line))
	}
	if w.File != "" {
		parts = append(parts, w.File)
	}
	return strings.Join(parts, " in ")
}

// unseen goes by the hashes, so that a passage which has only moved to another file is no news.
func (a *audit) unseen() {
	listed, today := map[string]int{}, map[builder.UnseenEntry]bool{}
	for _, entry := range a.now.Unseen.Entries {
		today[entry] = true
	}
	for _, entry := range a.old.Unseen.Entries {
		if today[entry] {
			delete(today, entry)
		} else {
			listed[entry.Hash]++
		}
	}
	passages := a.passagesByHash()
	for _, entry := range a.now.Unseen.Entries {
		if !today[entry] {
			continue
		}
		if listed[entry.Hash]--; listed[entry.Hash] >= 0 {
			continue
		}
		id, found := entry.File+" "+entry.Hash, passages[entry.Hash]
		if len(found) == 0 {
			a.report("unseen", id, "%s newly excuses a passage of %s that was not found.", builder.UnseenName, entry.File)
			continue
		}
		inFile := func(u lint.Unseen) bool { return strings.HasSuffix("/"+entry.File, "/"+u.At.File.Name) }
		passage := found[max(0, slices.IndexFunc(found, inFile))]
		a.report("unseen", id, "No variant shows this text at %s:%d, and %s now excuses it: %s",
			passage.At.File.Name, passage.At.Line(), builder.UnseenName, a.quote(passage.Text))
	}
}

func (a *audit) passagesByHash() map[string][]lint.Unseen {
	all := map[string][]lint.Unseen{}
	if a.reach == nil {
		return all
	}
	for _, gap := range a.reach.Gaps {
		for _, passage := range gap.Passages {
			unseen := rules.UnseenOf(passage, gap.Condition)
			all[unseen.Hash] = append(all[unseen.Hash], unseen)
		}
	}
	return all
}

func (a *audit) providers() {
	for _, provider := range without(a.old.Providers, a.now.Providers) {
		a.report("provider", provider, "Requests are no longer held to what the provider %s accepts.", provider)
	}
}

func without(all, others []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return slices.Contains(others, s) })
}
