package pack

import (
	"slices"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/internal/request"
	"github.com/remoteclaw/promptscope/builder/internal/value"
)

// manifestKeys lists the keys of each kind of map in a manifest. A test holds
// the JSON Schema to it.
var manifestKeys = map[string][]string{
	"manifest": append([]string{"version", "params", "toggles", "aliases", "runs", "cases", "throws", "sections", "tools", "providers", "budgets", "forbidden", "rules", "waivers"}, hostKeys...),
	"param": {
		"type", "description", "required", "sample", "default", "longest", "maxChars", "maxItems",
		"untrusted", "verbatim", "secret", "changes", "oneOf", "format", "fields",
	},
	"field":     {"type", "description", "required", "longest", "maxChars", "maxItems", "untrusted", "verbatim", "oneOf", "format", "fields"},
	"section":   {"id", "file", "heading", "when", "required", "mustContain", "locked", "whyBlank"},
	"budget":    {"id", "under", "when", "section", "of", "encoding"},
	"tools":     {"file", "when"},
	"under":     {string(Chars), string(UTF16), string(Bytes), string(Tokens)},
	"forbidden": {"text", "regex", "message", "when"},
	"waiver":    {"rule", "file", "line", "match", "reason"},
}

func (l *loader) keys(v value.Value, kind string) { l.Object(v, kind, manifestKeys[kind]) }

// manifest reads the parts in the order in which they refer to each other.
func (l *loader) manifest(root value.Value) {
	l.Fields(root, ManifestName)
	switch version := root.Get("version"); {
	case version.Kind == value.Null:
		l.keys(root, "manifest")
		l.Fail(root.At, "the manifest has no version; start it with: version: 1")
	case !version.Is(1):
		l.Fail(version.At, "pack format version %q is not supported; this promptscope reads version 1", version.Text)
	}
	l.keys(root, "manifest")
	l.params(root)
	l.hostSettings(root)
	l.pack.samples = l.pack.samples.Indexed()
	l.toggles(root.Get("toggles"))
	l.aliases(root.Get("aliases"))
	l.search(root)
	l.sections(root.Get("sections"))
	l.tools(root.Get("tools"))
	for _, provider := range l.Scalars(root.Get("providers"), "providers") {
		l.pack.Providers = append(l.pack.Providers, l.Choice(provider, "provider", request.Providers()))
	}
	l.budgets(root.Get("budgets"))
	l.forbidden(root.Get("forbidden"))
	l.rules(root.Get("rules"))
	l.waivers(root.Get("waivers"))
}

// name checks an id, which has to be safe on a command line and in a table.
func (l *loader) name(field value.Field, what string) string {
	if field.Key == "" || strings.ContainsFunc(field.Key, func(r rune) bool { return !isNameChar(r) }) {
		l.Fail(field.KeyAt, "%s %q must be made of letters, digits and - _ . + / : @", what, field.Key)
	}
	return field.Key
}

// id reads the id of a section or a budget, which must be new.
func (l *loader) id(entry value.Value, what string, seen map[string]int) string {
	at := entry.Get("id").At
	id := l.name(value.Field{Key: l.Required(entry, "this "+what, "id"), KeyAt: at}, what+" id")
	if line, repeated := seen[id]; repeated {
		l.Fail(at, "repeated %s id %q; it is already used on line %d", what, id, line)
	}
	seen[id] = at.Line()
	return id
}

func (l *loader) condition(v value.Value, into Condition) Condition {
	for _, field := range l.Fields(v, "when") {
		listed, negated := field.Value, false
		if not, ok := field.Lookup("not"); ok && len(field.Fields) == 1 {
			listed, negated = not.Value, true
		}
		toggle, options := l.options(field.Key, listed)
		if negated && toggle != "" {
			options = slices.DeleteFunc(slices.Clone(l.pack.Toggle(toggle).Options), func(option string) bool { return slices.Contains(options, option) })
		}
		if len(options) == 0 {
			l.Fail(field.KeyAt, "when: %s allows no option, so it matches no variant", field.Key)
		}
		for _, option := range options {
			if !slices.Contains(into[toggle], option) {
				into[toggle] = append(into[toggle], option)
			}
		}
	}
	return into
}

// options returns a toggle and some of its options, as the pack spells them.
func (l *loader) options(key string, listed value.Value) (toggle string, options []string) {
	for _, given := range l.Scalars(listed, key) {
		name, option, err := l.pack.Option(key, given.Text)
		if err != nil {
			l.Fail(given.At, "when matches no variant: %v", err)
			continue
		}
		toggle, options = name, append(options, option)
	}
	return toggle, options
}

func isNameChar(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) || strings.ContainsRune("-_.+/:@", r)
}
