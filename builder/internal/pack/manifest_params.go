package pack

import (
	"slices"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

const maxListItems = 100_000

var (
	typeNames = []string{"string", "number", "bool", "list", "object", "any"}
	typeKinds = []value.Kind{value.String, value.Number, value.Bool, value.List, value.Object, value.Null}
)

func (l *loader) params(root value.Value) {
	pack := l.pack
	l.hasTemplate = slices.ContainsFunc(root.Get("sections").Items, func(s value.Value) bool { return s.Get("file").Kind != value.Null })
	pack.paramIndex, pack.samples = map[string]int{}, value.Value{Kind: value.Object}
	for _, field := range l.Fields(root.Get("params"), "params") {
		l.keys(field.Value, "param")
		param := l.param(field, Param{})
		param.fallback = param.conform(&l.Reader, l.expand(field.Get("default")), field.Key+".default")
		param.PerMessage = l.Choice(field.Get("changes"), "changes", []string{"message", "session", "never"}) == "message"
		param.Secret = l.Bool(field.Get("secret"), "secret")
		if param.Secret && param.kind != value.String {
			l.Fail(field.Get("secret").At, "only a string can be secret")
		}
		if sample := param.conform(&l.Reader, l.expand(field.Get("sample")), field.Key); sample.Kind != value.Null {
			pack.samples.Fields = append(pack.samples.Fields, value.Field{Key: field.Key, Value: sample})
			param.freeText = true
		}
		l.declare(param)
	}
	if len(pack.Params) == 0 && !l.hasTemplate {
		l.inferParams(root.Get("toggles"))
	}
}

func (l *loader) declare(param Param) {
	l.pack.paramIndex[param.Name] = len(l.pack.Params)
	l.pack.Params = append(l.pack.Params, param)
}

// inferParams lets a pack for --exec get by with toggles alone.
func (l *loader) inferParams(toggles value.Value) {
	for _, toggle := range toggles.Fields {
		for _, option := range toggle.Fields {
			for _, set := range option.Fields {
				if l.pack.Param(set.Key) == nil {
					l.declare(Param{Name: set.Key, At: set.KeyAt})
				}
				if param := l.pack.Param(set.Key); param.kind == value.Null {
					param.kind = l.expand(set.Value).Kind
				}
			}
		}
	}
}

// param reads what a param and a field of one have in common.
func (l *loader) param(field value.Field, parent Param) Param {
	isName := !strings.ContainsFunc(field.Key, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if field.Key == "" || l.hasTemplate && (!isName || unicode.IsDigit(rune(field.Key[0]))) {
		l.Fail(field.KeyAt, "a template cannot name the param %q; use letters, digits and _", field.Key)
	}
	format := l.Choice(field.Get("format"), "format", []string{"timezone", "tools"})
	p := Param{
		Name: field.Key, At: field.KeyAt, kind: value.String, NamesTools: format == "tools",
		Required: l.Bool(field.Get("required"), "required"),
		quoted:   l.Bool(field.Get("untrusted"), "untrusted") || parent.quoted,
		verbatim: l.Bool(field.Get("verbatim"), "verbatim") || parent.verbatim,
		timezone: format == "timezone",
		oneOf:    l.Strings(field.Get("oneOf"), "oneOf"),
		options:  l.Scalars(field.Get("oneOf"), "oneOf"),
		maxChars: l.Count(field.Get("maxChars"), "maxChars", text.MaxSize),
		maxItems: l.Count(field.Get("maxItems"), "maxItems", maxListItems),
	}
	if i := slices.Index(typeNames, l.Choice(field.Get("type"), "type", typeNames)); i >= 0 {
		p.kind, p.untyped = typeKinds[i], typeKinds[i] == value.Null
	}
	if p.untyped && l.hasTemplate {
		l.Fail(field.Get("type").At, "type: any is for a pack that gates a builder; a template needs to know the type")
	}
	if p.maxChars == 0 && p.kind != value.Bool && p.kind != value.Number {
		p.maxChars = parent.maxChars
	}
	for _, inner := range l.Fields(field.Get("fields"), "fields") {
		l.keys(inner.Value, "field")
		p.fields = append(p.fields, l.param(inner, p))
	}
	p.Untrusted = p.quoted || slices.ContainsFunc(p.fields, func(inner Param) bool { return inner.Untrusted })
	switch {
	case p.NamesTools && (p.kind != value.List || p.fields != nil || parent.Name != ""):
		l.Fail(field.Get("format").At, "format: tools is for a param that is a list of names")
	case p.maxItems > 0 && p.kind != value.List:
		l.Fail(field.Get("maxItems").At, "maxItems needs type: list")
	case p.maxChars > 0 && (p.kind == value.Bool || p.kind == value.Number):
		l.Fail(field.Get("maxChars").At, "maxChars is for text; give a number its largest value as longest")
	case p.fields != nil && p.kind != value.List && p.kind != value.Object:
		l.Fail(field.Get("fields").At, "fields needs type: object or list")
	case p.fullSize() > text.MaxSize:
		l.Fail(field.KeyAt, "at its declared size, %s is %v of 16 MiB", p.Name, text.ErrTooLarge)
	}
	p.longest = p.conform(&l.Reader, l.expand(field.Get("longest")), field.Key+".longest")
	return p
}

// fullSize is about how many chars values=longest gives the param.
func (p *Param) fullSize() int {
	item := max(p.maxChars, 1)
	for i := range p.fields {
		item += min(p.fields[i].fullSize(), text.MaxSize)
	}
	return item * max(p.maxItems, 1)
}
