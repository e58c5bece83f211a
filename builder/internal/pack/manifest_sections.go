package pack

import (
	"cmp"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/template"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

func (l *loader) sections(v value.Value) {
	types, ids, headings := typesOf(l.pack.Params), map[string]int{}, map[string]bool{}
	parsed := map[*text.File]*template.Template{}
	for _, entry := range l.Items(v, "sections") {
		l.keys(entry, "section")
		spec := SectionSpec{
			ID: l.id(entry, "section", ids), At: entry.At,

			Required:    l.Bool(entry.Get("required"), "required"),
			MustContain: l.Strings(entry.Get("mustContain"), "mustContain"),
			Locked:      l.String(entry.Get("locked"), "locked"), LockedAt: entry.Get("locked").At,
			whyBlank: cmp.Or(l.String(entry.Get("whyBlank"), "whyBlank"), "its text is blank"),
			when:     Condition{},
		}
		if locked, ok := entry.Get("locked").Boolean(); ok && !locked {
			spec.Locked = ""
		}
		for i, heading := range l.Scalars(entry.Get("heading"), "heading") {
			if key := TitleKey(heading.Text); headings[key] {
				l.Fail(heading.At, "two sections have the heading %q", heading.Text)
			} else if key != "" {
				headings[key] = true
			}
			if i == 0 {
				spec.Heading = heading.Text
			} else {
				spec.OtherHeadings = append(spec.OtherHeadings, heading.Text)
			}
		}
		l.when(&spec, entry.Get("when"))
		if name := entry.Get("file"); name.Kind != value.Null || spec.Heading == "" {
			l.Required(entry, "section "+spec.ID, "file")
			file := l.file(name, "file")
			if parsed[file] == nil && l.Err == nil {
				parsed[file], l.Err = template.Parse(file, types)
			}
			spec.template = parsed[file]
		}
		if l.Err != nil {
			return
		}
		l.pack.trace(&spec)
		l.pack.Sections = append(l.pack.Sections, spec)
	}
}

// when reads a param's name, a map of toggle options, or a list of those.
func (l *loader) when(spec *SectionSpec, v value.Value) {
	terms := v.Items
	if v.Kind != value.List {
		terms = []value.Value{v}
	}
	for _, term := range terms {
		switch {
		case !term.Scalar():
			l.condition(term, spec.when)
		case l.pack.Param(term.Text) != nil:
			spec.needs = append(spec.needs, term.Text)
		default:
			l.Fail(term.At, "when: %s", text.Unknown("param", term.Text, l.pack.paramNames()))
		}
	}
}

// trace works out what a section depends on.
func (p *Pack) trace(spec *SectionSpec) {
	spec.Reads, spec.Toggles = slices.Clone(spec.needs), nil
	if t := spec.template; t != nil {
		spec.Reads, spec.Prints, spec.Literals = append(spec.Reads, t.Reads...), t.Prints, t.Literals
	}
	for _, name := range spec.Reads {
		spec.Toggles = append(spec.Toggles, p.Param(name).Toggles...)
	}
	for toggle := range spec.when {
		spec.Toggles = append(spec.Toggles, p.toggleIndex(toggle))
	}
	slices.Sort(spec.Reads)
	slices.Sort(spec.Toggles)
	spec.Reads, spec.Toggles = slices.Compact(spec.Reads), slices.Compact(spec.Toggles)
}

// TitleKey is the form in which headings are compared.
func TitleKey(title string) string { return strings.ToLower(strings.Trim(title, "# \t")) }
