package pack

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
)

func (l *loader) toggles(v value.Value) {
	pack := l.pack
	for _, field := range l.Fields(v, "toggles") {
		if pack.Toggle(field.Key) != nil {
			l.Fail(field.KeyAt, "repeated toggle %q; names match in any letter case", field.Key)
		}
		if toggle := l.toggle(field); l.Err == nil {
			pack.addToggle(toggle)
		}
	}
	grows := false
	for i := range pack.Params {
		param := &pack.Params[i]
		param.freeText = param.freeText || len(param.Toggles) == 0 && !param.Loaded
		if param.grows() {
			param.Toggles, grows = append(param.Toggles, len(pack.Toggles)), true
		}
	}
	if grows {
		if own := pack.Toggle(valuesToggle); own != nil {
			l.Fail(own.At, "a pack with declared sizes gets the toggle %q for free; give this one another name", valuesToggle)
		}
		pack.addToggle(Toggle{
			Name: valuesToggle, Options: []string{sampleOption, longestOption},
			aliases: map[string]string{sampleOption: sampleOption, longestOption: longestOption},
		})
	}
}

func (l *loader) toggle(field value.Field) Toggle {
	index := len(l.pack.Toggles)
	toggle := Toggle{Name: l.name(field, "toggle"), At: field.KeyAt, patches: map[string]value.Value{}, aliases: map[string]string{}}
	for _, option := range l.Fields(field.Value, "toggle "+field.Key) {
		toggle.Options = append(toggle.Options, l.name(option, "option"))
		l.alias(&toggle, option, option.Key)
		patch := l.takeEnv(&toggle, option)
		toggle.patches[option.Key] = l.pack.conform(&l.Reader, l.expand(patch), "option "+option.Key)
		for _, set := range option.Fields {
			if param := l.pack.Param(set.Key); param != nil && !slices.Contains(param.Toggles, index) {
				param.Toggles = append(param.Toggles, index)
			}
		}
	}
	if len(toggle.Options) == 0 {
		l.Fail(field.KeyAt, "toggle %s has no options", field.Key)
	}
	return toggle
}

func (l *loader) alias(toggle *Toggle, name value.Field, option string) {
	key := strings.ToLower(name.Key)
	if _, repeated := toggle.aliases[key]; repeated {
		l.Fail(name.KeyAt, "repeated option %q; options match in any letter case", name.Key)
	}
	toggle.aliases[key] = option
}

func (l *loader) aliases(v value.Value) {
	for _, toggle := range l.Fields(v, "aliases") {
		for _, alias := range l.Fields(toggle.Value, "aliases of "+toggle.Key) {
			if name, option, err := l.pack.Option(toggle.Key, l.String(alias.Value, alias.Key)); err != nil {
				l.Fail(alias.At, "%v", err)
			} else {
				l.alias(l.pack.Toggle(name), alias, option)
			}
		}
	}
}

// search reads what a sweep of a builder needs to know.
func (l *loader) search(root value.Value) {
	const mostRuns = 100_000
	l.pack.Runs, l.pack.Throws = l.Count(root.Get("runs"), "runs", mostRuns), l.Strings(root.Get("throws"), "throws")
	if slices.ContainsFunc(l.pack.Throws, func(s string) bool { return strings.TrimSpace(s) == "" }) {
		l.Fail(root.Get("throws").At, "an empty text under throws would pass over every error")
	}
	for _, entry := range l.Items(root.Get("cases"), "cases") {
		mix := Variant{}
		for _, field := range l.Fields(entry, "a case") {
			name, option, err := l.pack.Option(field.Key, l.String(field.Value, field.Key))
			if mix[name] = option; err != nil {
				l.Fail(field.KeyAt, "%v", err)
			}
		}
		l.pack.Cases = append(l.pack.Cases, mix)
	}
}
