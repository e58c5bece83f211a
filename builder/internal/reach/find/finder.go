package find

import (
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A finder follows references from the builder's function. A variable's value is followed
// where the variable is read, so text that is only compared, logged or thrown stays dormant.
type finder struct {
	*library
	// printsPrompt means that what is printed is the prompt, not a log.
	printsPrompt bool

	ranks    map[*code.Node]int
	resolved map[*code.Node][]*code.Node
	visited  []*code.Node
	passages map[*code.Node]*Passage
	// doubted are the strings and parameters that a call takes and is not known to give back.
	doubted map[*code.Node]bool
	// classes are those that the code refers to, and reads the members that it reads of
	// values whose class is not known. Each field waits until its name is read.
	classes []*code.Node
	reads   map[string]trail
	fields  map[string][]waiting
	// overridable are the reads of a class's own members, which a subclass met later may define.
	overridable []waiting
	// passed has the arguments of each Param, which become text only if it does.
	passed map[*code.Node][]waiting
	// uses has the trail that says most of each Param.
	uses map[*code.Node]trail
	// keys has the owners in which the code looks up each key, and computed those in which it also looks up any.
	keys     map[string][]string
	computed map[string]bool
	// replaced is what the code replaces in text.
	replaced []string
	// mentions are the strings that may name a file, and additions the calls that wait for what they add to.
	mentions, additions []waiting
	// steps counts how often a trail has said more of a node.
	steps int
}

func newFinder(l *library) finder {
	return finder{
		library: l, printsPrompt: true, ranks: map[*code.Node]int{}, resolved: map[*code.Node][]*code.Node{},
		passages: map[*code.Node]*Passage{}, reads: map[string]trail{}, fields: map[string][]waiting{},
		passed: map[*code.Node][]waiting{}, uses: map[*code.Node]trail{}, keys: map[string][]string{},
		computed: map[string]bool{}, doubted: map[*code.Node]bool{},
	}
}

type waiting struct {
	node *code.Node
	trail
}

func (f *finder) visitAll(nodes []*code.Node, t trail) {
	for _, n := range nodes {
		f.visit(n, t)
	}
}

func (f *finder) visit(n *code.Node, t trail) {
	defines := n.Kind == code.Define || n.Kind == code.Param || n.OwnMember() != ""
	if defines || n.Adds() && logs().MatchString(n.Kids[0].Path()) {
		t = t.atMost(tested) // until something reads it
	}
	f.follow(n, t)
}

// note reports whether a trail says more of a node than those before it.
func (f *finder) note(n *code.Node, t trail) bool {
	if f.ranks[n] >= t.rank() {
		return false
	}
	if f.ranks[n] == 0 {
		f.visited = append(f.visited, n)
	}
	f.ranks[n], f.steps = t.rank(), f.steps+1
	return true
}

func (f *finder) isPrinted(n *code.Node) bool {
	return f.ranks[n] >= trail{use: printed, guess: true}.rank()
}

func (f *finder) follow(n *code.Node, t trail) {
	if !f.note(n, t) {
		return
	}
	switch n.Kind {
	case code.Text:
		f.text(n, t)
	case code.Name:
		f.name(n, t)
	case code.Member:
		f.member(n, n.Name, t)
	case code.Index:
		f.visit(n.Kids[1], t.atMost(tested))
		if key, ok := n.Kids[1].Constant(); ok {
			f.member(n, key, t)
		} else {
			f.noteKey(n.Kids[0], n.Kids[1], t)
			f.visit(n.Kids[0], t)
		}
	case code.Param:
		f.visitAll(n.Kids, t)
		f.uses[n] = t
		for _, arg := range f.passed[n] {
			f.visit(arg.node, arg.through(n, t))
		}
	case code.Call:
		if f.call(n, t); n.Adds() && t.use < printed {
			f.additions = append(f.additions, waiting{n, t})
		}
	case code.Field, code.Entry:
		if n.Kind == code.Field || isFault(n) {
			f.fields[n.Name] = append(f.fields[n.Name], waiting{n.Kids[0], t})
			t = t.atMost(max(tested, f.reads[n.Name].use))
		}
		f.visit(n.Kids[0], t)
	case code.Class:
		f.class(n, t)
	case code.If, code.Store:
		f.visit(n.Kids[0], t.atMost(tested))
		f.visitAll(n.Kids[1:], t)
	case code.Test:
		f.visitAll(n.Kids, t.atMost(tested))
	default:
		t.guess = t.guess || isCatalogue(n) || f.isImportedData(n)
		f.visitAll(n.Kids, t)
	}
}

// isFault reports whether an entry is what a function returns beside its result, as in {ok: false, error: "…"}.
func isFault(entry *code.Node) bool {
	isReturned := entry.Parent.Parent.Kind == code.Leave && entry.Parent.Kind == code.Table
	return isReturned && (entry.Name == "error" || entry.Name == "diagnostics")
}

func (f *finder) followAll(nodes []*code.Node, t trail) {
	for _, n := range nodes {
		f.follow(n, t)
	}
}

func (f *finder) name(n *code.Node, t trail) {
	// A branch that adds to a list does not lead to the rest of it.
	if call := n.Parent.Parent; call == nil || !call.Adds() || call.Kids[0] != n.Parent {
		t = t.from(n)
	}
	f.followAll(f.definitions(n), t)
}

func (f *finder) text(n *code.Node, t trail) {
	f.visitAll(n.Kids, t)
	if t.use >= located {
		f.mentions = append(f.mentions, waiting{n, t})
	}
	if t.use < printed {
		return
	}
	if f.isTemplate(n) {
		f.visitAll(f.grafts[n], t)
		return
	}
	p := f.passage(n)
	p.Role, p.Guess, p.Branches = match.Counted, t.guess || f.doubted[n], t.from(n).via
}

func (f *finder) passage(n *code.Node) *Passage {
	if f.passages[n] == nil {
		f.passages[n] = &Passage{Text: match.Text{Parts: n.Parts, Node: n}}
	}
	return f.passages[n]
}

// noteKey takes a lookup, whose key may be any expression.
func (f *finder) noteKey(owner, key *code.Node, t trail) {
	if name, fixed := key.Constant(); fixed {
		f.noteMember(owner, name, t)
	} else if t.use == printed {
		f.computed[owner.Path()] = true
	}
}

func (f *finder) noteMember(owner *code.Node, name string, t trail) {
	if t.use == printed {
		f.keys[name] = appendNew(f.keys[name], owner.Path())
	}
}

// member follows just the one member where it can tell whose it is.
func (f *finder) member(n *code.Node, name string, t trail) {
	owner := n.Kids[0]
	f.noteMember(owner, name, t)
	defs, known := f.members(owner, name, 0)
	f.followAll(defs, t.from(n))
	if owner.Kind == code.Self && n.Within(code.Class) != nil {
		f.overridable = append(f.overridable, waiting{n, t.from(n)})
	}
	if known == exactly && owner.Kind != code.Call {
		return
	}
	// A class's constant, such as Tool.Name, is read without making one.
	isConstant := defs != nil && !slices.ContainsFunc(f.values(n, 0), isFunction) && f.isClassItself(owner, 0)
	if isConstant || name == "length" || name == "size" {
		t = t.atMost(tested)
	}
	f.visit(owner, t)
	if known == unknown || len(defs) == 0 {
		f.read(name, t.from(n))
	}
}

// read follows every member of a name, since its owner's class is not known.
func (f *finder) read(name string, t trail) {
	if f.reads[name].rank() >= t.rank() {
		return
	}
	f.reads[name] = t
	for _, field := range f.fields[name] {
		f.visit(field.node, field.atMost(t.use))
	}
	t.guess = true
	for _, class := range f.classes {
		f.followAll(class.Module.Members[class][name], t)
	}
}

// implicit are the members that run without being named.
var implicit = text.LazyRegexp(`^(?:constructor|toString|String|model_post_init|__(?:init|post_init|str)__)$`)

func (f *finder) class(n *code.Node, t trail) {
	if !slices.Contains(f.classes, n) {
		f.classes = append(f.classes, n)
	}
	for _, kid := range n.Kids {
		if kid.Kind != code.Define {
			f.visit(kid, t) // a base
		} else if implicit().MatchString(kid.Name) {
			f.follow(kid, t)
		}
	}
	for _, read := range f.overridable {
		if own := n.Module.Members[n][read.node.Name]; own != nil && f.extends(n, read.node.Within(code.Class), 0) {
			f.followAll(own, read.trail)
		}
	}
	n.Walk(func(def *code.Node) {
		name := def.OwnMember()
		if def.Kind == code.Define && def.Parent == n {
			name = def.Name
		}
		if read, ok := f.reads[name]; ok && name != "" {
			read.guess = true
			f.follow(def, read)
		}
	})
}
