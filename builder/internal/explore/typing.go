package explore

import (
	"maps"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
)

// candidates are small values of each type that the dial may have, the likeliest first.
func (e *explorer) candidates(d *dial) (all []value.Value) {
	clue := e.clue(d.key)
	kinds := clue.Kinds
	switch {
	case d.shape.Kind != "":
		kinds = []string{d.shape.Kind}
	case slices.Equal(kinds, []string{"date"}): // a map with made-up methods would pass for one
	case len(kinds) > 0 && clue.Listed: // another name may be the one that was declared
		kinds = slices.Concat(kinds, []string{"list", "object"})
	case len(kinds) > 0:
		kinds = slices.Concat(kinds, []string{"object"})
	case clue.Listed:
		kinds = []string{"list", "string", "object"}
	case (!clue.Printed && !d.shape.Required || namesSwitch().MatchString(d.key)) && len(clue.Constants)+len(clue.Numbers) == 0 && !clue.Sized:
		kinds = []string{"bool", "string", "list", "object"}
	case len(clue.Constants) == 0 && len(clue.Numbers) > 0 && !clue.Sized:
		kinds = []string{"number", "string", "list", "object"}
	default:
		kinds = []string{"string", "number", "list", "object"}
	}
	word := d.text(example)
	if options := slices.Concat(d.shape.Options, d.itemShape().Options); len(options) > 0 {
		word = str(options[0])
	} else if clue.Parsed {
		word = str("{}")
	}
	if e.needsConversation(d) {
		all = append(all, list(object("role", str("user")).With("content", word)))
	}
	for _, kind := range kinds {
		switch kind {
		case "bool":
			all = append(all, boolean(!d.shape.On))
		case "number":
			all = append(all, number(1))
		case "date":
			all = append(all, str(someday))
		case "list":
			all = append(all, listsOf(d.itemShape().Kind, word)...)
			if i := slices.IndexFunc(clue.Numbers, isShortLength); i >= 0 && clue.Sized && d.itemShape().Kind != "string" { // no shorter one may be read
				all = append(all, list(slices.Repeat([]value.Value{emptyObject}, int(clue.Numbers[i])+1)...))
			}
		case "object":
			if all = append(all, emptyObject); d.shape.Fields == nil {
				all = append(all, object(example, word), object(example, emptyObject))
			}
		default:
			if all = append(all, word); clue.Paired && word.Text == d.text(example).Text {
				all = append(all, d.text(otherExample))
			}
		}
	}
	if !e.started && len(clue.Constants) > 0 && !namesAction().MatchString(d.key) { // it may be a key that has to be in a table
		all = append(all, d.text(clue.Constants[0]))
	}
	if len(clue.Kinds)+len(clue.Numbers) == 0 && d.shape.Kind == "" && d.first == 0 { // it may be on unless it is turned off
		all = append(all, boolean(false))
	}
	return all
}

// needsConversation reports whether a dial is likely to go to an SDK, which checks a conversation before it sends it.
func (e *explorer) needsConversation(d *dial) bool {
	mayBeMessages := d.shape.Kind == "" || d.shape.Kind == "list" && d.itemShape().Kind != "string" && d.itemShape().Fields == nil
	return !e.started && mayBeMessages && d.key == "messages"
}

// listsOf returns lists whose one item may be of some kind.
func listsOf(kind string, word value.Value) []value.Value {
	pair := list(word, word)
	switch kind {
	case "object":
		return []value.Value{list(emptyObject)}
	case "list":
		return []value.Value{list(pair)}
	case "", "number":
		return []value.Value{list(word), list(emptyObject), list(number(1)), list(pair)}
	}
	return []value.Value{list(word)}
}

// chooseType tries each candidate in a setting, and keeps the one that the code takes best.
func (e *explorer) chooseType(d *dial, s setting) {
	if d.typed && !e.retypes(d, s) {
		return
	}
	if d.typed {
		d.kids = nil // the members of a list that it may no longer be
	}
	d.typed, d.unsure, d.typedIn = false, false, append(d.typedIn, s)
	if own := d.options[0].value; own.Kind != value.Null {
		e.setType(d, own, s)
		return
	}
	candidates, before := e.candidates(d), e.run(s)
	best, bestFit, bestRun := candidates[0], spoils, before
	if d.first > 0 && before.err == nil {
		bestFit = changesText // it has a value that works, so another has to do more than differ
	}
	for _, candidate := range candidates {
		d.options, d.open = append(d.options[:1], option{value: candidate}), 1
		delete(e.survived, pick{d, 1})
		out := e.run(s.with(d, 1))
		if d.options[1].fatal && d.first == 0 {
			d.options, d.open, d.typed = d.options[:1], 0, true
			return
		}
		if own := d.fitOf(candidate, before, out); own > bestFit {
			best, bestFit, bestRun = candidate, own, out
		}
		if hasWrongEntry := out.err != nil && candidate.Get(example).Kind == value.String; bestFit >= isPrinted && !hasWrongEntry {
			break
		}
	}
	switch d.options, d.open = d.options[:1], 0; {
	case bestFit == hasEntriesRead:
		e.setType(d, best, s)
	case bestFit == hasFieldsRead && best.Fields != nil && e.clue(d.key).Listed:
		e.setType(d, list(d.text(example)), s) // the code has only looked for members
	case best.Fields != nil && (bestFit == hasFieldsRead || sameText(bestRun, before)):
		e.setType(d, emptyObject, s) // an empty map is false in Python, so only this one has shown what is read
		e.notice(bestRun, s.with(d, d.open))
	case bestFit > spoils || before.err == nil:
		e.setType(d, best, s)
		d.unsure = bestFit == noEffect
	case d.first > 0: // the run fails for another reason, and so has told nothing
		d.open = d.add(best)
	}
}

// retypes reports whether a dial that no value has had an effect on gets another try, which may tell more in this setting.
func (e *explorer) retypes(d *dial, s setting) bool {
	const mostTries = 4
	inUse := slices.ContainsFunc(slices.Concat(e.cases, e.peaks, []setting{s}), func(kept setting) bool { return kept.at(d) != 0 })
	hasFields := slices.ContainsFunc(d.kids, func(kid *dial) bool { return kid.member == "" })
	if !d.unsure || hasFields || inUse || len(d.typedIn) >= mostTries && !e.aiming || slices.ContainsFunc(d.typedIn, func(tried setting) bool { return maps.Equal(tried, s) }) {
		return false
	}
	return e.clean(e.run(s))
}

// A fit says how well a run has taken a value.
type fit int

const (
	spoils fit = iota
	failsLater
	noEffect
	changesText
	isPrinted
	hasFieldsRead
	// hasEntriesRead is for a map whose keys are the user's own, and whose values are maps.
	hasEntriesRead
)

func (d *dial) fitOf(v value.Value, before, out *outcome) fit {
	isMap := v.Kind == value.Object || v.Kind == value.List && v.Items[0].Kind == value.Object
	switch {
	case v.Get(example).Kind == value.Object && len(readsBelow(append(d.path(), example), out)) > 0:
		return hasEntriesRead
	case isMap && len(readsBelow(d.path(), out)) > 0:
		return hasFieldsRead
	case out.lacksMethod() && (before.err == nil || strings.Contains(out.err.Error(), d.key+".")):
		return spoils
	case !out.better(before) && (out.err != nil || out.junk > before.junk):
		if len(out.absent) > len(before.absent) && !isMap {
			return failsLater // it has opened a branch that needs more fields
		}
		return spoils
	case out.err != nil:
		return failsLater
	case out.echoes > before.echoes && !isDumped(v, out):
		return isPrinted
	case !sameText(out, before), isMap && len(out.copied) > len(before.copied):
		return changesText
	case v.Kind == value.Object && v.Fields == nil, v.Kind == value.Bool && !v.Truthy() && !d.shape.On:
		// It is false, as an empty map is in Python, so it may have skipped the code that tells.
		return spoils
	}
	return noEffect
}

// isDumped reports whether a map or a list of pairs is printed in the language's own notation, as any value can be.
func isDumped(v value.Value, out *outcome) bool {
	if v.Kind == value.List && v.Items[0].Kind == value.List {
		return strings.Contains(out.text, "[['"+example) || strings.Contains(out.text, example+","+example)
	}
	return v.Kind == value.Object && strings.Contains(out.text, "{'"+example)
}

// sameText also goes by size, since a clock makes every text differ. Text from a cache shows fewer passages, and is the same.
func sameText(a, b *outcome) bool {
	return a.text == b.text || len(a.text) == len(b.text) && slices.Equal(a.shown, b.shown)
}
