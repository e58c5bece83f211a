package rules

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var (
	nonePattern = text.LazyRegexp(`\bNone\b`)
	// midSentence is where English would not write the word with a capital.
	midSentence = text.LazyRegexp(`\p{Ll} $|\b(?:Hello|Hi|Dear), $`)
	// needsValue is a label to which "None" is no answer, as it is to "Allergies:".
	needsValue = text.LazyRegexp(`(?i)(?:\b|_)(?:name|username|user|id|timezone|date|time|language)\**: $`)
	// aboutNone is a line that speaks of the value, or offers it as an answer.
	aboutNone = text.LazyRegexp(`(?i)\b(?:python|default\w*|optional|if|when|unless|otherwise|else|pass|set|use|write|say|` +
		`answer|reply|respond|output|put|select|choose|true|false)\b`)
)

// findNone finds what Python prints for a missing value.
func findNone(p *pass, piece *sweep.Piece, line text.Line) {
	if !strings.Contains(line.Text, "None") {
		return
	}
	for _, m := range nonePattern().FindAllStringIndex(line.Text, MaxFindings) {
		start, end := line.Start+m[0], line.Start+m[1]
		if isMissingValue(piece.Text[:line.Start], line.Text[:m[0]], line.Text[m[1]:]) && !p.isUntrusted(piece, start) {
			p.in(piece, start, end, "", "None looks like a value that was never filled in")
		}
	}
}

func isMissingValue(above, before, after string) bool {
	const reach = 80
	before, after = before[max(0, len(before)-reach):], after[:min(len(after), reach)]
	switch {
	case before == "" && after == "":
		// Under a heading, a label or a tag, it says that a list is empty.
		above = strings.TrimSpace(above)
		last := above[strings.LastIndexByte(above, '\n')+1:]
		return strings.HasSuffix(last, ".") && !strings.HasPrefix(last, "#")
	case strings.HasPrefix(after, " of "), aboutNone().MatchString(before[strings.LastIndex(before, ". ")+1:]):
		return false
	}
	return needsValue().MatchString(before) || midSentence().MatchString(before) && !isWord(before, after)
}
