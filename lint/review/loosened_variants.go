package review

import (
	"slices"

	"github.com/remoteclaw/promptscope/builder/text"
)

// This file finds where a pack now has fewer or smaller variants checked.

func (a *audit) toggles() {
	for _, old := range declaredToggles(a.old.Pack) {
		if a.toggleNames[old.Name] == "" {
			a.report("toggle", old.Name, "Toggle %s was removed, with its options %s.", old.Name, text.List(old.Options))
			continue
		}
		for _, option := range old.Options {
			if a.optionNames[[2]string{old.Name, option}] == "" {
				id := old.Name + "=" + option
				a.report("option", id, "Option %s was removed, and is no longer checked.", id)
			}
		}
	}
}

func (a *audit) search() {
	was, is := a.old.Runs, a.now.Runs
	variants := 1
	for _, toggle := range a.old.Toggles {
		variants = min(variants*len(toggle.Options), is+1)
	}
	switch {
	case was > 0 && is == 0:
		a.report("runs", "runs", "The setting runs was removed; it was %s.", text.Number(was))
	case is < was:
		a.report("runs", "runs", "The setting runs was lowered from %s to %s.", text.Number(was), text.Number(is))
	case was == 0 && is > 0 && variants > is:
		a.report("runs", "runs", "Every variant was run, and now they are searched in %s.", text.Plural(is, "run"))
	}
	for _, thrown := range without(a.now.Throws, a.old.Throws) {
		a.report("throws", thrown, "A variant in which the builder throws %s is now passed over.", a.quote(thrown))
	}
}

func (a *audit) params() {
	today := a.now.Bounds()
	for _, old := range a.old.Bounds() {
		for _, now := range today {
			if now.Path != old.Path {
				continue
			}
			if old.Untrusted && !now.Untrusted {
				a.report("param", old.Path, "Param %s is no longer untrusted.", old.Path)
			}
			a.size(old.Path, "maxChars", old.MaxChars, now.MaxChars, now.Untrusted)
			a.size(old.Path, "maxItems", old.MaxItems, now.MaxItems, now.Untrusted)
			if len(now.OneOf) > 0 && len(now.OneOf) < len(old.OneOf) {
				gone := slices.Compact(without(old.OneOf, now.OneOf))
				a.report("param", old.Path, "Param %s is no longer checked with %s.", old.Path, text.List(gone))
			}
		}
	}
}

// size reports a smaller size only of a trusted value, since nothing holds that to it.
func (a *audit) size(path, key string, was, is int, untrusted bool) {
	switch {
	case was > 0 && is == 0:
		a.report("param", path, "Param %s lost its %s of %s.", path, key, text.Number(was))
	case is < was && !untrusted:
		a.report("param", path, "The %s of param %s was lowered from %s to %s, so budgets count less of it.",
			key, path, text.Number(was), text.Number(is))
	}
}
