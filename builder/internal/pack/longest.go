package pack

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

const (
	// filler is plain to see, and costs about as many tokens as prose.
	filler = "-pad"
	// firstWideChar starts a block of letters that take two UTF-16 units each.
	firstWideChar = 0x20000
	// costlyChar and the next letter take a token for each of their four bytes, which no text can exceed.
	// Their script has no reference, so the estimates err high on it.
	costlyChar = 0x12000
	// expandingChar and the next sign are three such chars each to a tokenizer that normalizes, as the estimates do.
	expandingChar = 0x1D163
)

// A filling says what values are padded with.
type filling struct {
	wide bool
	// costly, if set, is the first of the two chars that fill a stranger's text.
	costly rune
}

var costlyChars = map[string]rune{costlyOption: costlyChar, expandingOption: expandingChar}

func (f filling) isCostlyFor(p *Param) bool { return f.costly != 0 && p.takesStrangersText() }

// grow returns a value that is present at its declared size.
func (p *Param) grow(v value.Value, fill filling) value.Value {
	switch {
	case isBlank(v):
		return v
	case p.longest.Kind != value.Null && !fill.isCostlyFor(p):
		return p.longest
	case !isBlank(p.longest):
		v = p.longest // a stranger is held to the sizes, and not to this text
	}
	if v.Kind != value.List {
		return p.growItem(v, 0, fill)
	}
	present := slices.DeleteFunc(slices.Clone(v.Items), func(item value.Value) bool { return isBlank(item) && !p.verbatim })
	model := slices.MaxFunc(present, func(a, b value.Value) int { return text.Chars(a.Text) - text.Chars(b.Text) })
	v.Items = make([]value.Value, max(len(present), p.maxItems))
	for i := range v.Items {
		switch {
		case i < len(present):
			v.Items[i] = p.growItem(present[i], i, fill)
		case model.Scalar() && p.oneOf == nil:
			size := p.maxChars
			if size == 0 {
				size = text.Chars(model.Text)
			}
			v.Items[i] = value.NewString(p.pad("", size, i, fill), p.At)
		default:
			v.Items[i] = p.growItem(model, i, fill)
		}
	}
	return v
}

// growItem grows one text or object. Its serial number keeps list items distinct.
func (p *Param) growItem(v value.Value, serial int, fill filling) value.Value {
	switch {
	case v.Kind == value.Object:
		v.Fields = slices.Clone(v.Fields)
		for i, given := range v.Fields {
			field := cmp.Or(p.field(given.Key), p.undeclaredField(given.Key))
			if given.Kind == value.String && !isBlank(given.Value) && field.longest.Kind == value.Null {
				v.Fields[i].Value = field.growItem(given.Value, serial, fill)
			} else {
				v.Fields[i].Value = field.grow(given.Value, fill)
			}
		}
	case v.Kind == value.String && p.oneOf == nil && p.maxChars > 0:
		start := v.Text
		if !p.verbatim {
			start = oneLine(start) // cleaning must not take back what was added
		}
		if p.quoted && (quotedChars(start) > text.Chars(start) || text.Chars(quoted(start, p.maxChars)) != text.Chars(start)+2) {
			start = "" // a cut can fall short of the size
		}
		// A value that is over its size already is kept, but filler that is wide has to be as long.
		if fill.wide || fill.isCostlyFor(p) {
			return value.NewString(p.pad("", max(p.maxChars, text.Chars(start)), serial, fill), v.At)
		}
		if text.Chars(start) <= p.maxChars {
			var w text.Writer
			if start != v.Text {
				v.Traced = rewritten(v, start)
			}
			w.Add(v.Traced)
			w.AddFrom(p.pad(start, p.maxChars, serial, fill)[len(start):], v.At)
			v.Traced = w.Traced()
			v.Spans = slices.DeleteFunc(v.Spans, func(span text.Span) bool { return span.Start == span.End })
		}
	}
	return v
}

// pad fills start up to size chars.
func (p *Param) pad(start string, size, serial int, fill filling) string {
	if fill.isCostlyFor(p) {
		letters := make([]rune, size)
		for i := range letters {
			letters[i] = fill.costly + rune(serial>>i&1)
		}
		return string(letters)
	}
	if fill.wide {
		return string(rune(firstWideChar+serial%40_000)) + strings.Repeat(string(rune(firstWideChar)), size-1)
	}
	room, suffix := size-text.Chars(start), ""
	if serial > 0 {
		suffix = "." + strconv.Itoa(serial)
		suffix = suffix[max(0, len(suffix)-room):]
	}
	return start + strings.Repeat(filler, room/len(filler)+1)[:room-len(suffix)] + suffix
}

var fillerPattern = text.LazyRegexp(`(?:-pad)+(?:-pa|-p|-)?(?:\.\d+)?|[\x{20000}-\x{29C40}]{2,}|[\x{12000}\x{12001}\x{1D163}\x{1D164}]{2,}`)

// Filler returns the ranges of a text that pad its values to their declared sizes, in a variant.
func (p *Pack) Filler(t text.Traced, v Variant) (ranges [][]int) {
	if !p.Grows() || v[valuesToggle] != longestOption {
		return nil
	}
	return slices.DeleteFunc(fillerPattern().FindAllStringIndex(t.Text, -1), func(at []int) bool { return t.SpanAt(at[0]).Param == "" })
}
