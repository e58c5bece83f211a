package explore

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/text"
)

// example is the text that we make up. Where it might be opened, fetched or run, it is made harmless.
const example = "example"

// otherExample is for a value that the code compares with one that has the usual example.
const otherExample = "other-" + example

// someday is the date that we make up.
const someday = "2026-09-30T12:00:00Z"

// otherDays are for code that greets by the hour, or is closed at weekends: a Monday's dawn, and a Saturday's night.
var otherDays = []string{"2026-03-02T06:00:00Z", "2026-12-26T22:00:00Z"}

// These keep a made-up value small. The last two are for a passage that no shorter one reaches.
const longestList, longestAimedList, longestAimedText = 12, 50, 300

func isShortLength(n float64) bool { return 1 <= n && n < longestList }

var (
	namesPath   = text.LazyRegexp(`(?i)(?:path|dir|directory|folder|file|filename|cwd|root|workspace|home|mount|location)s?(?:\(\))?$`)
	namesSwitch = text.LazyRegexp(`^(?:is|has|use|can|should|allow|enable|disable|include|show|skip|supports)[A-Z_]|[eE]nabled(?:\(\))?$`)
	namesAction = text.LazyRegexp(`(?i)(?:url|uri|host|hostname|endpoint|address|server|proxy|command|cmd|shell|script|binary|executable)s?(?:\(\))?$`)
)

// text returns a word as the dial's value. No file can be below /dev/null, and what
// starts with # is no URL and no command.
func (d *dial) text(word string) value.Value {
	if d.isSecret(word) {
		word = example
	}
	switch {
	case d.shape.Kind == "path" || d.itemShape().Kind == "path" || namesPath().MatchString(d.key):
		return str("/dev/null/" + word)
	case namesAction().MatchString(d.key):
		return str("#" + word)
	}
	return str(word)
}

// isSecret reports whether a constant of the code has to stay out of the pack, as the dial's value.
func (d *dial) isSecret(word string) bool {
	return !strings.Contains(word, example) && secrets.Named(d.key, word) || secrets.Mask(word) != word
}

func (e *explorer) register(d *dial) {
	d.id = len(e.dials)
	d.parent.kids, e.dials = append(d.parent.kids, d), append(e.dials, d)
}

func (e *explorer) newDial(parent *dial, key string, foundIn setting) *dial {
	around := parent.openValue()
	if len(around.Items) > 0 {
		around = around.Items[0]
	}
	d := &dial{parent: parent, key: key, foundIn: foundIn, guessed: parent.guessed}
	d.add(around.Get(key))
	for _, field := range parent.fieldShapes() {
		if field.Name == key {
			d.shape = field
		}
	}
	e.register(d)
	e.addFields(d, foundIn)
	return d
}

func (d *dial) fieldShapes() []find.Shape {
	if d.shape.Item != nil {
		return d.shape.Item.Fields
	}
	return d.shape.Fields
}

func (d *dial) hasSeveralItems() bool { return len(d.openValue().Items) > 1 }

// addFields makes a dial of each field that a map has, or that its type declares.
func (e *explorer) addFields(d *dial, s setting) {
	v := d.openValue()
	if len(v.Items) > 0 && v.Items[0].Kind == value.Object {
		v = value.Value{Kind: value.Object, Fields: v.Items[0].Fields}
		if d.hasSeveralItems() { // they differ, which a dial inside a field of them all would undo
			v.Fields = slices.DeleteFunc(slices.Clone(v.Fields), func(field value.Field) bool { return !field.Scalar() })
		}
	}
	if v.Kind != value.Object {
		return
	}
	for _, field := range v.Fields {
		e.newDial(d, field.Key, s)
	}
	for _, field := range d.fieldShapes() {
		if d.kid(field.Name, "") == nil && field.Name != "" && d.openValue().Get(field.Name).Kind == value.Null {
			if kid := e.newDial(d, field.Name, s); field.Required && kid.options[0].value.Kind == value.Null {
				e.require(kid, s)
			}
		}
	}
}

// require gives a dial a value from the start. Unless its type is declared, that stands only until chooseType has tried others.
func (e *explorer) require(d *dial, s setting) {
	if d.first = 1; d.shape.Kind != "" || e.needsConversation(d) {
		e.setType(d, e.candidates(d)[0], s)
		return
	}
	d.open = d.add(e.candidates(d)[0])
}

func (d *dial) itemShape() find.Shape { return *cmp.Or(d.shape.Item, &find.Shape{}) }

// setType gives a dial its options, once one value of its type is known.
func (e *explorer) setType(d *dial, v value.Value, s setting) {
	d.typed, d.open = true, d.add(v)
	if d.open > 0 {
		e.addFields(d, s.with(d, d.open))
	}
	if v.Kind == value.Bool {
		d.add(boolean(!v.Truthy()))
	}
	if d.parent.openValue().Kind != value.List && !d.shape.Required && v.Kind != value.Bool {
		d.add(value.Value{})
	}
	if v.Kind == value.List {
		d.add(list())
	}
	if v.Kind == value.String && strings.HasSuffix(d.key, find.Method) { // it cannot be left out
		d.add(str(""))
	}
	e.addConstants(d)
}

// addConstants adds what the code compares the value with. More may be known later, once a run has read a template.
func (e *explorer) addConstants(d *dial) {
	clue, v := e.clue(d.key), d.openValue()
	constants := slices.Concat(d.shape.Options, d.itemShape().Options)
	isClosed := len(constants) > 0
	if !isClosed && !namesAction().MatchString(d.key) {
		constants = clue.Constants
	}
	switch {
	case v.Kind == value.Bool:
		for _, name := range d.shape.Options { // as in bool | Literal["json"]
			d.add(str(name))
		}
	case v.Kind == value.String && v.Text == someday:
		for _, day := range otherDays {
			d.add(str(day))
		}
	case v.Kind == value.String:
		for _, constant := range constants {
			d.add(d.text(constant))
		}
		if !isClosed && len(constants) > 0 {
			d.add(d.text(example)) // for whatever is none of them
		}
		if !isClosed && clue.Paired {
			d.add(d.text(example))
			d.add(d.text(otherExample))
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
		if !namesPath().MatchString(d.key) {
			e.addMembers(d, nil, constants, d.foundIn)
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

func (e *explorer) clue(name string) *find.Clue {
	e.clues = e.Runner.Sources().Clues(e.clues)
	return e.clues.Of(name)
}
