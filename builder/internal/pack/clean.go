package pack

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// clean makes a value safe to print, and marks its spans with the param's name.
// A blank value comes back absent.
func (p *Param) clean(v value.Value, name string) value.Value {
	if isBlank(v) {
		return value.Value{}
	}
	switch v.Kind {
	case value.List:
		items := make([]value.Value, 0, len(v.Items))
		for _, item := range v.Items {
			if cleaned := p.clean(item, name); cleaned.Kind != value.Null {
				items = append(items, cleaned)
			} else if p.verbatim {
				items = append(items, item) // a blank line among the hints
			}
		}
		if p.Untrusted && p.maxItems > 0 {
			items = items[:min(len(items), p.maxItems)]
		}
		v.Items = items
	case value.Object:
		v.Fields = slices.Clone(v.Fields)
		for i, given := range v.Fields {
			declared := p
			if field := p.field(given.Key); field != nil {
				declared = field
			}
			v.Fields[i].Key, v.Fields[i].Value = oneLine(given.Key), declared.clean(given.Value, name)
			if p.quoted && declared == p { // a stranger chooses the keys too
				v.Fields[i].Label = quoted(oneLine(given.Key), p.maxChars)
			}
		}
	default:
		if s := p.cleanText(v); s != v.Text {
			v.Traced = rewritten(v, s)
		}
		v.Spans = slices.Clone(v.Spans)
		for i := range v.Spans {
			v.Spans[i].Param = name
		}
	}
	return v
}

func (p *Param) cleanText(v value.Value) string {
	switch {
	case p.verbatim || p.Secret:
		return v.Text
	case p.quoted && v.Kind == value.String:
		return quoted(oneLine(v.Text), p.maxChars)
	}
	return oneLine(v.Text)
}

// isBlank reports whether a value has nothing that a reader would see.
func isBlank(v value.Value) bool {
	return len(v.Fields) == 0 &&
		!strings.ContainsFunc(v.Text, func(r rune) bool { return !unicode.IsSpace(r) && !text.Invisible(r) }) &&
		!slices.ContainsFunc(v.Items, func(item value.Value) bool { return !isBlank(item) })
}

// oneLine turns line breaks and tabs into a space, and drops what is invisible.
// It never makes text longer.
func oneLine(s string) string {
	var out strings.Builder
	previous, joiners := ' ', 0
	for _, r := range s {
		switch {
		case r == '\n' || r == '\t' || unicode.IsSpace(r) && text.Invisible(r):
			if previous == ' ' {
				continue
			}
			r = ' '
		case text.Joiner(r):
			// An emoji needs two in a row; a longer run is a hidden message.
			joiners++
			if joiners > 2 {
				continue
			}
		case text.Invisible(r):
			continue
		default:
			joiners = 0
		}
		out.WriteRune(r)
		previous = r
	}
	return strings.TrimSpace(out.String())
}

// quoted puts a stranger's text in quotes that it cannot close. Between them it
// has at most maxChars, escapes included, and can form no [[tag]] or <tag>.
func quoted(s string, maxChars int) string {
	if maxChars > 0 {
		s = text.Head(s, maxChars, quotedChars)
	}
	packed := strings.Map(func(r rune) rune {
		if text.Joiner(r) {
			return -1
		}
		return r
	}, s)
	if strings.Contains(packed, "[[") || strings.Contains(packed, "]]") {
		s = strings.ReplaceAll(strings.ReplaceAll(s, "[", "("), "]", ")")
	}
	if strings.ContainsAny(s, "<>") && tagLike().MatchString(packed) {
		s = strings.NewReplacer("<", "(", ">", ")").Replace(s)
	}
	return `"` + strings.ReplaceAll(strings.ReplaceAll(s, `\`, `\\`), `"`, `\"`) + `"`
}

// quotedChars counts escapes, and what a tokenizer that normalizes would expand a char to.
func quotedChars(s string) int {
	return max(text.Chars(s), text.Chars(norm.NFC.String(s))) + strings.Count(s, `"`) + strings.Count(s, `\`)
}

// tagLike leaves "a < b" and "Al <al@example.com>" alone.
var tagLike = text.LazyRegexp(`<\s*/|<[!?|]|-->|/>|<[\pL_][\pL\d_.:-]*(?:\s[^<>]*)?>`)

// rewritten traces cleaned text to the value as a whole, or word by word if that
// is written on several lines.
func rewritten(v value.Value, s string) text.Traced {
	first, last := v.SpanAt(0).From, v.SpanAt(len(v.Text)).From
	if first.Line() != v.At.Line() || last.Line() != v.At.Line() || len(v.Spans) > 2 {
		traced, _ := value.Retrace(s, v.Traced, v.At)
		return traced
	}
	return text.Traced{Text: s, Spans: []text.Span{{End: len(s), From: v.At}}}
}
