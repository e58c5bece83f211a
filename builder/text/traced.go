package text

import (
	"slices"
	"sort"
	"strings"
	"unicode"
)

// A Span says where the bytes Start to End of a Traced text came from. An empty
// span marks the spot where a param chose between two branches.
type Span struct {
	Start, End int
	// From is where the text was written, if it was written in a file.
	From Place
	// Copied means the bytes stand unchanged at From, so offsets carry over.
	Copied bool
	// Param names the param that supplied the text, if one did.
	Param string
	// PrintedAt is the template action that printed the text, if one did.
	PrintedAt Place
}

// Traced is text that knows where each part came from. Spans are in order.
type Traced struct {
	Text  string
	Spans []Span
}

// Excerpt returns a byte range of the file, traced to it.
func (f *File) Excerpt(start, end int) Traced {
	return Traced{f.Text[start:end], []Span{{End: end - start, From: f.At(start), Copied: true}}}
}

// SpanAt returns the span that holds a byte offset, with From moved to that
// very byte if the span is a copy. Past the end, it returns the last span.
func (t Traced) SpanAt(offset int) Span {
	if len(t.Spans) == 0 {
		return Span{}
	}
	i := sort.Search(len(t.Spans), func(i int) bool { return t.Spans[i].End > offset })
	span := t.Spans[min(i, len(t.Spans)-1)]
	if span.Copied {
		span.From.Offset += max(0, min(offset, span.End)-span.Start)
	}
	return span
}

// Slice returns a byte range of the text, still traced.
func (t Traced) Slice(start, end int) Traced {
	spans := t.Spans[sort.Search(len(t.Spans), func(i int) bool { return t.Spans[i].End > start }):]
	part := Traced{t.Text[start:end], append([]Span(nil), spans[:sort.Search(len(spans), func(i int) bool { return spans[i].Start >= end })]...)}
	for i := range part.Spans {
		span := &part.Spans[i]
		if span.Copied {
			span.From.Offset += max(0, start-span.Start)
		}
		span.Start, span.End = max(span.Start, start)-start, min(span.End, end)-start
	}
	return part
}

// TrimSpace removes white space from both ends.
func (t Traced) TrimSpace() Traced {
	end := len(strings.TrimRightFunc(t.Text, unicode.IsSpace))
	start := end - len(strings.TrimLeftFunc(t.Text[:end], unicode.IsSpace))
	trimmed := Traced{Text: t.Text[start:end], Spans: make([]Span, 0, len(t.Spans))}
	for _, span := range t.Spans {
		from, to := min(max(span.Start, start), end), min(max(span.End, start), end)
		if from == to && span.Start != span.End {
			continue
		}
		if span.Copied {
			span.From.Offset += from - span.Start
		}
		span.Start, span.End = from-start, to-start
		trimmed.Spans = append(trimmed.Spans, span)
	}
	return trimmed
}

// A Writer joins traced texts. The zero Writer is ready to use.
type Writer struct {
	text  strings.Builder
	spans []Span
}

// Grow makes room for some bytes and some spans.
func (w *Writer) Grow(bytes, spans int) {
	w.text.Grow(bytes)
	w.spans = slices.Grow(w.spans, spans)
}

// Add appends a traced text.
func (w *Writer) Add(t Traced) {
	for _, span := range t.Spans {
		span.Start += w.text.Len()
		span.End += w.text.Len()
		w.spans = append(w.spans, span)
	}
	w.text.WriteString(t.Text)
}

// AddFrom appends text that stands for, but is no copy of, what is at a place.
func (w *Writer) AddFrom(s string, from Place) {
	w.Add(Traced{s, []Span{{End: len(s), From: from}}})
}

// Len is the number of bytes written.
func (w *Writer) Len() int { return w.text.Len() }

// Traced returns everything written.
func (w *Writer) Traced() Traced { return Traced{w.text.String(), w.spans} }
