package value

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/remoteclaw/promptscope/builder/text"
)

// maxAliased bounds what aliases may repeat, in values; text.MaxSize does so in
// bytes.
const maxAliased = 100_000

// ParseYAML reads the one YAML document in the first end bytes of a file.
func ParseYAML(file *text.File, end int) (Value, error) {
	decoder := yaml.NewDecoder(strings.NewReader(file.Text[:end]))
	r := yamlReader{file: file}
	result := Value{At: file.At(0)}
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return result, nil
		} else if err != nil {
			return Value{}, explainYAML(file, end, err)
		}
		v, err := r.value(document.Content[0], 1)
		switch {
		case err != nil:
			return Value{}, err
		case v.Kind != Null && result.Kind != Null:
			return Value{}, v.At.Errorf("a second YAML document; the file must hold one")
		case v.Kind != Null:
			result = v
		}
	}
}

type yamlReader struct {
	file *text.File
	// The last node's place, so that one long line is walked once.
	line, column, offset int

	alias                       *yaml.Node
	aliasedValues, aliasedBytes int
	inFlow                      bool
}

func (r *yamlReader) place(n *yaml.Node) text.Place {
	if n.Line != r.line {
		r.line, r.column, r.offset = n.Line, 1, r.file.AtLine(n.Line).Offset
	}
	for ; r.column < n.Column; r.column++ {
		_, size := utf8.DecodeRuneInString(r.file.Text[r.offset:])
		r.offset += size
	}
	for ; r.column > n.Column; r.column-- {
		_, size := utf8.DecodeLastRuneInString(r.file.Text[:r.offset])
		r.offset -= size
	}
	return r.file.At(r.offset)
}

func (r *yamlReader) value(n *yaml.Node, depth int) (Value, error) {
	if n.Kind == yaml.AliasNode {
		if r.alias == nil {
			r.alias = n
			defer func() { r.alias = nil }()
		}
		n = n.Alias
	}
	if r.alias != nil {
		r.aliasedValues++
		r.aliasedBytes += len(n.Value)
		if r.aliasedValues > maxAliased || r.aliasedBytes > text.MaxSize {
			return Value{}, r.place(r.alias).Errorf("YAML aliases expand over the limit of %s values or 16 MiB", text.Number(maxAliased))
		}
	}
	at := r.place(n)
	if n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str" {
		return Value{}, at.Errorf("%s is a YAML tag; put the value in quotes", n.Tag)
	}
	if n.Kind == yaml.ScalarNode {
		return r.scalar(n, at)
	}
	if depth > MaxDepth {
		return Value{}, tooDeep(at)
	}
	defer func(outer bool) { r.inFlow = outer }(r.inFlow)
	r.inFlow = n.Style&yaml.FlowStyle != 0
	if n.Kind == yaml.MappingNode {
		return r.object(n, at, depth)
	}
	list := Value{Kind: List, At: at, Items: make([]Value, len(n.Content))}
	for i, item := range n.Content {
		var err error
		if list.Items[i], err = r.value(item, depth+1); err != nil {
			return Value{}, err
		}
	}
	return list, nil
}

func (r *yamlReader) scalar(n *yaml.Node, at text.Place) (Value, error) {
	if n.Style == 0 && r.inFlow && (isComment(n.Value) || strings.Contains(n.Value, " // ") || strings.Contains(n.Value, " /* ")) {
		return Value{}, at.Errorf("%s; remove it, or put the value in quotes", noComments)
	}
	switch n.ShortTag() {
	case "!!null":
		return Value{At: at}, nil
	case "!!bool":
		return scalar(Bool, n.Value, at), nil
	case "!!int", "!!float":
		return scalar(Number, n.Value, at), nil
	}
	if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		return written(n.Value, at, r.file.AtLine(n.Line+1).Offset), nil
	}
	if n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		return written(n.Value, at, at.Offset+1), nil
	}
	return written(n.Value, at, at.Offset), nil
}

func (r *yamlReader) object(n *yaml.Node, at text.Place, depth int) (Value, error) {
	fields := newFieldSet(at)
	var merged []Value
	for i := 0; i < len(n.Content); i += 2 {
		keyNode := n.Content[i]
		key, err := r.value(keyNode, depth+1)
		if err != nil {
			return Value{}, err
		}
		if keyNode.Kind != yaml.ScalarNode {
			return Value{}, key.At.Errorf("a key must be plain text; put a value that starts with { or [ in quotes")
		}
		v, err := r.value(n.Content[i+1], depth+1)
		if err != nil {
			return Value{}, err
		}
		if keyNode.ShortTag() == "!!merge" {
			merged = append(append(merged, v), v.Items...)
		} else if err := fields.add(Field{Key: keyNode.Value, KeyAt: key.At, Value: v}); err != nil {
			return Value{}, err
		}
	}
	for _, source := range merged {
		for _, field := range source.Fields {
			_ = fields.add(field) // a key that is already there wins
		}
	}
	return fields.object, nil
}
