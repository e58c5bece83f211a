package find

import (
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Origins are the names and the constants that some values come from, the nearest first.
type Origins struct {
	// Names are each a Key. Fields are those of them that are keys of a map, as they are written.
	Names, Fields, Constants []string
	// TestsEmpty means that something is compared with "".
	TestsEmpty bool
	numbers    []float64
	sized      bool
	// deciding widens the search: to the conditions under which a variable is set, and to a field's owners.
	deciding bool
	// entered are the functions that a call has led into. Its arguments are taken already, and other calls' do not count.
	entered []*code.Node
}

// TestsType reports whether the code may ask for a value's type, by isinstance, Array.isArray or typeof.
func (o Origins) TestsType() bool {
	asks := slices.Contains(o.Names, "isinstance") || slices.Contains(o.Names, "array")
	return asks || slices.Contains(o.Constants, "string")
}

// Deciding returns the origins of the conditions that lead to a passage.
func (c *Clues) Deciding(p *Passage) Origins {
	c.sources.mu.Lock()
	defer c.sources.mu.Unlock()
	var conditions []*code.Node
	for _, b := range p.Branches {
		if b.Node.Kind == code.If {
			conditions = append(conditions, b.Node.Kids[0])
		} else {
			conditions = slices.Concat(conditions, c.lookups[b.Node.Parent], predicatesOf(b.Node))
		}
	}
	return c.gather(Origins{deciding: true}, conditions)
}

// predicatesOf returns the functions in and beside an entry, which may say when it applies,
// as in {when: p => p.vip, text: "…"}.
func predicatesOf(entry *code.Node) (functions []*code.Node) {
	entry.Parent.Walk(func(n *code.Node) {
		if isFunction(n) && (n.Parent.Parent == entry.Parent || n.Within(code.Entry) == entry) {
			functions = append(functions, n)
		}
	})
	return functions
}

func (c *Clues) origins(start []*code.Node) Origins { return c.gather(Origins{}, start) }

func (c *Clues) gather(o Origins, start []*code.Node) Origins {
	const farthest = 400
	queue, seen := slices.Clone(start), map[*code.Node]bool{}
	for ; len(queue) > 0 && len(seen) < farthest; queue = queue[1:] {
		if n := queue[0]; !seen[n] {
			seen[n] = true
			queue = append(queue, c.step(n, &o)...)
		}
	}
	return o
}

// step notes what a node is, and returns those that its value comes from.
func (c *Clues) step(n *code.Node, o *Origins) []*code.Node {
	o.sized = o.sized || slices.Contains([]string{"length", "size", "len"}, n.Name)
	switch n.Kind {
	case code.Text:
		return c.stepText(n, o)
	case code.Pattern:
		o.Constants = appendNew(o.Constants, examplesOf(n.Name)...)
	case code.Number:
		if number, err := strconv.ParseFloat(strings.TrimSuffix(n.Name, "n"), 64); err == nil {
			o.numbers = appendNew(o.numbers, number)
		}
	case code.Name:
		return c.stepName(n, o)
	case code.If:
		if !o.deciding {
			return n.Kids[1:] // a condition picks the value, and is not it
		}
	case code.Func:
		o.entered = append(o.entered, n)
	case code.Param:
		if !slices.Contains(o.entered, n.Parent) {
			return slices.Concat(n.Kids, c.passed[n])
		}
	case code.Define:
		pattern := n.Parent.Parent // as in ([name, on]) => …
		if pattern != nil && pattern.Kind == code.Param && n.Kids[0].Kind != code.Member {
			return slices.Concat(n.Kids, c.passed[pattern])
		}
	case code.Member:
		if slices.Contains(builtinMembers, n.Name) {
			if n.Name == "size" || n.Name == "items" || n.Name == "value" { // a field may have these names too
				return slices.Concat(n.Kids, c.field(n.Name, o))
			}
			return n.Kids
		}
		c.noteOwners(n.Kids[0], o, 0)
		defs, _ := c.sources.members(n.Kids[0], n.Name, 0)
		return slices.Concat(defs, c.field(n.Name, o))
	case code.Index:
		if key, ok := n.Kids[1].Constant(); ok {
			return c.field(key, o)
		}
		return append(c.passedFields(n.Kids[1], o), n.Kids[0])
	case code.Table:
		for _, entry := range n.Kids {
			if entry.Kind == code.Entry && isOption(entry.Name) {
				o.Constants = appendNew(o.Constants, entry.Name)
			}
		}
		return slices.DeleteFunc(slices.Clone(n.Kids), func(kid *code.Node) bool { return kid.Kind == code.Entry })
	case code.Call:
		return c.stepCall(n, o)
	}
	return n.Kids
}

// field returns the values that the code gives to a key, and when deciding the conditions under which it does.
func (c *Clues) field(name string, o *Origins) []*code.Node {
	o.Names, o.Fields = appendNew(o.Names, Key(name)), appendNew(o.Fields, name)
	if o.deciding {
		return slices.Concat(c.named[name], c.guards[name])
	}
	return c.named[name]
}

// noteOwners adds the fields that lead to a value, as a and b lead to p.a.b[0].c.
func (c *Clues) noteOwners(n *code.Node, o *Origins, depth int) {
	if !o.deciding || depth == deepest {
		return
	}
	var from []*code.Node
	switch n.Kind {
	case code.Name:
		from = c.sources.definitions(n)
	case code.Param:
		from = c.passed[n]
	case code.Member, code.Index, code.Call, code.Each, code.Define, code.Group:
		from = n.Kids
	}
	if len(from) > 0 {
		c.noteOwners(from[0], o, depth+1)
	}
	if name := nameRead(n); name != "" && n.Kind != code.Name && !slices.Contains(builtinMembers, name) {
		o.Fields = appendNew(o.Fields, name)
	}
}

// passedFields is field for each key that is passed to a helper such as get(name).
func (c *Clues) passedFields(key *code.Node, o *Origins) (values []*code.Node) {
	for _, param := range c.sources.values(key, 0) {
		for _, arg := range c.passed[param] {
			if name, ok := c.sources.values(arg, 0)[0].Constant(); ok {
				values = append(values, c.field(name, o)...)
			}
		}
	}
	return values
}

var extension = text.LazyRegexp(`^\.[a-z]{1,6}$`)

// stepText leads from the name of a data file to its content.
func (c *Clues) stepText(n *code.Node, o *Origins) []*code.Node {
	if files := c.sources.filesOf[n]; len(files) == 1 && paths.IsData(files[0]) && c.sources.modules[files[0]] != nil {
		return []*code.Node{c.sources.modules[files[0]].Body}
	}
	if constant, ok := n.Constant(); ok && isOption(constant) && c.sources.isPublic(n) {
		o.Constants = appendNew(o.Constants, constant)
	} else if extension().MatchString(constant) {
		o.Constants = appendNew(o.Constants, "file"+constant)
	} else if ok && constant == "" && n.Parent.Kind == code.Test {
		o.TestsEmpty = true
	}
	return n.Kids
}

func (c *Clues) stepName(n *code.Node, o *Origins) []*code.Node {
	defs := c.sources.definitions(n)
	o.Names = appendNew(o.Names, Key(n.Label()))
	switch {
	case defs == nil && (paths.IsProse(n.Module.Path) || n.Within(code.Text) != nil): // a template's variable
		return c.field(n.Label(), o)
	case defs == nil || defs[0].Kind == code.Param:
		return slices.Concat(defs, c.named[n.Label()])
	case o.deciding:
		return slices.Concat(defs, c.guards[n.Name])
	}
	return defs
}

func (c *Clues) stepCall(n *code.Node, o *Origins) []*code.Node {
	callee := n.Kids[0]
	if patterns := c.patterns(n); patterns != nil {
		return slices.Concat(patterns, n.Kids[2:])
	}
	if callee.Kind != code.Member {
		return n.Kids
	}
	if key, ok := n.Kids[min(1, len(n.Kids)-1)].Constant(); ok && (callee.Name == "get" || callee.Name == "pop") {
		return slices.Concat(c.field(key, o), n.Kids[2:])
	}
	o.Names = appendNew(o.Names, Key(callee.Name))
	defs, _ := c.sources.members(callee.Kids[0], callee.Name, 0)
	if callee.Name == "get" && len(n.Kids) > 1 {
		defs = append(defs, c.passedFields(n.Kids[1], o)...)
	}
	return slices.Concat(callee.Kids, n.Kids[1:], defs)
}

// isPublic reports whether a constant may go into a pack: it is written in a source file, and is no secret.
func (s *Sources) isPublic(n *code.Node) bool {
	if _, known := s.public[n]; !known {
		constant := n.Parts[0]
		isWritten := constant.SpanAt(0).From.File != nil
		s.public[n] = isWritten && secrets.Mask(constant.Text, secrets.Around(constant)...) == constant.Text
	}
	return s.public[n]
}
