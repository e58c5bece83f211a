package pack

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/internal/template"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Doubt is something about a param that keeps a sweep from being a proof.
type Doubt struct {
	// Param is its name, with the field if it is about one.
	Param string
	At    text.Place
	// Cause follows the param's name in a sentence, and Cure says what to do.
	Cause, Cure string
}

// SizeDoubts says why a section may be larger than in any variant. Wide is for a
// budget in which a char can count as more than one.
func (p *Pack) SizeDoubts(spec *SectionSpec, wide bool) []Doubt {
	var doubts []Doubt
	for _, use := range spec.uses() {
		n, param := p.node(use.Path), p.Param(strings.SplitN(use.Path, template.PathSeparator, 2)[0])
		if param.Loaded || !param.freeText || use.Hashed && use.Kind != template.Examined {
			continue
		}
		cause, cure := n.sizeDoubt(use, spec.ID)
		if cause == "" && !n.toggled {
			cause, cure = n.contentDoubt(use, spec.ID, wide)
		}
		if cause != "" {
			doubts = append(doubts, Doubt{n.name(), n.declared.At, cause, cure})
		}
	}
	return doubts
}

func (n *node) sizeDoubt(use template.Use, section string) (cause, cure string) {
	declared := *n.declared
	for above := range n.ancestry {
		if above.declared.longest.Kind != value.Null {
			return "", ""
		}
	}
	if n.path[len(n.path)-1] == template.AnyKey && n.parent.declared.fields != nil {
		declared = *n.parent.declared
	}
	if use.Item {
		declared.maxItems = 1 // the loop is a use of its own
	}
	switch {
	case use.Kind == template.Ranged && declared.maxItems == 0:
	case use.Kind != template.Printed:
		return "", ""
	case declared.kind == value.Number && n.toggled:
		return "", ""
	case declared.kind == value.Object && declared.fields == nil:
	case declared.sized():
		return "", ""
	}
	size := map[value.Kind]string{
		value.List: "maxItems and maxChars", value.Number: "longest, its largest value", value.Object: "fields, each with its size",
	}[declared.kind]
	return "reaches section " + section + " with no declared size", "give it " + cmp.Or(size, "maxChars")
}

func (n *node) contentDoubt(use template.Use, section string, wide bool) (cause, cure string) {
	declared := n.declared
	listed := declared.kind == value.Bool || declared.oneOf != nil && (declared.kind != value.List || use.Item && !use.Picked)
	switch use.Kind {
	case template.Examined:
		if !listed {
			return "decides a branch of section " + section + " by its content", "list its values with oneOf, or set it with a toggle"
		}
	case template.Tested:
		if use.Item && declared.verbatim && declared.fields == nil && use.Otherwise > 0 {
			return "may have blank items, on which section " + section + " branches", "drop verbatim, or the branch"
		}
		if declared.Name == template.AnyKey && n.parent.declared.fields == nil && use.Otherwise > declared.maxChars {
			return "can be absent for some keys of section " + section + ", which then prints more", "declare the keys as fields"
		}
	case template.ByPosition:
		if slices.ContainsFunc(n.below(), func(inner *node) bool {
			return inner.declared.oneOf != nil || inner != n && (inner.declared.kind == value.Bool || inner.used(template.Tested, template.Examined))
		}) {
			return "has items that can differ, and section " + section + " treats them by their position", "treat every item alike, or set the list with a toggle"
		}
	case template.Printed, template.Ranged:
		if cause, cure := n.strangersDoubt(use); cause != "" {
			return cause, cure
		}
		if use.Escaped && !listed && declared.kind != value.Number {
			return "is escaped again in section " + section + ", which can make it longer", "print it as it is, or list its values with oneOf"
		}
		for _, holder := range append(slices.Collect(n.ancestry), n.below()...) {
			if longest := holder.declared.longest; longest.Kind != value.Null && holder.declared.fallsShort(longest, wide) {
				return "has a longest that is shorter than what else it may be", "make longest as long as maxChars and maxItems allow, or keep only those"
			}
		}
	case template.Read:
	}
	return "", ""
}

// strangersDoubt is for what a stranger can make larger than its longest, since nothing cuts it.
func (n *node) strangersDoubt(use template.Use) (cause, cure string) {
	for _, inner := range n.below() {
		switch declared := inner.declared; {
		case !declared.Untrusted || inner != n && use.Kind != template.Printed:
		case declared.kind == value.Number && declared.oneOf == nil:
			return "has a stranger's number, which can be of any length", "make it a string with maxChars"
		case declared.kind == value.List && declared.maxItems == 0 && (!use.Item || inner != n):
			return "has a stranger's list, which can be of any length", "give it maxItems"
		}
	}
	return "", ""
}

// fallsShort reports whether the declaration allows more than a value.
func (p *Param) fallsShort(v value.Value, wide bool) bool {
	switch {
	case v.Kind == value.List:
		return len(v.Items) < p.maxItems || slices.ContainsFunc(v.Items, func(item value.Value) bool { return p.fallsShort(item, wide) })
	case v.Kind == value.Object:
		return slices.ContainsFunc(v.Fields, func(f value.Field) bool {
			return cmp.Or(p.field(f.Key), p.undeclaredField(f.Key)).fallsShort(f.Value, wide)
		})
	case v.Kind != value.String || p.oneOf != nil:
		return false
	case p.maxChars == 0:
		return p.quoted && !p.verbatim && !p.timezone // nothing cuts it, and its escapes count
	case wide:
		return len(v.Text) < utf8.UTFMax*p.maxChars
	}
	if !p.verbatim {
		v.Text = oneLine(v.Text)
	}
	return text.Chars(v.Text) < p.maxChars
}

// An Exposure is a place at which a template prints a stranger's text in a way that
// is not safe, whether or not a variant reaches it.
type Exposure struct {
	Param string
	At    text.Place
	// Cut means that quoted text is shortened; otherwise it is printed verbatim.
	Cut bool
}

// Exposures lists those of a section.
func (p *Pack) Exposures(spec *SectionSpec) []Exposure {
	var found []Exposure
	for _, use := range spec.uses() {
		if use.Kind != template.Printed || use.Length || use.Hashed {
			continue
		}
		printed := p.node(use.Path)
		// A slice of a list keeps its items whole.
		picksItems := use.Picked && printed.declared.kind == value.List && !use.Item
		cut := use.Cut && !picksItems
		for _, n := range p.reached(use) {
			d := n.declared
			if !d.takesStrangersText() || len(n.children) > 0 || d.verbatim && use.Escaped {
				continue
			}
			if d.verbatim || cut {
				found = append(found, Exposure{Param: n.path[0], At: use.At, Cut: !d.verbatim})
			}
		}
	}
	return found
}

// OwnValues returns all the text that the manifest gives its params: samples,
// defaults, options and toggles' values. Those of a secret param are left out.
func (p *Pack) OwnValues() []text.Traced {
	var all []text.Traced
	add := func(v value.Value) {
		v.MapScalars(func(scalar value.Value) value.Value {
			all = append(all, scalar.Traced)
			return scalar
		})
	}
	var declared func(*Param)
	declared = func(param *Param) {
		add(value.Value{Items: append([]value.Value{param.fallback, param.longest}, param.options...)})
		for i := range param.fields {
			declared(&param.fields[i])
		}
	}
	for i := range p.Params {
		param := &p.Params[i]
		if param.Secret || param.Loaded {
			continue
		}
		declared(param)
		add(p.samples.Get(param.Name))
		for _, t := range param.Toggles {
			for _, option := range p.Toggles[t].Options {
				add(p.Toggles[t].patches[option].Get(param.Name))
			}
		}
	}
	return all
}
