package code

import (
	"errors"
	"path"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// ReadData reads YAML, JSON or TOML whose strings may be templates.
func ReadData(file *text.File) (*Node, error) {
	if strings.EqualFold(path.Ext(file.Name), ".toml") {
		return readTOML(file)
	}
	v, err := value.Parse(file)
	return dataNode(v), err
}

func dataNode(v value.Value) *Node {
	n := group()
	if v.Kind == value.String {
		return ReadTemplate(v.Traced)
	}
	for _, item := range v.Items {
		n.Kids = append(n.Kids, dataNode(item))
	}
	for _, field := range v.Fields {
		n.Kind, n.Kids = Table, append(n.Kids, node(Entry, field.Key, dataNode(field.Value)))
	}
	return n
}

// A tomlReader uses the parser and not the decoder, which does not tell where a string is written.
type tomlReader struct {
	file   *text.File
	tables map[tomlKey]*Node
}

type tomlKey struct {
	owner *Node
	name  string
}

func readTOML(file *text.File) (*Node, error) {
	r, top := tomlReader{file, map[tomlKey]*Node{}}, node(Table, "")
	var parser unstable.Parser
	parser.Reset([]byte(file.Text))
	for table := top; parser.NextExpression(); {
		if line := parser.Expression(); line.Kind == unstable.KeyValue {
			r.addEntry(table, line)
		} else {
			table = top
			for keys := line.Key(); keys.Next(); {
				table = r.tableIn(table, keys.Node())
			}
		}
	}
	if fault, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		return top, errors.New(fault.Message)
	}
	return top, parser.Error()
}

// tableIn takes all the items of a list of tables for one table.
func (r tomlReader) tableIn(owner *Node, key *unstable.Node) *Node {
	k := tomlKey{owner, string(key.Data)}
	if r.tables[k] == nil {
		r.tables[k] = node(Table, "")
		owner.Kids = append(owner.Kids, node(Entry, k.name, r.tables[k]))
	}
	return r.tables[k]
}

func (r tomlReader) addEntry(table *Node, pair *unstable.Node) {
	for keys := pair.Key(); keys.Next(); {
		if keys.IsLast() {
			table.Kids = append(table.Kids, node(Entry, string(keys.Node().Data), r.value(pair.Value())))
		} else {
			table = r.tableIn(table, keys.Node())
		}
	}
}

func (r tomlReader) value(v *unstable.Node) *Node {
	if v.Kind == unstable.String {
		traced, _ := align(string(v.Data), r.file.At(int(v.Raw.Offset)))
		return ReadTemplate(traced)
	}
	n := group()
	for kids := v.Children(); kids.Next(); {
		if v.Kind == unstable.InlineTable {
			n.Kind = Table
			r.addEntry(n, kids.Node())
		} else {
			n.Kids = append(n.Kids, r.value(kids.Node()))
		}
	}
	return n
}
