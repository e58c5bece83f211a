package explore

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/internal/value"
)

// aimAtRest shares the runs that are left among the unreached passages, since some cannot be reached at all.
func (e *explorer) aimAtRest() {
	e.aiming = true
	defer func() { e.aiming = false }()
	rest := slices.DeleteFunc(slices.Clone(e.all), func(p *find.Passage) bool { return e.reached[p] || !p.Worthy() })
	for i, p := range rest {
		until := len(e.outcomes) + min((e.MaxRuns-len(e.outcomes))/(len(rest)-i+2), mostIdleRuns/3)
		for known := -1; known < len(e.dials) && !e.reached[p] && !e.spent() && len(e.outcomes) < until; { // a try may show more fields
			known = len(e.dials)
			e.aimAt(p, until)
			e.tryDials(known)
		}
	}
}

// aimAt tries together the dials that a passage's conditions name, until some number of runs have been made.
func (e *explorer) aimAt(p *find.Passage, until int) {
	e.clues = e.Runner.Sources().Clues(e.clues)
	origins, near := e.clues.Deciding(p), e.nearest(p)
	e.guessFields(origins, near)
	together := mixesOf(e.singlesFor(origins, near))[0].over(near)
	for _, mix := range mixesOf(e.singlesFor(origins, together)) {
		for _, start := range append([]setting{nil, near}, e.peaks...) {
			if e.reached[p] || len(e.outcomes) >= until {
				return
			}
			e.try(mix.over(start))
		}
	}
}

// singlesFor returns a setting for each option that a condition may mean. A dial that has no sure type is tried in a setting first.
func (e *explorer) singlesFor(origins find.Origins, in setting) (singles []setting) {
	for _, d := range e.environment.kids {
		if slices.Contains(origins.Fields, d.key) || slices.Contains(origins.Constants, d.key) {
			for _, option := range d.likelyOptions(origins.Constants) {
				singles = append(singles, setting{}.with(d, option))
			}
		}
	}
	for _, name := range origins.Names {
		for i := 0; i < len(e.dials); i++ { // members are added on the way
			if d := e.dials[i]; !d.isVariable() && d.isNamed(name, origins.Constants) {
				e.chooseType(d, in.without(d))
				e.addNamedItems(d, origins.Constants)
				constants := slices.Concat(d.addJoined(origins.Constants), e.addLong(d), d.addEmpty(origins))
				if origins.TestsType() {
					d.addOtherType()
				}
				for _, option := range d.likelyOptions(constants) {
					if isNeeded := d.options[option].value.Kind == value.Null && !e.survived[pick{d, option}]; !isNeeded {
						singles = append(singles, setting{}.with(d, option))
					}
				}
				singles = append(singles, e.addUnlikeItems(d)...)
			}
		}
	}
	return singles
}

// isNamed reports whether a name and some constants of a condition may mean the dial.
func (d *dial) isNamed(name string, constants []string) bool {
	if d.member == "" {
		return find.Key(d.key) == name
	}
	return (find.Key(d.parent.key) == name || slices.Contains(d.identity, name)) && slices.Contains(constants, d.member)
}

// nearest returns a case that shows text of a branch around a passage, or else the sample.
func (e *explorer) nearest(p *find.Passage) setting {
	for _, around := range p.Branches {
		i := slices.IndexFunc(e.cases, func(s setting) bool {
			return slices.ContainsFunc(e.run(s).shown, func(shown *find.Passage) bool { return shown.IsIn(around) })
		})
		if i >= 0 {
			return e.cases[i]
		}
	}
	return nil
}

// mixesOf returns all of some settings together, then all but each dial, which may be one that returns early,
// then each setting, and then ever more of them.
func mixesOf(singles []setting) []setting {
	const mostMixes = 96
	var together setting
	for _, single := range slices.Backward(singles) {
		together = single.over(together)
	}
	mixes := []setting{together}
	for _, d := range together.dials() {
		mixes = append(mixes, together.without(d))
	}
	first := len(mixes)
	mixes = append(mixes, singles...)
	for i := first; i < len(mixes) && len(mixes) < mostMixes; i++ {
		for _, single := range singles {
			mix := single.over(mixes[i])
			if len(mixes) < mostMixes && !slices.ContainsFunc(mixes, func(other setting) bool { return maps.Equal(other, mix) }) {
				mixes = append(mixes, mix)
			}
		}
	}
	return mixes
}

// guessFields gives each copied map the fields that a condition reads, or seeks among its keys, and that no dial stands for.
func (e *explorer) guessFields(origins find.Origins, near setting) {
	const mostFields = 6
	known := len(e.dials)
	for _, owner := range append([]*dial{e.root}, e.dials...) {
		if !owner.copied || owner.openValue().Kind != value.Object {
			continue
		}
		fields := slices.Clone(origins.Fields)
		if slices.Contains(origins.Names, find.Key(owner.key)) { // its keys may be looked up in a table
			if slices.Contains(origins.Names, "keys") {
				fields = append(fields, origins.Constants...)
			}
			fields = append(fields, e.clue(owner.key).Constants...)
		}
		fields = slices.DeleteFunc(fields, func(field string) bool {
			return owner.kid(field, "") != nil || slices.ContainsFunc(e.dials[:known], func(d *dial) bool { return d.key == field })
		})
		for _, field := range fields[:min(len(fields), mostFields)] {
			e.newDial(owner, field, owner.foundIn.over(near).with(owner, owner.open)).guessed = true
		}
	}
	e.tryDials(known)
}

// addLong gives a list or a text an option just over each length that the code compares. It returns the texts.
func (e *explorer) addLong(d *dial) (words []string) {
	v, clue := d.valueIn(setting{d: d.open}), e.clue(d.key)
	for _, n := range clue.Numbers {
		switch {
		case !clue.Sized || n < 1:
		case len(v.Items) == 1 && n <= longestAimedList && (n >= longestList || v.Items[0].Kind == value.Object): // addLengths has the others
			d.addForAiming(list(slices.Repeat(v.Items, int(n)+1)...))
		case d.isFreeText() && n <= longestAimedText:
			words = append(words, strings.Repeat(example+"-", int(n)/len(example+"-")+1)+example)
			d.addForAiming(d.text(words[len(words)-1]))
		}
	}
	return words
}

// addUnlikeItems is for code that sorts a list's items in two. It gives the list two items that
// differ in one field, and are otherwise as in the largest prompt.
func (e *explorer) addUnlikeItems(d *dial) []setting {
	owner := d.parent
	if d.member != "" || len(owner.openValue().Items) != 1 || len(d.options) <= d.first+1 {
		return nil
	}
	both := list()
	for _, option := range []int{d.first, d.first + 1} {
		both.Items = append(both.Items, owner.valueIn(e.peaks[0].with(d, option)).Items...)
	}
	owner.addForAiming(both)
	return []setting{setting{}.with(owner, owner.add(both))}
}

// addEmpty is for code that tells empty text from none. It returns that text if it adds it.
func (d *dial) addEmpty(origins find.Origins) []string {
	if !origins.TestsEmpty || !d.isFreeText() || d.text("").Text != "" {
		return nil
	}
	d.addForAiming(str(""))
	return []string{""}
}

func (d *dial) isFreeText() bool {
	return d.openValue().Kind == value.String && len(d.shape.Options) == 0
}

// addJoined is for text that has to hold several words, as "gpt-4" and "turbo". It returns the constants with that one.
func (d *dial) addJoined(constants []string) []string {
	const mostWords = 4
	words := d.offered(constants)
	if !d.isFreeText() || len(words) < 2 || len(words) > mostWords {
		return constants
	}
	d.addForAiming(str(strings.Join(words, "-")))
	return append(slices.Clip(constants), strings.Join(words, "-"))
}

// addOtherType is for a value, or a list's items, that may also be text, and for text that may be a list.
func (d *dial) addOtherType() {
	switch v := d.openValue(); {
	case v.Kind == value.String, len(v.Items) > 0 && v.Items[0].Kind == value.Object:
		d.addForAiming(list(d.text(example)))
		d.addForAiming(list(d.text(example), d.text(example+"2")))
	case v.Kind == value.List, v.Kind == value.Object:
		d.addForAiming(d.text(example))
	}
}

// addForAiming keeps an option from the climb, which it would win by its size alone.
func (d *dial) addForAiming(v value.Value) { d.options[d.add(v)].idle = math.MaxInt }

// likelyOptions puts first those that a condition names, in its order, and leaves out other strings.
func (d *dial) likelyOptions(constants []string) (options []int) {
	for _, constant := range constants {
		if i := slices.IndexFunc(d.options, func(o option) bool { return o.value.Scalar() && o.value.Text == d.text(constant).Text }); i >= 0 {
			options = append(options, i)
		}
	}
	for i, o := range d.options {
		if isOtherText := i != d.open && o.value.Kind == value.String && d.openValue().Kind == value.String; !isOtherText && !slices.Contains(options, i) {
			options = append(options, i)
		}
	}
	return slices.DeleteFunc(options, func(i int) bool { return i <= d.first })
}
