package explore

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Found is what exploring has kept, in the terms of a pack. Values are JSON.
type Found struct {
	Params []Param
	// Toggles that change a field come ahead of the one that removes or replaces its owner.
	Toggles []Toggle
	// Cases are the mixes of options that some passage needs, each option as an index in its toggle.
	Cases []map[int]int
	// Filled names what the sample lacked, and the builder cannot do without.
	Filled []string
	// Refused words the settings that the guard has refused something.
	Refused []string
	Runs    int
	// Cut means that it stopped at its limit.
	Cut bool
}

// A Param has no Sample if only toggles give it a value.
type Param struct{ Name, Type, Sample string }

// A Toggle has its default first. Path is that of the value in its patches, unless it adds to a list.
type Toggle struct {
	Name    string
	Path    []string
	Member  bool
	Options []Option
}

// An Option is a patch of the params.
type Option struct{ Name, Patch string }

// kept says which options of each dial the pack is to have, beside the first.
type kept map[*dial][]int

func (k kept) add(s setting) {
	for _, d := range s.dials() {
		if !slices.Contains(k[d], s[d]) {
			k[d] = append(k[d], s[d])
		}
	}
}

func (k kept) hasInside(d *dial) bool {
	return slices.ContainsFunc(d.kids, func(kid *dial) bool { return k[kid] != nil || k.hasInside(kid) })
}

// sample is the dial's value in the pack's samples. One that toggles look inside is open there.
func (k kept) sample(d *dial) value.Value {
	if d.first != d.open && !k.hasInside(d) {
		return d.options[d.first].value
	}
	return d.opened(func(kid *dial) (value.Value, bool) { return k.sample(kid), kid.first != 0 || kid.kids != nil })
}

func (e *explorer) found() *Found {
	k, cases := e.keep()
	found := &Found{Runs: len(e.outcomes), Cut: e.atLimit()}
	for _, r := range e.refused {
		found.Refused = append(found.Refused, r.String())
	}
	index, names := map[*dial]int{}, map[string]bool{"values": true}
	var visit func(d *dial)
	visit = func(d *dial) {
		for _, members := range []bool{false, true} {
			for _, kid := range d.kids {
				if (kid.member != "") == members {
					visit(kid)
				}
			}
		}
		if k[d] != nil {
			slices.Sort(k[d])
			index[d], found.Toggles = len(found.Toggles), append(found.Toggles, k.toggle(d, names))
		}
	}
	// Modes come first, and lists of members last, since the previewer shows the first few.
	weight := func(d *dial) int {
		if d.openValue().Kind == value.String {
			return min(len(k[d]), 2)
		}
		return 1 - len(slices.DeleteFunc(slices.Clone(d.kids), func(kid *dial) bool { return k[kid] == nil || kid.member == "" }))
	}
	for _, d := range slices.SortedStableFunc(slices.Values(e.root.kids), func(a, b *dial) int { return weight(b) - weight(a) }) {
		visit(d)
	}
	visit(e.environment)
	for _, d := range e.root.kids {
		if d.first != 0 {
			found.Filled = append(found.Filled, d.key)
		}
		if sample := k.sample(d); sample.Kind != value.Null {
			found.Params = append(found.Params, Param{d.key, e.typeOf(d, k), string(sample.AppendJSON(nil))})
		} else if _, listed := e.Sample.Lookup(d.key); k[d] != nil || listed {
			found.Params = append(found.Params, Param{Name: d.key, Type: e.typeOf(d, k)})
		}
	}
	for _, s := range cases {
		mix := map[int]int{}
		for _, d := range s.dials() {
			mix[index[d]] = 1 + slices.Index(k[d], s[d])
		}
		if len(mix) > 1 {
			found.Cases = append(found.Cases, mix)
		}
	}
	return found
}

// alwaysOpen reports whether every variant has the dial's map.
func (d *dial) alwaysOpen() bool {
	return d == nil || d.open == 0 || d.first == d.open && d.parent.alwaysOpen()
}

// settle makes a field of an optional, made-up map part of that map, where no passage needs it absent. That saves a toggle.
func (e *explorer) settle() {
	used := kept{}
	for _, s := range slices.Concat(e.cases, e.peaks) {
		used.add(s)
	}
	for _, d := range e.dials {
		if d.parent.alwaysOpen() || d.member != "" || d.first != 0 || d.open == 0 || !slices.Contains(used[d], d.open) {
			continue
		}
		var before, after []*find.Passage
		for _, s := range e.cases {
			if before = append(before, e.run(s).shown...); s.at(d.parent) == d.parent.open && s.at(d) == 0 {
				s = s.with(d, d.open)
			}
			if out := e.run(s); e.clean(out) {
				after = append(after, out.shown...)
			}
		}
		if d.open == 1 && missing(before, after) == 0 {
			d.first = 1
		}
	}
}

// keep takes the simplest cases that show every passage, and what makes a prompt larger.
func (e *explorer) keep() (k kept, cases []setting) {
	k = kept{}
	isNew := func(d *dial) bool { return e.Declared == nil || !e.Declared(d.path()[0]) }
	covered := map[*find.Passage]bool{}
	slices.SortStableFunc(e.cases, func(a, b setting) int { return len(a.dials()) - len(b.dials()) })
	e.renewPatience()
	e.MaxRuns += len(e.cases) // a field that was filled in since has changed their params
	for _, s := range e.cases {
		out, needed := e.run(s), false
		for _, p := range out.shown {
			needed, covered[p] = needed || !covered[p] && (e.Known == nil || !e.Known(p)), true
		}
		if needed {
			k.add(s)
			cases = append(cases, s)
		}
	}
	e.MaxRuns -= len(e.cases)
	for _, peak := range e.peaks {
		peak = maps.Clone(peak)
		maps.DeleteFunc(peak, func(d *dial, _ int) bool { return !isNew(d) })
		k.add(peak)
	}
	for _, d := range e.dials { // a bool that the user has named is a toggle, whatever it was seen to do
		if own := d.options[0].value; own.Kind == value.Bool && d.member == "" && isNew(d) && !d.parent.hasSeveralItems() {
			if s := (setting{}).with(d, d.add(boolean(!own.Truthy()))); !d.options[s[d]].fatal && e.outcomes[e.keyOf(s)].usable() {
				k.add(s)
			}
		}
	}
	e.keepVariables(k)
	return k, cases
}

// usable is also true of a run that was never made.
func (out *outcome) usable() bool { return out == nil || out.err == nil }

func (e *explorer) typeOf(d *dial, k kept) string {
	v := d.openValue()
	if v.Kind == value.Bool && k[d] == nil && e.wasRefused(d) {
		return "any" // lint would try both values of a bool
	}
	if slices.ContainsFunc(v.Items, func(item value.Value) bool { return item.Scalar() && item.Kind != value.String }) {
		return "any" // a list's numbers would be read as text
	}
	if slices.ContainsFunc(k[d], func(i int) bool { return d.options[i].value.Kind != v.Kind && d.options[i].value.Kind != value.Null }) {
		return "any"
	}
	return [...]string{value.Null: "any", value.String: "string", value.Number: "number", value.Bool: "bool", value.List: "list", value.Object: "object"}[v.Kind]
}

func (k kept) toggle(d *dial, taken map[string]bool) Toggle {
	if d.isVariable() {
		return k.variableToggle(d, taken)
	}
	t := Toggle{Name: unique(strings.ReplaceAll(strings.Join(d.path(), "."), find.Method, ""), taken), Member: d.member != ""}
	for owner := d; owner.parent != nil; owner = owner.parent {
		if owner.member == "" {
			t.Path = slices.Insert(t.Path, 0, owner.key)
			if owner.parent.openValue().Kind == value.List {
				t.Path = slices.Insert(t.Path, 0, value.EachItem)
			}
		}
	}
	sample, names := string(k.sample(d).AppendJSON(nil)), map[string]bool{}
	for _, i := range append([]int{d.first}, k[d]...) {
		v := d.valueIn(setting{d: i})
		patch := v
		if t.Member {
			patch = d.membership(v)
		}
		for _, key := range slices.Backward(t.Path) {
			patch = object(key, patch)
		}
		if i == d.open && k.hasInside(d) || string(v.AppendJSON(nil)) == sample && (v.Kind != value.Bool || t.Member || d.parent.hasSeveralItems()) {
			patch = emptyObject
		}
		name := d.optionName(i)
		if other := d.options[k[d][0]].value; v.Kind == value.Null && other.Kind == value.Bool && len(k[d]) == 1 {
			name = onOff(!other.Truthy()) // leaving it out is its other way
		}
		t.Options = append(t.Options, Option{unique(name, names), string(patch.AppendJSON(nil))})
	}
	return t
}

func (d *dial) optionName(i int) string {
	v := d.options[i].value
	switch {
	case v.Kind == value.Null:
		return "absent"
	case v.Kind == value.Bool:
		return onOff(v.Truthy())
	case i == d.open && i > 0 && (!v.Scalar() || strings.HasSuffix(v.Text, example) || v.Text == someday):
		return "present"
	case v.Kind == value.List && v.Items == nil, i > 0 && v.Kind == value.String && v.Text == "":
		return "empty"
	case i == 0 && (!v.Scalar() || len(v.Text) > 24 || unsafeInName().MatchString(v.Text) || v.Text == ""):
		return "sample"
	case v.Kind == value.List:
		return strings.Replace(text.Plural(len(v.Items), "item"), " ", "-", 1)
	case strings.HasSuffix(v.Text, example+"-"+example):
		return "long"
	case strings.HasSuffix(v.Text, example):
		return "other"
	case strings.HasPrefix(v.Text, "/"):
		return path.Base(v.Text)
	}
	return v.Text
}

var unsafeInName = text.LazyRegexp(`[^\pL\pN\pM_.+/:@-]+`)

// unique makes a name fit for a command line, and unlike the others in any letter case.
func unique(name string, taken map[string]bool) string {
	base := cmp.Or(unsafeInName().ReplaceAllString(strings.ReplaceAll(name, "*", "all"), "-"), "value")
	name = base
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = base + "-" + strconv.Itoa(n)
	}
	taken[strings.ToLower(name)] = true
	return name
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
