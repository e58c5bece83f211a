package value

import (
	"encoding/json"
	"errors"
	"math"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// ParseJSON reads one JSON value from a byte range of a file.
func ParseJSON(file *text.File, start, end int) (Value, error) {
	return ParseJSONUpTo(file, start, end, math.MaxInt)
}

// ParseJSONUpTo reads at most so many values.
func ParseJSONUpTo(file *text.File, start, end, most int) (Value, error) {
	source := file.Text[start:end]
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(source), new(json.RawMessage))); ok {
		at := file.At(start + max(0, int(syntax.Offset)-1))
		if strings.Contains(syntax.Error(), "max depth") {
			return Value{}, tooDeep(at)
		}
		return Value{}, at.Errorf("invalid JSON: %s%s", syntax, jsonAdvice(file.Text[at.Offset:]))
	}
	r := jsonReader{file: file, start: start, most: most, decoder: json.NewDecoder(strings.NewReader(source))}
	r.decoder.UseNumber()
	return r.value(1)
}

func jsonAdvice(rest string) string {
	switch {
	case isComment(rest):
		return "; " + noComments
	case strings.HasPrefix(rest, "```"):
		return "; " + removeFence
	case strings.HasPrefix(rest, "“"), strings.HasPrefix(rest, "”"), strings.HasPrefix(rest, "'"):
		return `; strings need straight double quotes (")`
	}
	return ""
}

const (
	noComments  = "JSON has no comments"
	removeFence = "remove the Markdown code fence around the data"
)

func isComment(s string) bool { return strings.HasPrefix(s, "//") || strings.HasPrefix(s, "/*") }

type jsonReader struct {
	file         *text.File
	start        int
	decoder      *json.Decoder
	values, most int
}

func (r *jsonReader) token() (json.Token, text.Place, error) {
	rest := r.file.Text[r.start+int(r.decoder.InputOffset()):]
	at := r.file.At(len(r.file.Text) - len(strings.TrimLeft(rest, " \t\n,:")))
	token, err := r.decoder.Token()
	if err != nil {
		return nil, at, at.Errorf("invalid JSON: %s", err)
	}
	return token, at, nil
}

func (r *jsonReader) value(depth int) (Value, error) {
	token, at, err := r.token()
	if err != nil {
		return Value{}, err
	}
	r.values++
	if r.values > r.most {
		return Value{}, at.Errorf("over the limit of %s values", text.Number(r.most))
	}
	switch token := token.(type) {
	case string:
		return written(token, at, at.Offset+len(`"`)), nil
	case json.Number:
		return scalar(Number, token.String(), at), nil
	case bool:
		return NewBool(token, at), nil
	case json.Delim:
		if depth > MaxDepth {
			return Value{}, tooDeep(at)
		}
		if token == '[' {
			return r.list(at, depth)
		}
		return r.object(at, depth)
	}
	return Value{At: at}, nil
}

func (r *jsonReader) list(at text.Place, depth int) (Value, error) {
	list := Value{Kind: List, At: at}
	for r.decoder.More() {
		item, err := r.value(depth + 1)
		if err != nil {
			return Value{}, err
		}
		list.Items = append(list.Items, item)
	}
	_, _, err := r.token()
	return list, err
}

func (r *jsonReader) object(at text.Place, depth int) (Value, error) {
	fields := newFieldSet(at)
	for r.decoder.More() {
		key, err := r.value(depth + 1)
		if err != nil {
			return Value{}, err
		}
		v, err := r.value(depth + 1)
		if err != nil {
			return Value{}, err
		}
		if err := fields.add(Field{Key: key.Text, KeyAt: key.At, Value: v}); err != nil {
			return Value{}, err
		}
	}
	_, _, err := r.token()
	return fields.object, err
}
