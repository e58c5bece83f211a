package pack

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

func (l *loader) budgets(v value.Value) {
	ids := map[string]int{}
	var sections []string
	for _, spec := range l.pack.Sections {
		sections = append(sections, spec.ID)
	}
	for _, entry := range l.Items(v, "budgets") {
		l.keys(entry, "budget")
		budget := Budget{
			ID: l.id(entry, "budget", ids), At: entry.At,
			When:    l.condition(entry.Get("when"), Condition{}),
			Section: l.String(entry.Get("section"), "section"),
			Of:      Coverage(l.Choice(entry.Get("of"), "of", []string{string(OfPrompt), string(OfTools), string(OfRequest)})),
		}
		if budget.Section != "" && budget.Of.HasTools() {
			l.Fail(entry.Get("of").At, "a section is a part of the prompt, so its budget cannot be of: %s", budget.Of)
		}
		encoding := strings.ToLower(l.String(entry.Get("encoding"), "encoding"))
		if encoding != "" && entry.Get("under").Get(string(Tokens)).Kind == value.Null {
			l.Fail(entry.Get("encoding").At, "encoding is for a limit in tokens, and budget %s has none", budget.ID)
		}
		if budget.Section != "" && !slices.Contains(sections, budget.Section) {
			l.Fail(entry.Get("section").At, "%s", text.Unknown("section", budget.Section, sections))
		}
		under, before := entry.Get("under"), len(l.pack.Budgets)
		l.keys(under, "under")
		for _, unit := range manifestKeys["under"] {
			budget.Unit, budget.Under = Unit(unit), l.Count(under.Get(unit), unit, math.MaxInt32)
			if budget.Unit == Tokens { // the last unit
				budget.Encoding = encoding
			}
			if budget.Under > 0 {
				l.pack.Budgets = append(l.pack.Budgets, budget)
				l.pack.wideFiller = l.pack.wideFiller || budget.Unit == UTF16
			}
		}
		if len(l.pack.Budgets) == before {
			l.Fail(entry.At, "budget %s has no limit; add one such as under: {chars: 6000}", budget.ID)
		}
	}
}

func (l *loader) forbidden(v value.Value) {
	for _, entry := range l.Items(v, "forbidden") {
		ban := Ban{Text: entry.Text}
		if entry.Kind == value.Object || entry.Kind == value.List {
			l.keys(entry, "forbidden")
			ban = Ban{Text: l.String(entry.Get("text"), "text"), Message: l.String(entry.Get("message"), "message")}
			ban.When = l.condition(entry.Get("when"), Condition{})
		}
		regex := entry.Get("regex")
		if regex.Kind != value.Null {
			var err error
			if ban.Pattern, err = regexp.Compile(l.String(regex, "regex")); err != nil {
				l.Fail(regex.At, "%v", err)
			} else if ban.Pattern.MatchString("") {
				l.Fail(regex.At, "this regex matches the empty text, and so every prompt")
			}
		}
		if isBlank(value.NewString(ban.Text, entry.At)) == (regex.Kind == value.Null) {
			l.Fail(entry.At, "a forbidden entry needs either a text or a regex")
		}
		l.pack.Forbidden = append(l.pack.Forbidden, ban)
	}
}

func (l *loader) rules(v value.Value) {
	for _, field := range l.Fields(v, "rules") {
		if field.Kind == value.Null {
			l.Fail(field.KeyAt, "rule %s has no severity; use error, warning or off", field.Key)
		}
		severity := l.Choice(field.Value, "severity", []string{"error", "warning", "off"})
		l.pack.Rules = append(l.pack.Rules, RuleSetting{Rule: field.Key, Severity: severity, At: field.KeyAt})
	}
}

func (l *loader) waivers(v value.Value) {
	for _, entry := range l.Items(v, "waivers") {
		l.keys(entry, "waiver")
		waiver := Waiver{
			At:   entry.At,
			Rule: l.Required(entry, "this waiver", "rule"), Reason: l.Required(entry, "this waiver", "reason"),
			File: l.String(entry.Get("file"), "file"), Match: l.String(entry.Get("match"), "match"),
			Line: l.Count(entry.Get("line"), "line", math.MaxInt32),
		}
		if strings.TrimSpace(waiver.Match) == "" && (waiver.File == "" || waiver.Line == 0) {
			l.Fail(entry.At, "a waiver excuses one finding, so it needs a match, or a file and a line")
		}
		l.pack.Waivers = append(l.pack.Waivers, waiver)
	}
}
