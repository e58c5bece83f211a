package review

import (
	"cmp"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// renames has today's name for each toggle, option and section of the base that is still there.
type renames struct {
	today        *builder.Pack
	toggleNames  map[string]string
	optionNames  map[[2]string]string
	sectionNames map[string]string
}

func renamesOf(old, now *builder.Pack) renames {
	r := renames{today: now, optionNames: map[[2]string]string{}}
	r.toggleNames = match(declaredToggles(old), declaredToggles(now),
		func(t builder.Toggle) string { return t.Name },
		func(a, b builder.Toggle) bool {
			return slices.EqualFunc(a.Options, b.Options, func(x, y string) bool { return a.Effect(x) == b.Effect(y) })
		})
	for before, after := range r.toggleNames {
		was, is := old.Toggle(before), now.Toggle(after)
		options := match(was.Options, is.Options,
			func(option string) string { return option },
			func(a, b string) bool { return was.Effect(a) == is.Effect(b) })
		for option, renamed := range options {
			r.optionNames[[2]string{before, option}] = renamed
		}
	}
	r.sectionNames = match(old.Sections, now.Sections, func(s builder.SectionSpec) string { return s.ID }, sameSection)
	return r
}

// match maps each old name to itself if it has stayed, and else to a new one of a thing that is alike.
func match[T any](old, now []T, name func(T) string, alike func(old, now T) bool) map[string]string {
	names, isOld := map[string]string{}, map[string]bool{}
	for _, thing := range old {
		isOld[name(thing)] = true
	}
	fresh := slices.DeleteFunc(slices.Clone(now), func(thing T) bool {
		if isOld[name(thing)] {
			names[name(thing)] = name(thing)
		}
		return isOld[name(thing)]
	})
	for _, thing := range old {
		if names[name(thing)] != "" {
			continue
		}
		if i := slices.IndexFunc(fresh, func(other T) bool { return alike(thing, other) }); i >= 0 {
			names[name(thing)] = name(fresh[i])
			fresh = slices.Delete(fresh, i, i+1)
		}
	}
	return names
}

func sameSection(a, b builder.SectionSpec) bool {
	sameText := func(x, y text.Traced) bool { return x.Text == y.Text }
	return a.Heading != "" && a.Heading == b.Heading || a.Literals != nil && slices.EqualFunc(a.Literals, b.Literals, sameText)
}

func declaredToggles(pack *builder.Pack) []builder.Toggle {
	isFree := func(t builder.Toggle) bool { return t.Automatic() || t.PicksRequest() }
	return slices.DeleteFunc(slices.Clone(pack.Toggles), isFree)
}

func sectionOf(pack *builder.Pack, id string) *builder.SectionSpec {
	if i := slices.IndexFunc(pack.Sections, func(s builder.SectionSpec) bool { return s.ID == id }); i >= 0 {
		return &pack.Sections[i]
	}
	return nil
}

func (r renames) section(id string) string { return cmp.Or(r.sectionNames[id], id) }

// covers reports whether a condition of today's holds in each of today's variants that one of the base holds in.
func (r renames) covers(now, old builder.Condition) bool {
	was := builder.Condition{}
	for toggle, options := range old {
		name := cmp.Or(r.toggleNames[toggle], toggle)
		for _, option := range options {
			was[name] = append(was[name], cmp.Or(r.optionNames[[2]string{toggle, option}], option))
		}
	}
	for toggle, allowed := range now {
		for _, option := range without(r.today.Toggle(toggle).Options, allowed) {
			if was[toggle] == nil || slices.Contains(was[toggle], option) {
				return false
			}
		}
	}
	return true
}
