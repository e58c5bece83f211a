package reply

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A Directive is a LINE message that the host would build, after its cuts.
type Directive struct {
	Name   string            `json:"name"`
	Fields map[string]string `json:"fields,omitempty"`
	// Items are the options, answers, actions, entries or controls.
	Items []Item `json:"items,omitempty"`
}

// An Item is something in a directive's list.
type Item struct {
	Label string `json:"label"`
	// Data is what a tap sends; in an agenda, it is the time.
	Data string `json:"data,omitempty"`
	// Action is "uri", "postback" or "message" for a button.
	Action string `json:"action,omitempty"`
}

var directivePatterns = sync.OnceValue(func() []*regexp.Regexp {
	patterns := make([]*regexp.Regexp, len(grammars))
	for i, g := range grammars {
		patterns[i] = regexp.MustCompile(`\[\[(?i:` + g.name + `):([^\]]+)\]\]`)
	}
	return patterns
})

var directiveStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[\[(?i:` + strings.Join(directiveNames(), "|") + `):`)
})

// leadingNumber is as much of a coordinate as the host reads.
var leadingNumber = text.LazyRegexp(`^[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`)

// takeDirectives removes the first directive of each name from the text.
func (v *Verdict) takeDirectives(rest string) string {
	winners, mentioned := map[string]string{}, strings.Contains(rest, "[[") && directiveStart().MatchString(rest)
	for i, g := range grammars {
		match := directivePatterns()[i].FindStringSubmatchIndex(rest)
		if match == nil {
			continue
		}
		if winner := winners[g.slot]; winner != "" && g.slot != "" {
			v.warn("%s: a reply has one %s and %s wins, so this one stays visible", g.name, g.slot, winner)
			continue
		}
		parts := g.split(rest[match[2]:match[3]])
		rest = trim(rest[:match[0]] + rest[match[1]:])
		if fault := g.unusable(parts); fault != "" {
			v.warn("%s: %s, so the directive is removed and nothing is sent in its place", g.name, fault)
		} else {
			winners[g.slot] = g.name
			v.Directives = append(v.Directives, v.build(g, parts))
		}
	}
	if mentioned {
		rest = blankLines().ReplaceAllString(rest, "\n\n")
	}
	return trim(rest)
}

// dropDirectives is for the other channels, where the host removes them all the same.
func (v *Verdict) dropDirectives(rest, channel string) string {
	left := new(Verdict).takeDirectives(rest)
	for i, g := range grammars {
		if directivePatterns()[i].MatchString(left) {
			v.warn("%s: directives work only on LINE; on %s this one stays visible", g.name, channel)
		} else if directivePatterns()[i].MatchString(rest) {
			v.warn("%s: directives work only on LINE; on %s it is removed, and nothing is sent in its place", g.name, channel)
		}
	}
	return left
}

// countFault says what is wrong with the number of fields, if anything.
func (g grammar) countFault(parts []string) string {
	if len(parts) >= g.required && len(parts) <= len(g.fields) {
		return ""
	}
	return fmt.Sprintf("it has %s, but takes: %s", text.Plural(len(parts), "field"), g.usage())
}

func (g grammar) unusable(parts []string) string {
	if len(parts) < g.required {
		return g.countFault(parts)
	}
	for i, f := range g.fields[:g.required] {
		if f.mostItems > 0 && len(listItems(parts[i])) == 0 && len(g.fields) == 1 {
			return "its list is empty"
		}
		if f.number && !leadingNumber().MatchString(parts[i]) {
			return fmt.Sprintf("the %s %q is no number", f.name, parts[i])
		}
	}
	return ""
}

func listItems(list string) []string {
	return slices.DeleteFunc(trimAll(strings.Split(list, ",")), func(item string) bool { return item == "" })
}

func (v *Verdict) build(g grammar, parts []string) Directive {
	d := Directive{Name: g.name, Fields: map[string]string{}}
	if len(parts) > len(g.fields) {
		v.warn("%s: %s; the rest is lost", g.name, g.countFault(parts))
	}
	for i, part := range parts[:min(len(parts), len(g.fields))] {
		switch f := g.fields[i]; {
		case part == "" && f.fallback != "":
			v.warn("%s: the %s is blank, so the host writes %q", g.name, f.name, f.fallback)
			d.Fields[f.name] = f.fallback
		case part == "" && i < g.required && g.slot != "card":
			v.Reason = "LINE rejects the whole reply"
			v.warn("%s: the %s is blank, so LINE rejects the whole reply", g.name, f.name)
		case part == "" && i >= g.required:
		case f.number:
			d.Fields[f.name] = leadingNumber().FindString(part)
			if d.Fields[f.name] != part {
				v.warn("%s: the %s %q is read as %s, and the rest is lost", g.name, f.name, part, d.Fields[f.name])
			}
		case f.split == nil:
			d.Fields[f.name] = v.cut(g.name, "the "+f.name, part, f.longest)
		default:
			d.Items = append(d.Items, v.items(g, f, part)...)
		}
	}
	if g.name == "media_player" {
		v.settlePlayer(d.Fields)
	}
	return d
}

func (v *Verdict) items(g grammar, f field, part string) (items []Item) {
	list := []string{part}
	if len(g.fields) == 1 {
		list = listItems(part)
	} else if f.mostItems > 0 {
		list = trimAll(strings.Split(part, ","))
	}
	if f.mostItems > 0 && len(list) > f.mostItems {
		v.warn("%s: only the first %d of %d %s are sent", g.name, f.mostItems, len(list), f.name)
		list = list[:f.mostItems]
	}
	for _, written := range list {
		if written == "" {
			v.warn("%s: one of the %s is empty, and is sent so; look for a stray comma", g.name, f.name)
		}
		item := f.split(v, g.name, written)
		item.Label = v.cut(g.name, "the label", item.Label, f.longest)
		items = append(items, item)
	}
	return items
}

func (v *Verdict) settlePlayer(fields map[string]string) {
	if image := fields["image"]; image != "" && !strings.HasPrefix(image, "https://") {
		v.warn("media_player: the image must be an https URL, so it is left out")
		delete(fields, "image")
	}
	if status := strings.ToLower(fields["status"]); status == "playing" {
		fields["status"] = status
	} else if status != "" {
		fields["status"] = "paused"
		if status != "paused" {
			v.warn("media_player: the status %q shows as paused", status)
		}
	}
}

// cut shortens text as the host does, in UTF-16 units, and says so.
func (v *Verdict) cut(directive, what, s string, longest int) string {
	if longest == 0 || text.UTF16(s) <= longest {
		return s
	}
	s = text.Head(s, longest, text.UTF16)
	v.warn("%s: %s is cut to %d chars: %q", directive, what, longest, s)
	return s
}

func (d Directive) describe() []string {
	lines := []string{"Directive: " + d.Name}
	g, _ := grammarOf(d.Name)
	for _, f := range g.fields {
		if s, ok := d.Fields[f.name]; ok {
			lines = append(lines, fmt.Sprintf("  %s: %s", f.name, s))
		}
	}
	for _, item := range d.Items {
		line := "  - " + item.Label
		if item.Data != "" {
			line += " → " + item.Data
		}
		if item.Action != "" {
			line += " (" + item.Action + ")"
		}
		lines = append(lines, line)
	}
	return lines
}
