package rules

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A bare "9:00" is left alone: it is more often an opening hour than the time now.
var volatilePattern = text.LazyRegexp(`(?i)\b(?:([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\b|` +
	`(?:message|msg)[ _-]?s?id["']?\s*(?:[:=#]|is)?\s*["']?([\w.-]*\d[\w.-]*)|` +
	`(\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d)?|\d\d?:\d\d:\d\d)|` +
	`(?:(?:current|local) (?:date and )?(?:time|date)|the time is|it is (?:now|currently)|it's now|today is|(?:time|now|date):)[^\n.]{0,48}?\b(\d\d?:\d\d))`)

// volatiles takes all of a finished text for what may have been filled in, and of any other only what a run has made up.
func volatiles(finished bool, pack *builder.Pack, in text.Traced) []volatile {
	var found []volatile
	for _, span := range in.Spans {
		if param := pack.Param(span.Param); param != nil && param.PerMessage {
			found = append(found, volatile{span.Start, span.End, span.Param})
		} else if from := host.ChangesFrom(span.Param, in.Text[span.Start:span.End]); from >= 0 {
			found = append(found, volatile{span.Start + from, span.End, span.Param})
		}
	}
	isMadeUp := func(span text.Span) bool { return finished || span.Param == "" && span.From.InOutput() }
	causes := []string{"a UUID", "a message id", "a clock time", "a clock time"}
	if !slices.ContainsFunc(in.Spans, isMadeUp) || !mayBeVolatile(in.Text) {
		return found
	}
	for line := range text.ReadMarkdown(in.Text).Lines() {
		if line.Fenced || !mayBeVolatile(line.Text) { // a fence holds an example
			continue
		}
		for _, m := range volatilePattern().FindAllStringSubmatchIndex(line.Text, -1) {
			for i, cause := range causes {
				if start, end := m[2*i+2], m[2*i+3]; start >= 0 && !inLink(line.Text[:start]) && isMadeUp(in.SpanAt(line.Start+end-1)) {
					found = append(found, volatile{line.Start + start, line.Start + end, cause})
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b volatile) int { return a.start - b.start })
	return found
}

// inLink reports whether text ends inside a URL, where an id is a fixed address.
func inLink(before string) bool {
	before = before[max(0, len(before)-500):]
	return strings.Contains(before[strings.LastIndexAny(before, " \t")+1:], "://")
}

// mayBeVolatile spares most lines the slow pattern.
func mayBeVolatile(line string) bool {
	if !strings.ContainsAny(line, "0123456789") {
		return false
	}
	lower := strings.ToLower(line)
	return strings.Contains(line, ":") || strings.Count(line, "-") >= 4 || strings.Contains(lower, "message") || strings.Contains(lower, "msg")
}

// StablePrefix returns the length in bytes of the start of a prompt that two
// messages share, and what ends it. The cause is empty if nothing does.
func StablePrefix(source builder.Source, prompt *builder.Prompt) (length int, cause string) {
	for _, section := range prompt.Sections {
		if found := volatiles(source.File != nil, source.Pack, section.Traced); len(found) > 0 && section.Included() {
			return section.Offset + found[0].start, found[0].cause
		}
	}
	return len(prompt.Text), ""
}

// A volatile is text that differs between two messages.
type volatile struct {
	start, end int
	cause      string
}
