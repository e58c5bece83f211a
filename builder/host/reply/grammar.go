package reply

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A grammar describes one LINE directive.
type grammar struct {
	name string
	// slot is what the directive competes for; a reply has one of each.
	slot     string
	fields   []field
	required int
}

type field struct {
	name string
	// longest is where the host cuts the text, or each label; 0 is nowhere.
	longest int
	// fallback is what the host writes in place of a blank.
	fallback string
	number   bool
	// mostItems makes the field a list.
	mostItems int
	// split makes the field, or each item, a label with data.
	split func(v *Verdict, directive, item string) Item
}

// grammars lists the directives, the winner of a slot ahead of the losers.
var grammars = []grammar{
	{"quick_replies", "", []field{{name: "options", longest: 20, mostItems: 13, split: wholeItem}}, 1},
	{"location", "", []field{
		{name: "title", longest: 100, fallback: "Location"}, {name: "address", longest: 100}, {name: "latitude", number: true}, {name: "longitude", number: true},
	}, 4},
	{"confirm", "template", []field{{name: "question", longest: 240}, {name: "yes", longest: 20, split: answerItem}, {name: "no", longest: 20, split: answerItem}}, 3},
	{"buttons", "template", []field{{name: "title", longest: 40}, {name: "text", longest: 60}, {name: "actions", longest: 20, mostItems: 4, split: actionItem}}, 3},
	{"media_player", "card", []field{{name: "title", fallback: "Unknown Track"}, {name: "artist"}, {name: "source"}, {name: "image"}, {name: "status"}}, 1},
	{"event", "card", []field{{name: "title", fallback: "Event"}, {name: "date", fallback: "TBD"}, {name: "time"}, {name: "location"}, {name: "description"}}, 2},
	{"appletv_remote", "card", []field{{name: "name", fallback: "Apple TV"}, {name: "status"}}, 1},
	{"agenda", "card", []field{{name: "title", fallback: "Agenda"}, {name: "items", mostItems: 6, split: agendaItem}}, 2},
	{"device", "card", []field{{name: "name", fallback: "Device"}, {name: "type"}, {name: "status"}, {name: "controls", longest: 18, mostItems: 6, split: answerItem}}, 1},
}

func directiveNames() []string {
	names := make([]string, len(grammars))
	for i, g := range grammars {
		names[i] = g.name
	}
	return names
}

func grammarOf(name string) (grammar, bool) {
	for _, g := range grammars {
		if strings.ToLower(name) == g.name {
			return g, true
		}
	}
	return grammar{}, false
}

// split cuts a body into its fields.
func (g grammar) split(body string) []string {
	if len(g.fields) == 1 {
		return []string{trim(body)} // a lone list, where "|" is text
	}
	return trimAll(strings.Split(body, "|"))
}

func (g grammar) usage() string {
	names := make([]string, len(g.fields))
	for i, f := range g.fields {
		names[i] = f.name
		if i >= g.required {
			names[i] += "?"
		}
	}
	return strings.Join(names, " | ")
}

func trimAll(parts []string) []string {
	for i := range parts {
		parts[i] = trim(parts[i])
	}
	return parts
}

func wholeItem(_ *Verdict, _, item string) Item { return Item{Label: item} }

func labelAndData(item string) Item {
	label, data, _ := strings.Cut(item, ":")
	return Item{Label: trim(label), Data: trim(data)}
}

func answerItem(v *Verdict, directive, item string) Item {
	answer := labelAndData(item)
	if data, lost, cut := strings.Cut(answer.Data, ":"); cut {
		v.warn("%s: the data of %q ends at its second colon, so %q is lost", directive, answer.Label, lost)
		answer.Data = trim(data)
	}
	return answer
}

func actionItem(v *Verdict, directive, item string) Item {
	action := labelAndData(item)
	if webAddress().MatchString(item) {
		action = Item{Label: item, Data: item}
	}
	action.Data = v.cut(directive, "the data of "+action.Label, action.Data, 300)
	switch {
	case strings.HasPrefix(action.Data, "http://"), strings.HasPrefix(action.Data, "https://"):
		action.Action = "uri"
	case strings.Contains(action.Data, "="), !strings.Contains(item, ":") && strings.Contains(item, "="):
		action.Action = "postback"
	default:
		action.Action = "message"
	}
	return action
}

func agendaItem(v *Verdict, directive, item string) Item {
	colon := strings.LastIndexByte(item, ':')
	if colon <= 0 {
		return Item{Label: item}
	}
	entry := Item{Label: trim(item[:colon]), Data: trim(item[colon+1:])}
	if endsInClockTime().MatchString(item) {
		v.warn("%s: %q splits at its last colon, into %q at %q; write a time as 9.30", directive, item, entry.Label, entry.Data)
	}
	return entry
}

var endsInClockTime = text.LazyRegexp(`(?:^|[^\pL\d])\d\d?:\d\d(?:[^.:\d][^:]*)?$`)
