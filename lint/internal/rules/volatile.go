package rules

import (
	"cmp"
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

var (
	// saysNow introduces a value as that of this very message.
	saysNow = text.LazyRegexp(`(?i)\b(?:current|now|today|the time is|generated)\b.{0,60}$|` +
		`^\W*(?:date|time|timestamp|session|request|conversation|message|msg)(?:[ _-]?id)?\W*$`)
	saysExample = text.LazyRegexp(`(?i)\b(?:examples?|e\.g|for instance|such as|like this|format)\b`)
)

// isExample judges a value by what stands before it on its line, and by the line above.
func isExample(above, before string, written bool) bool {
	before = before[max(0, len(before)-200):]
	if saysExample().MatchString(before) || strings.HasSuffix(above, ":") && saysExample().MatchString(above[max(0, len(above)-200):]) {
		return true
	}
	return written && !saysNow().MatchString(before)
}

// volatiles takes all of a file's text for what may have been filled in, and of any other only what a run has made up.
func volatiles(file *text.File, pack *builder.Pack, in text.Traced) []volatile {
	var found []volatile
	for _, span := range in.Spans {
		if param := pack.Param(span.Param); param != nil && param.PerMessage {
			found = append(found, volatile{span.Start, span.End, span.Param})
		} else if from := host.ChangesFrom(span.Param, in.Text[span.Start:span.End]); from >= 0 {
			found = append(found, volatile{span.Start + from, span.End, span.Param})
		}
	}
	isMadeUp := func(span text.Span) bool { return file != nil || span.Param == "" && span.From.InOutput() }
	if !slices.ContainsFunc(in.Spans, isMadeUp) || !mayBeVolatile(in.Text) {
		return found
	}
	written, previous := isWritten(file), ""
	for line := range text.ReadMarkdown(in.Text).Lines() {
		above := previous
		previous = cmp.Or(strings.TrimSpace(line.Text), previous)
		if line.Fenced || !mayBeVolatile(line.Text) { // a fence holds an example
			continue
		}
		for _, v := range volatilesIn(line.Text) {
			if isMadeUp(in.SpanAt(line.Start+v.end-1)) && (file == nil || !isExample(above, line.Text[:v.start], written)) {
				found = append(found, volatile{line.Start + v.start, line.Start + v.end, v.cause})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b volatile) int { return a.start - b.start })
	return found
}

func volatilesIn(line string) (found []volatile) {
	causes := []string{"a UUID", "a message id", "a clock time", "a clock time"}
	for _, m := range volatilePattern().FindAllStringSubmatchIndex(line, -1) {
		for i, cause := range causes {
			if start, end := m[2*i+2], m[2*i+3]; start >= 0 && !inLink(line[:start]) {
				found = append(found, volatile{start, end, cause})
			}
		}
	}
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
		if found := volatiles(source.File, source.Pack, section.Traced); len(found) > 0 && section.Included() {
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
