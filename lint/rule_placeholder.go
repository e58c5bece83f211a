package lint

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var placeholderRule = Rule{
	ID: "placeholder", Severity: Warning,
	Summary: "what a broken template leaves behind",
	Details: `Finds undefined, [object Object], <no value>, <nil>, {name}, {{name}} and ${name}.
Code blocks and code spans are passed over, and so is "undefined" where it reads as an ordinary word.`,
	Bad: `-- main.md --
You are talking to {userName}. Timezone: undefined`,
	Good: "-- main.md --\nIf a term is undefined, ask. In the config, `{userName}` stands for the sender.",
	skip: func(r *run) string {
		if r.can.Document != nil && builder.IsTemplate(r.can.Document.Name) {
			return "a template file is meant to have placeholders"
		}
		return ""
	},
	reads: readsPack,
	start: func(p *pass) hooks {
		return hooks{text: func(piece *sweep.Piece) {
			for line := range piece.Markdown().ProseLines() {
				if !p.full() {
					checkPlaceholders(p, piece, line)
				}
			}
		}}
	},
}

var (
	placeholderPattern = lazyRegexp(`\bundefined\b|\[object [A-Z]\w+\]|<no value>|<nil>|%!\w\([^)]{0,80}\)|\bmap\[\w+:|` +
		`\$\{[^{}]{1,80}\}|\{\{ *\.?[A-Za-z_][\w.]* *\}\}|\{[A-Za-z_][\w.]*\}`)
	// "undefined" is an ordinary word after and before these.
	proseBefore = lazyRegexp(`(?i)\b(?:is|are|be|was|were|been|left|leave|remains?|stays?|an|any|the|or|and|of|not|it|them|otherwise|still|as|avoid) $`)
	proseAfter  = lazyRegexp(`(?i)^ (?:behaviou?r|term|variable|value|symbol|reference|name|function|word|state|field|acronym|abbreviation)`)
	// But a template writes "Your timezone is undefined", and a person "If it is undefined".
	statesAValue = lazyRegexp(`(?i)\b(?:name|zone|timezone|directory|channel|id|user|agent|workspace|model|date|time|language) is $|\byou are $`)
	conditional  = lazyRegexp(`(?i)\b(?:if|when|whenever|where|whether|unless)\b[^.]*$`)
)

func checkPlaceholders(p *pass, piece *sweep.Piece, line text.Line) {
	if !strings.ContainsAny(line.Text, "{<%") && !strings.Contains(line.Text, "undefined") &&
		!strings.Contains(line.Text, "[object ") && !strings.Contains(line.Text, "map[") {
		return
	}
	prose := line.Text
	for _, m := range placeholderPattern().FindAllStringIndex(prose, -1) {
		const reach = 80
		found, before, after := prose[m[0]:m[1]], prose[max(0, m[0]-reach):m[0]], prose[m[1]:min(len(prose), m[1]+reach)]
		if param := p.pack.Param(piece.SpanAt(line.Start + m[0]).Param); param != nil && param.Untrusted {
			continue // a stranger may call themselves anything
		}
		if !p.full() && !isOrdinary(before, found, after) {
			p.in(piece, line.Start+m[0], line.Start+m[1], "", "%s looks like a value that was never filled in", found)
		}
	}
}

func isOrdinary(before, found, after string) bool {
	if found == "undefined" {
		isValue := statesAValue().MatchString(before) && !conditional().MatchString(before)
		return proseAfter().MatchString(after) || proseBefore().MatchString(before) && !isValue
	}
	// A route (/users/{id}) or a formula (x^{n}, \frac{a}{b}).
	lastWord := before[strings.LastIndexByte(before, ' ')+1:]
	return found[0] == '{' && found[1] != '{' && strings.ContainsAny(lastWord, `/^_\`)
}
