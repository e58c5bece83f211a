package request

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Both match a plainKey.
var (
	sentKey = text.LazyRegexp(`request|^req$|body|payload|params|kwargs|postdata|input`)
	// unsentKey is for what is no part of a request, and for the parts of one, which may quote another.
	unsentKey = text.LazyRegexp(`response|header|cookie|^(resp?|result|outputs?|choices)$|` +
		`^(messages|contents|system|instructions|tools|functions|properties|examples)$`)
)

// A logReader finds the bodies that a log's records hold, whatever the log calls them.
type logReader struct {
	// requests are those of the record at hand.
	requests []*Request
	// bodies also counts those that have neither system text nor tools.
	bodies int
	// quotes are the offsets of the escaped quotes around the strings of a body that is itself a string.
	quotes []int
}

// record reads the bodies that a record holds, or else the record as a body.
func (l *logReader) record(file *text.File, start, end int) ([]*Request, error) {
	record, err := parse(file, start, end)
	if err != nil {
		return nil, err
	}
	r, err := read(record)
	if r == nil || !hasConversation(record) {
		before := l.bodies
		l.requests = nil
		if err := l.searchInside(record, false); err != nil || l.bodies > before {
			return l.requests, err
		}
	}
	if r == nil {
		return nil, err
	}
	if at := HalfPair(file.Text[start:end]); at >= 0 {
		r.HalfPair = file.At(start + at)
	}
	return []*Request{r}, err
}

// search looks for bodies in a value. Sent means that a key above it speaks of a request.
func (l *logReader) search(v value.Value, sent bool) error {
	if v.Kind == value.String && sent {
		return l.searchString(v)
	}
	if v.Get("role").Scalar() && !hasConversation(v) || v.Get("object").Text == "response" {
		return nil
	}
	if isBody(v, sent) {
		r, err := read(v)
		if l.bodies++; r != nil {
			r.HalfPair = halfPairIn(v)
			l.requests = append(l.requests, r)
		}
		if r != nil || sent {
			return err
		}
	}
	return l.searchInside(v, sent)
}

func (l *logReader) searchInside(v value.Value, sent bool) error {
	for _, item := range v.Items {
		if err := l.search(item, sent); err != nil {
			return err
		}
	}
	for _, field := range v.Fields {
		key := plainKey(field.Key)
		if unsentKey().MatchString(key) {
			continue
		}
		if err := l.search(field.Value, sent || sentKey().MatchString(key)); err != nil {
			return err
		}
	}
	return nil
}

func hasConversation(v value.Value) bool {
	return v.Get("messages").Kind == value.List || v.Get("contents").Kind != value.Null ||
		v.Get("input").Kind == value.List || v.Get("input").Kind == value.String
}

// isBody wants two signs of three, since a prompt that is written as JSON may have any one.
func isBody(v value.Value, sent bool) bool {
	hasModel := v.Get("model").Scalar() || v.Get("modelId").Scalar()
	if hasConversation(v) {
		return sent || hasModel
	}
	return sent && hasModel && (systemParts(v) != nil || listedTools(v) != nil)
}

var promptKey = text.LazyRegexp(`"(?:messages|contents|instructions|system(?:_?[iI]nstruction)?)"\s*:`)

// searchString reads a string that holds JSON, as it is or in base64.
func (l *logReader) searchString(s value.Value) error {
	source := s.Traced
	if decoded, err := base64.StdEncoding.DecodeString(s.Text); err == nil && utf8.Valid(decoded) {
		source = text.Traced{Text: string(decoded), Spans: []text.Span{{End: len(decoded), From: s.At}}}
	}
	if !strings.HasPrefix(strings.TrimSpace(source.Text), "{") {
		return nil
	}
	if !json.Valid([]byte(source.Text)) {
		if promptKey().MatchString(source.Text) {
			return s.At.Errorf("this request's body is not valid JSON; has the log cut it short?")
		}
		return nil
	}
	inner := &text.File{Text: strings.ReplaceAll(source.Text, "\r", " ")} // in valid JSON, a CR is white space
	v, err := parse(inner, 0, len(inner.Text))
	if fault, ok := errors.AsType[*text.Error](err); ok {
		return source.SpanAt(fault.At.Offset).From.Errorf("%s", fault.Cause)
	}
	for _, m := range jsonString().FindAllStringIndex(inner.Text, -1) {
		l.quotes = append(l.quotes, source.SpanAt(m[0]).From.Offset, source.SpanAt(m[1]-1).From.Offset)
	}
	first := len(l.requests)
	err = l.search(placedIn(source, v), true)
	if at := HalfPair(inner.Text); at >= 0 {
		for _, r := range l.requests[first:] {
			r.HalfPair = source.SpanAt(at).From
		}
	}
	return err
}

var jsonString = text.LazyRegexp(`"(?:[^"\\]|\\.)*"`)

// fence turns the backslash of each such quote into a quote. A report quotes a private file up to
// the nearest quotes, which would otherwise be those around a whole body, conversation and all.
func fence(hidden *text.File, quotes []int) {
	if quotes == nil {
		return
	}
	fenced := []byte(hidden.Text)
	for _, offset := range quotes {
		fenced[offset] = '"'
	}
	hidden.Text = string(fenced)
}

// placedIn moves each place of a value, which was parsed from a string, to where that string is written.
func placedIn(source text.Traced, v value.Value) value.Value {
	v.At = source.SpanAt(v.At.Offset).From
	var w text.Writer
	for _, span := range v.Spans {
		if from := span.From.Offset; span.Copied && span.End > span.Start {
			w.Add(source.Slice(from, from+span.End-span.Start))
		} else {
			w.AddFrom(v.Text[span.Start:span.End], source.SpanAt(from).From)
		}
	}
	v.Spans = w.Traced().Spans
	for i, item := range v.Items {
		v.Items[i] = placedIn(source, item)
	}
	for i, field := range v.Fields {
		v.Fields[i].KeyAt = source.SpanAt(field.KeyAt.Offset).From
		v.Fields[i].Value = placedIn(source, field.Value)
	}
	return v
}

// halfPairIn looks only in a body, since the rest of its record was never sent.
func halfPairIn(body value.Value) text.Place {
	start := body.At
	var written json.RawMessage
	if json.NewDecoder(strings.NewReader(start.File.Text[start.Offset:])).Decode(&written) == nil {
		if at := HalfPair(string(written)); at >= 0 && written[0] == '{' {
			return start.File.At(start.Offset + at)
		}
	}
	return text.Place{}
}
