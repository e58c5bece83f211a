package template

import (
	"strconv"
	"text/template/parse"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

func placeOf(file *text.File, n parse.Node) text.Place { return file.At(int(n.Position())) }

func excerpt(file *text.File, n *parse.TextNode) text.Traced {
	return file.Excerpt(int(n.Pos), int(n.Pos)+len(n.Text))
}

func literalOf(file *text.File, node parse.Node) value.Value {
	at := placeOf(file, node)
	switch n := node.(type) {
	case *parse.StringNode:
		return value.NewString(validUTF8(n.Text), at)
	case *parse.BoolNode:
		return value.NewBool(n.True, at)
	case *parse.NumberNode:
		digits := strconv.FormatFloat(n.Float64, 'g', -1, 64)
		if n.IsInt {
			digits = strconv.FormatInt(n.Int64, 10)
		}
		number := value.NewString(digits, at)
		number.Kind = value.Number
		return number
	}
	return value.Value{}
}

// validUTF8 mends what an escape such as "\xff" can put in a string literal.
func validUTF8(s string) string { return string([]rune(s)) }
