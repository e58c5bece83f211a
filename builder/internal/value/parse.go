package value

import (
	"encoding/json"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// MaxDepth is the deepest nesting that data or a template may have.
const MaxDepth = 64

// Parse reads a file as JSON or YAML.
func Parse(file *text.File) (Value, error) {
	// YAML is meant to be a superset, but its parser refuses surrogate pairs and
	// some tabs, and reads U+2028 in a string as a line break.
	if json.Valid([]byte(file.Text)) {
		return ParseJSON(file, 0, len(file.Text))
	}
	v, err := ParseYAML(file, len(file.Text))
	if err != nil && strings.HasSuffix(strings.ToLower(file.Name), ".json") {
		return ParseJSON(file, 0, len(file.Text)) // for an error in JSON's terms
	}
	return v, err
}

func tooDeep(at text.Place) error {
	return at.Errorf("over the limit of %d levels of nesting", MaxDepth)
}

// fieldSet builds an object and refuses a repeated key.
type fieldSet struct {
	object Value
	seen   map[string]text.Place
}

func newFieldSet(at text.Place) fieldSet {
	return fieldSet{object: Value{Kind: Object, At: at}, seen: map[string]text.Place{}}
}

func (s *fieldSet) add(field Field) error {
	if first, repeated := s.seen[field.Key]; repeated {
		return field.KeyAt.Errorf("repeated key %q; it is already set on line %d", field.Key, first.Line())
	}
	s.seen[field.Key] = field.KeyAt
	s.object.Fields = append(s.object.Fields, field)
	return nil
}
