package find

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Clue is what the code does with the values of one name. Values are followed by name
// alone, so a clue may be wrong, which costs a run and nothing more.
type Clue struct {
	// Constants and Numbers are what they are compared with, or look up.
	Constants []string
	Numbers   []float64
	// Kinds are those of Shape that TypeScript declares for the name.
	Kinds []string
	// Listed means that it is used as a list, Printed that it may become text, and Sized
	// that its length is read. Parsed means that it is text which holds JSON, and Paired
	// that it is compared with another value that is no constant.
	Listed, Printed, Sized, Parsed, Paired bool
	// asMethod and asField say whether a member of the name is called, and whether one is read otherwise.
	asMethod, asField bool
}

// IsMethod reports whether the code does nothing with a member of the name but call it.
func (c *Clue) IsMethod() bool { return c.asMethod && !c.asField }

// Method ends a key of the params that the builder gets as a method, which returns the key's value.
const Method = "()"

// Clues hold a Clue for each name in the code that the builder refers to.
type Clues struct {
	sources *Sources
	byName  map[string]*Clue
	// passed has the arguments of each Param, and named the values of each key.
	passed map[*code.Node][]*code.Node
	named  map[string][]*code.Node
	// guards has the conditions under which each variable is set or added to.
	guards map[string][]*code.Node
	// lookups has the keys by which each table is read.
	lookups map[*code.Node][]*code.Node
	visited int
}

// Key is the same for the spellings of a name, as userName, UserName and user_name.
func Key(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimSuffix(name, Method), "_", ""))
}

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
	c := &Clues{
		sources: s, byName: map[string]*Clue{}, passed: map[*code.Node][]*code.Node{}, named: map[string][]*code.Node{},
		guards: map[string][]*code.Node{}, lookups: map[*code.Node][]*code.Node{}, visited: len(s.visited),
	}
	for _, n := range s.visited {
		c.notePassing(n)
	}
	for _, n := range s.visited {
		c.noteRead(n)
		c.noteUse(n)
	}
	for name, types := range s.declarations() {
		for _, declared := range types {
			kind, options := kindOf(declared)
			// The table TONE says nothing of the param tone.
			if clue := c.Of(name); kind != "" && name != strings.ToUpper(name) {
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

// those returns the items that are wanted, and leaves the list as it is.
func those[T any](list []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !wanted(item) })
}

func (c *Clues) notePassing(n *code.Node) {
	switch n.Kind {
	case code.Entry, code.Field:
		c.named[n.Name] = append(c.named[n.Name], n.Kids...)
	case code.Store:
		c.named[n.Kids[0].Name] = append(c.named[n.Kids[0].Name], n.Kids[1])
		c.noteGuard(n.Kids[0].Name, n)
	case code.Define:
		if c.noteGuard(n.Name, n); n.Parent.Kind == code.Class && !isFunction(n.Kids[0]) {
			c.named[n.Name] = append(c.named[n.Name], n.Kids...)
		}
	case code.Call:
		callee, args := n.Kids[0], n.Kids[1:]
		if n.Adds() {
			c.noteGuard(callee.Kids[0].Name, n)
		}
		for _, function := range c.sources.called(callee) {
			c.pass(function, args)
		}
		if len(args) > 0 && args[0].Kind == code.Func && callee.Kind == code.Member { // as in list.filter(item => …)
			c.pass(args[0], callee.Kids)
		}
	}
}

func (c *Clues) noteGuard(variable string, n *code.Node) {
	if n.Branch != nil && n.Branch.Node.Kind == code.If && !n.Branch.Otherwise {
		c.guards[variable] = appendNew(c.guards[variable], n.Branch.Node.Kids[0])
	}
}

func (c *Clues) pass(function *code.Node, args []*code.Node) {
	for i, arg := range args {
		if param := paramFor(function, args, i); param != nil {
			c.passed[param] = append(c.passed[param], arg)
		}
	}
}

var (
	listMethods = strings.Fields("join map filter forEach flatMap some every find reduce toSorted sort")
	// sizes and other built-in members say more about their owner than about themselves.
	builtinMembers = append(
		strings.Fields("length size value keys values items entries lower startswith endswith"), listMethods...)
)

// nameRead returns the variable, the member or the constant key that a node reads, or "".
func nameRead(n *code.Node) (name string) {
	switch {
	case n.Kind == code.Name, n.Kind == code.Member:
		return n.Label()
	case n.Kind == code.Index, n.Kind == code.Call && len(n.Kids) > 1 && n.Kids[0].Name == "get":
		name, _ = n.Kids[1].Constant()
	}
	return name
}

// lastName returns the variable, member or method that a value is taken from, or "".
func lastName(n *code.Node) string {
	if n.Kind == code.Call && n.Kids[0].Kind == code.Member && !slices.Contains(builtinMembers, n.Kids[0].Name) {
		return n.Kids[0].Name
	}
	if n.Kind == code.Name || n.Kind == code.Member {
		return n.Label()
	}
	return ""
}

// memberUsed returns the member that a node reads, or that a variable was taken from, or "".
func (c *Clues) memberUsed(n *code.Node) string {
	if n.Kind == code.Member && n.Parent.Kind != code.Define {
		return n.Name
	}
	defs := c.sources.definitions(n)
	if n.Kind == code.Name && len(defs) == 1 && defs[0].Kind == code.Define && defs[0].Kids[0].Kind == code.Member {
		return defs[0].Kids[0].Name
	}
	return ""
}

func (c *Clues) noteRead(n *code.Node) {
	if member := c.memberUsed(n); member != "" {
		clue, isCalled := c.Of(member), n.IsCallee()
		clue.asMethod, clue.asField = clue.asMethod || isCalled, clue.asField || !isCalled
	}
	if name := nameRead(n); name != "" && c.sources.isPrinted(n) {
		c.Of(name).Printed = true
	}
}

func (c *Clues) noteUse(n *code.Node) {
	switch {
	case n.Kind == code.Each, n.Kind == code.Member && slices.Contains(listMethods, n.Name):
		c.Of(lastName(n.Kids[0])).Listed = true
	case n.Kind == code.Member && n.Name == "length":
		c.Of(lastName(n.Kids[0])).Sized = true
	case n.Kind == code.Test && len(n.Kids) > 1:
		if c.compare(n.Kids[:1], n.Kids[1:]); n.Name == "in" {
			c.noteSearched(n.Kids[1])
		} else if strings.HasSuffix(n.Name, "=") {
			c.notePair(n.Kids[0], n.Kids[1])
		}
	case n.Kind == code.Index:
		if _, fixed := n.Kids[1].Constant(); !fixed {
			c.compare(n.Kids[:1], n.Kids[1:])
			c.noteLookup(n.Kids[0], n.Kids[1])
		}
	case n.Kind == code.Text && c.sources.filesOf[n] != nil && nameMask(n) != "":
		c.noteStems(n)
	case n.Kind == code.Call && len(n.Kids) > 1 && (n.Path() == "JSON.parse" || n.Path() == "json.loads"):
		c.Of(nameRead(n.Kids[1])).Parsed = true
	case n.Kind == code.Call && len(n.Kids) > 2 && c.patterns(n) != nil:
		c.compare(c.patterns(n), n.Kids[2:])
	case n.Kind == code.Call && len(n.Kids) > 1:
		callee, args := n.Kids[0], n.Kids[1:]
		_, fixed := args[0].Constant()
		searches := searcher().MatchString(callee.Name) || !fixed && callee.Name == "get"
		if path := callee.Path(); strings.HasPrefix(path, "strings.") || strings.HasPrefix(path, "slices.") {
			c.compare(args[:1], args[1:])
		} else if callee.Kind == code.Member && (searches || compares().MatchString(path)) {
			if c.compare(callee.Kids, args[:1]); callee.Name == "includes" || callee.Name == "has" {
				c.noteSearched(callee.Kids[0])
			}
			c.noteLookup(callee.Kids[0], args[0])
		}
	}
}

func (c *Clues) notePair(left, right *code.Node) {
	if names := [2]string{nameRead(left), nameRead(right)}; names[0] != "" && names[1] != "" && names[1] != "undefined" {
		clue := c.Of(names[1])
		clue.Paired = clue.Paired || len(c.origins([]*code.Node{right}).Constants) == 0
	}
}

func (c *Clues) noteLookup(owner, key *code.Node) {
	for _, table := range c.sources.values(owner, 0) {
		c.lookups[table] = appendNew(c.lookups[table], key)
	}
}

// noteStems offers the files that a made-up name may stand for to the values that make it up.
func (c *Clues) noteStems(name *code.Node) {
	start, end, _ := strings.Cut(nameMask(name), "*")
	for _, maker := range c.origins([]*code.Node{holeOf(name)}).Names {
		for _, file := range c.sources.filesOf[name] {
			if stem := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(file), start), end); isOption(stem) {
				c.Of(maker).Constants = appendNew(c.Of(maker).Constants, stem)
			}
		}
	}
}

var takesPattern = text.LazyRegexp(`^(?:re\.(?:search|match|fullmatch|compile)|regexp\.\w+|RegExp)$`)

// patterns returns the regular expressions that a call takes as its first argument.
func (c *Clues) patterns(call *code.Node) (all []*code.Node) {
	if len(call.Kids) < 2 || call.Kids[0].Kind == code.Call || !takesPattern().MatchString(call.Kids[0].Path()) {
		return nil
	}
	for _, v := range c.sources.values(call.Kids[1], 0) {
		if source, ok := v.Constant(); ok {
			all = append(all, &code.Node{Kind: code.Pattern, Name: source})
		}
	}
	return all
}

// noteSearched takes a plural that is searched for a list, since a string would do as well in a run.
func (c *Clues) noteSearched(n *code.Node) {
	for _, name := range c.origins([]*code.Node{n}).Names {
		c.Of(name).Listed = c.Of(name).Listed || plural().MatchString(name)
	}
}

var (
	plural   = text.LazyRegexp(`[^aisu]s$`)
	searcher = text.LazyRegexp(`^(?:search|intersection|is(?:sub|super)set|isdisjoint)$`)
)

func (c *Clues) compare(left, right []*code.Node) {
	sides := [2]Origins{c.origins(left), c.origins(right)}
	for i, side := range sides {
		for _, name := range side.Names {
			clue := c.Of(name)
			clue.Sized = clue.Sized || side.sized
			clue.Constants = appendNew(clue.Constants, sides[1-i].Constants...)
			clue.Numbers = appendNew(clue.Numbers, sides[1-i].numbers...)
		}
	}
}

// isOption reports whether a constant looks like a name, and not like prose, a path or a URL.
func isOption(s string) bool {
	isShort := len(s) <= 48 && strings.Count(s, " ") < 2
	isPath := strings.IndexAny(s, "/~.\\ ") == 0 || strings.Contains(s, "//")
	isCode := strings.ContainsFunc(s, unicode.IsControl) || strings.ContainsAny(s, "<>{}$`|;&")
	return s == "*" || isShort && !isPath && !isCode && strings.ContainsFunc(s, match.IsLetter)
}
