package explore

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/passage"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// example is the text that we make up. Where it might be opened, fetched or run, it is made harmless.
const example = "example"

// someday is the date that we make up.
const someday = "2026-09-30T12:00:00Z"

// longestList keeps a made-up list small.
const longestList = 12

var (
	namesPath   = text.LazyRegexp(`(?i)(?:path|dir|directory|folder|file|filename|cwd|root|workspace|home|mount|location)s?$`)
	namesSwitch = text.LazyRegexp(`^(?:is|has|use|can|should|allow|enable|disable|include|show|skip|supports)[A-Z_]|[eE]nabled$`)
	namesAction = text.LazyRegexp(`(?i)(?:url|uri|host|hostname|endpoint|address|server|proxy|command|cmd|shell|script|binary|executable)s?$`)
)

// text returns a word as the dial's value. No file can be below /dev/null, and what
// starts with # is no URL and no command.
func (d *dial) text(word string) value.Value {
	switch {
	case d.shape.Kind == "path" || d.itemShape().Kind == "path" || namesPath().MatchString(d.key):
		return str("/dev/null/" + word)
	case namesAction().MatchString(d.key):
		return str("#" + word)
	}
	return str(word)
}

func (e *explorer) newDial(parent *dial, key, member string, foundIn setting) *dial {
	d := &dial{parent: parent, key: key, member: member, foundIn: foundIn, id: len(e.dials), options: []option{{}}}
	around := parent.options[parent.open].value
	switch {
	case member != "":
		isIn := slices.ContainsFunc(around.Items, func(item value.Value) bool { return item.Text == member })
		d.options, d.typed = []option{{value: boolean(isIn)}, {value: boolean(!isIn)}}, true
	case around.Kind == value.List && len(around.Items) > 0:
		d.options[0].value = around.Items[0].Get(key)
	default:
		d.options[0].value = around.Get(key)
	}
	for _, field := range parent.fieldShapes() {
		if field.Name == key {
			d.shape = field
		}
	}
	parent.kids, e.dials = append(parent.kids, d), append(e.dials, d)
	e.addFields(d, foundIn)
	return d
}

func (d *dial) fieldShapes() []passage.Shape {
	if d.shape.Item != nil {
		return d.shape.Item.Fields
	}
	return d.shape.Fields
}

// addFields makes a dial of each field that a map has, or that its type declares.
func (e *explorer) addFields(d *dial, s setting) {
	v := d.options[d.open].value
	if len(v.Items) > 0 && v.Items[0].Kind == value.Object {
		v = value.Value{Kind: value.Object, Fields: v.Items[0].Fields}
		if len(d.options[d.open].value.Items) > 1 { // its items differ, which a dial for all of them would undo
			v.Fields = nil
		}
	}
	if v.Kind != value.Object {
		return
	}
	for _, field := range v.Fields {
		e.newDial(d, field.Key, "", s)
	}
	for _, field := range d.fieldShapes() {
		if d.kid(field.Name, "") == nil && field.Name != "" && d.options[d.open].value.Get(field.Name).Kind == value.Null {
			if kid := e.newDial(d, field.Name, "", s); field.Required && kid.options[0].value.Kind == value.Null {
				e.require(kid, s)
			}
		}
	}
}

// require gives a dial a value from the start. Unless its type is declared, that stands only until chooseType has tried others.
func (e *explorer) require(d *dial, s setting) {
	if d.first = 1; d.shape.Kind != "" {
		e.setType(d, e.candidates(d)[0], s)
		return
	}
	d.open = d.add(e.candidates(d)[0])
}

// candidates are small values of each type that the dial may have, the likeliest first.
func (e *explorer) candidates(d *dial) (all []value.Value) {
	clue := e.clue(d)
	kinds := clue.Kinds
	switch {
	case d.shape.Kind != "":
		kinds = []string{d.shape.Kind}
	case len(kinds) > 0 && clue.Listed: // another name may be the one that was declared
		kinds = slices.Concat(kinds, []string{"list", "object"})
	case len(kinds) > 0:
		kinds = slices.Concat(kinds, []string{"object"})
	case clue.Listed:
		kinds = []string{"list", "string", "object"}
	case (!clue.Printed && !d.shape.Required || namesSwitch().MatchString(d.key)) && len(clue.Constants)+len(clue.Numbers) == 0:
		kinds = []string{"bool", "string", "list", "object"}
	case len(clue.Constants) == 0 && len(clue.Numbers) > 0 && !clue.Sized:
		kinds = []string{"number", "string", "list", "object"}
	default:
		kinds = []string{"string", "number", "list", "object"}
	}
	word := d.text(example)
	if options := slices.Concat(d.shape.Options, d.itemShape().Options); len(options) > 0 {
		word = str(options[0])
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
			if item := d.itemShape().Kind; item == "object" {
				all = append(all, list(emptyObject))
			} else if all = append(all, list(word)); item == "" || item == "number" {
				all = append(all, list(emptyObject), list(number(1)))
			}
		case "object":
			if all = append(all, emptyObject); d.shape.Fields == nil {
				all = append(all, object(example, word))
			}
		default:
			all = append(all, word)
		}
	}
	return all
}

func (d *dial) itemShape() passage.Shape { return *cmp.Or(d.shape.Item, &passage.Shape{}) }

// chooseType tries each candidate in a setting, and keeps the one that the code takes best.
func (e *explorer) chooseType(d *dial, s setting) {
	if d.typed && !e.retypes(d, s) {
		return
	}
	d.typed, d.unsure = false, false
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
	}
	switch d.options, d.open = d.options[:1], 0; {
	case bestFit == hasFieldsRead && best.Fields != nil && e.clue(d).Listed:
		e.setType(d, list(d.text(example)), s) // the code has only looked for members
	case bestFit == hasFieldsRead && best.Fields != nil:
		e.setType(d, emptyObject, s) // an empty map is false in Python, so only this one has shown what is read
		e.notice(bestRun, s.with(d, d.open))
	case bestFit > spoils || before.err == nil:
		e.setType(d, best, s)
		d.unsure = bestFit == noEffect
	case d.first > 0: // the run fails for another reason, and so has told nothing
		d.open = d.add(best)
	}
}

// retypes reports whether a setting is the first to tell anything of a dial's type.
func (e *explorer) retypes(d *dial, s setting) bool {
	if !d.unsure || d.kids != nil || s.at(d) != 0 || slices.ContainsFunc(slices.Concat(e.cases, e.peaks), func(kept setting) bool { return kept.at(d) != 0 }) {
		return false
	}
	before, out := e.run(s), e.run(s.with(d, d.open))
	return e.clean(before) && (out.err != nil || out.junk > before.junk || !sameText(out, before))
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
)

func (d *dial) fitOf(v value.Value, before, out *outcome) fit {
	isMap := v.Kind == value.Object || v.Kind == value.List && v.Items[0].Kind == value.Object
	switch {
	case out.lacksMethod() && (before.err == nil || strings.Contains(out.err.Error(), d.key+".")):
		return spoils
	case isMap && len(d.readsBelow(out)) > 0:
		return hasFieldsRead
	case !out.better(before) && (out.err != nil || out.junk > before.junk):
		return spoils
	case out.err != nil:
		return failsLater
	case strings.Count(out.text, example) > strings.Count(before.text, example) && (v.Kind != value.Object || !strings.Contains(out.text, "{'"+example)):
		return isPrinted
	case !sameText(out, before), isMap && len(out.copied) > len(before.copied):
		return changesText
	}
	return noEffect
}

// sameText goes by size, since a clock makes every text differ.
func sameText(a, b *outcome) bool {
	return len(a.text) == len(b.text) && slices.Equal(a.shown, b.shown)
}

// setType gives a dial its options, once one value of its type is known.
func (e *explorer) setType(d *dial, v value.Value, s setting) {
	d.typed, d.open = true, d.add(v)
	if d.open > 0 {
		e.addFields(d, s.with(d, d.open))
	}
	if v.Kind == value.Bool {
		d.add(boolean(!v.Truthy()))
	}
	if d.parent.options[d.parent.open].value.Kind != value.List && !d.shape.Required && v.Kind != value.Bool {
		d.add(value.Value{})
	}
	if v.Kind == value.List {
		d.add(list())
	}
	e.addConstants(d)
}

// addConstants adds what the code compares the value with. More may be known later, once a run has read a template.
func (e *explorer) addConstants(d *dial) {
	clue, v := e.clue(d), d.options[d.open].value
	constants := slices.Concat(d.shape.Options, d.itemShape().Options)
	isClosed := len(constants) > 0
	if !isClosed && !namesAction().MatchString(d.key) {
		constants = clue.Constants
	}
	switch {
	case v.Kind == value.String && v.Text != someday:
		for _, constant := range constants {
			d.add(d.text(constant))
		}
		if !isClosed && len(constants) > 0 {
			d.add(d.text(example)) // for whatever is none of them
		}
	case v.Kind == value.Number:
		for _, n := range append(clue.Numbers, 1) {
			step := 1.0
			if n != math.Trunc(n) {
				step = 0.01
			}
			d.add(number(n))
			d.add(number(n + step))
			d.add(number(max(0, n-step)))
		}
	case v.Kind == value.List && (len(v.Items) == 0 || v.Items[0].Kind == value.String):
		for _, item := range v.Items {
			constants = append(slices.Clip(constants), item.Text)
		}
		for _, constant := range constants {
			if d.kid("", constant) == nil && constant != "" && !namesPath().MatchString(d.key) {
				e.newDial(d, "", constant, d.foundIn)
			}
		}
		d.addLengths(append(clue.Numbers, 0, 1), isClosed)
	case v.Kind == value.List && len(v.Items) == 1 && v.Items[0].Kind != value.Object:
		d.add(list(v.Items[0], v.Items[0]))
	}
}

// addLengths adds a list that is just longer than each number that the code compares.
func (d *dial) addLengths(numbers []float64, isClosed bool) {
	for _, n := range numbers {
		if n >= longestList || isClosed {
			continue
		}
		items := []value.Value{d.text(example)}
		for i := range int(n) {
			items = append(items, d.text(example+strconv.Itoa(i+2)))
		}
		d.add(list(items...))
	}
}

func (e *explorer) clue(d *dial) *passage.Clue {
	e.clues = e.Runner.Sources().Clues(e.clues)
	return e.clues.Of(d.key)
}
