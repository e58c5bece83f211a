package passage

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/internal/code"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Clue is what the code does with the values of one name. Values are followed by name
// alone, so a clue may be wrong, which costs a run and nothing more.
type Clue struct {
	// Constants and Numbers are what they are compared with, or look up.
	Constants []string
	Numbers   []int
	// Kinds are those of Shape that TypeScript declares for the name.
	Kinds []string
	// Listed means that it is used as a list, Printed that it may become text, and Sized
	// that its length is compared.
	Listed, Printed, Sized bool
}

// Clues hold a Clue for each name in the code that the builder refers to.
type Clues struct {
	sources *Sources
	byName  map[string]*Clue
	// passed has the arguments of each Param, and named the values of each key.
	passed  map[*code.Node][]*code.Node
	named   map[string][]*code.Node
	visited int
}

// Key is the same for the spellings of a name, as userName, UserName and user_name.
func Key(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// Of returns what is known of a name.
func (c *Clues) Of(name string) *Clue {
	if c.byName[Key(name)] == nil {
		c.byName[Key(name)] = &Clue{}
	}
	return c.byName[Key(name)]
}

// Clues returns the old ones, unless the sources have grown since.
func (s *Sources) Clues(old *Clues) *Clues {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old != nil && old.visited == len(s.visited) {
		return old
	}
	c := &Clues{sources: s, byName: map[string]*Clue{}, passed: map[*code.Node][]*code.Node{}, named: map[string][]*code.Node{}, visited: len(s.visited)}
	for _, n := range s.visited {
		c.notePassing(n)
	}
	for _, n := range s.visited {
		c.noteUse(n)
	}
	for name, types := range s.declarations() {
		for _, declared := range types {
			kind, options := kindOf(declared)
			if clue := c.Of(name); kind != "" {
				clue.Kinds, clue.Constants = appendNew(clue.Kinds, kind), appendNew(clue.Constants, options...)
			}
		}
	}
	return c
}

// mostClues keeps a name that is compared with everything from using up the runs.
const mostClues = 128

func appendNew[T comparable](list []T, more ...T) []T {
	for _, item := range more {
		if len(list) < mostClues && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (c *Clues) notePassing(n *code.Node) {
	switch n.Kind {
	case code.Entry, code.Field:
		c.named[n.Name] = append(c.named[n.Name], n.Kids...)
	case code.Store:
		c.named[n.Kids[0].Name] = append(c.named[n.Kids[0].Name], n.Kids[1])
	case code.Call:
		callee, args := n.Kids[0], n.Kids[1:]
		for _, function := range c.sources.values(callee, 0) {
			if function.Kind == code.Func {
				c.pass(function, args)
			}
		}
		if len(args) > 0 && args[0].Kind == code.Func && callee.Kind == code.Member { // as in list.filter(item => …)
			c.pass(args[0], callee.Kids)
		}
	}
}

func (c *Clues) pass(function *code.Node, args []*code.Node) {
	params := slices.DeleteFunc(slices.Clone(function.Kids), func(kid *code.Node) bool { return kid.Kind != code.Param || kid.Label() == "self" })
	for i := range min(len(params), len(args)) {
		if args[i].Kind != code.Entry {
			c.passed[params[i]] = append(c.passed[params[i]], args[i])
		}
	}
}

var (
	listMethods = strings.Fields("join map filter forEach flatMap some every find reduce toSorted sort")
	// sizes and other built-in members say more about their owner than about themselves.
	builtinMembers = append(strings.Fields("length size value keys values items entries"), listMethods...)
)

func (c *Clues) noteUse(n *code.Node) {
	isName := func(n *code.Node) bool { return n.Kind == code.Name || n.Kind == code.Member }
	if isName(n) && c.sources.ranks[n] >= (trail{use: printed, guess: true}).rank() {
		c.Of(n.Label()).Printed = true
	}
	switch {
	case (n.Kind == code.Each || n.Kind == code.Member && slices.Contains(listMethods, n.Name)) && isName(n.Kids[0]):
		c.Of(n.Kids[0].Label()).Listed = true
	case n.Kind == code.Test && len(n.Kids) > 1:
		if c.compare(n.Kids[:1], n.Kids[1:]); n.Name == "in" {
			c.noteSearched(n.Kids[1])
		}
	case n.Kind == code.Index:
		if _, fixed := n.Kids[1].Constant(); !fixed {
			c.compare(n.Kids[:1], n.Kids[1:])
		}
	case n.Kind == code.Call && len(n.Kids) > 1:
		callee, args := n.Kids[0], n.Kids[1:]
		_, fixed := args[0].Constant()
		if path := callee.Path(); strings.HasPrefix(path, "strings.") || strings.HasPrefix(path, "slices.") {
			c.compare(args[:1], args[1:])
		} else if callee.Kind == code.Member && (compares().MatchString(path) || !fixed && callee.Name == "get" || setOperation().MatchString(callee.Name)) {
			if c.compare(callee.Kids, args[:1]); callee.Name == "includes" || callee.Name == "has" {
				c.noteSearched(callee.Kids[0])
			}
		}
	}
}

// noteSearched takes a plural that is searched for a list, since a string would do as well in a run.
func (c *Clues) noteSearched(n *code.Node) {
	for _, name := range c.origins([]*code.Node{n}).Names {
		c.Of(name).Listed = c.Of(name).Listed || strings.HasSuffix(name, "s")
	}
}

var setOperation = text.LazyRegexp(`^(?:intersection|is(?:sub|super)set|isdisjoint)$`)

func (c *Clues) compare(left, right []*code.Node) {
	sides := [2]Origins{c.origins(left), c.origins(right)}
	for i, side := range sides {
		for _, name := range side.Names {
			clue := c.Of(name)
			clue.Sized = clue.Sized || side.sized
			clue.Constants, clue.Numbers = appendNew(clue.Constants, sides[1-i].Constants...), appendNew(clue.Numbers, sides[1-i].numbers...)
		}
	}
}

// Origins are the names and the constants that some values come from, the nearest first.
type Origins struct {
	Names, Constants []string
	numbers          []int
	sized            bool
}

// Deciding returns the origins of the conditions that lead to a passage.
func (c *Clues) Deciding(p *Passage) Origins {
	c.sources.mu.Lock()
	defer c.sources.mu.Unlock()
	var conditions []*code.Node
	for _, b := range p.Branches {
		if b.Node.Kind == code.If {
			conditions = append(conditions, b.Node.Kids[0])
		}
	}
	return c.origins(conditions)
}

func (c *Clues) origins(start []*code.Node) (o Origins) {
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
	member := func(name string) []*code.Node {
		o.Names = appendNew(o.Names, Key(name))
		return c.named[name]
	}
	o.sized = o.sized || slices.Contains([]string{"length", "size", "len"}, n.Name)
	switch n.Kind {
	case code.Text:
		if constant, ok := n.Constant(); ok && isOption(constant) {
			o.Constants = appendNew(o.Constants, constant)
		}
	case code.Number:
		if number, err := strconv.Atoi(n.Name); err == nil {
			o.numbers = appendNew(o.numbers, number)
		}
	case code.Name:
		if defs, keyed := c.sources.definitions(n), member(n.Label()); defs == nil || defs[0].Kind == code.Param {
			return slices.Concat(defs, keyed)
		}
		return c.sources.definitions(n)
	case code.Param:
		return slices.Concat(n.Kids, c.passed[n])
	case code.Member:
		if slices.Contains(builtinMembers, n.Name) {
			return n.Kids
		}
		defs, _ := c.sources.members(n.Kids[0], n.Name, 0)
		return slices.Concat(defs, member(n.Name))
	case code.Index:
		if key, ok := n.Kids[1].Constant(); ok {
			return member(key)
		}
		return n.Kids[:1]
	case code.Table:
		for _, entry := range n.Kids {
			if entry.Kind == code.Entry && isOption(entry.Name) {
				o.Constants = appendNew(o.Constants, entry.Name)
			}
		}
		return slices.DeleteFunc(slices.Clone(n.Kids), func(kid *code.Node) bool { return kid.Kind == code.Entry })
	case code.Call:
		if callee := n.Kids[0]; callee.Kind == code.Member {
			if key, ok := n.Kids[min(1, len(n.Kids)-1)].Constant(); ok && callee.Name == "get" {
				return slices.Concat(member(key), n.Kids[2:])
			}
			defs, _ := c.sources.members(callee.Kids[0], callee.Name, 0)
			return slices.Concat(callee.Kids, n.Kids[1:], defs)
		}
	}
	return n.Kids
}

// isOption reports whether a constant looks like a name, and not like prose, a path or a URL.
func isOption(s string) bool {
	return s == "*" || len(s) <= 48 && strings.ContainsFunc(s, isLetter) && strings.Count(s, " ") < 2 && strings.IndexAny(s, "/~.\\ ") != 0 &&
		!strings.Contains(s, "//") && !strings.ContainsFunc(s, func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune("<>{}$`|;&", r) })
}
