package find

import (
	"maps"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/text"
)

// This file follows the ways in which code reaches text without naming it.

// followAdditions takes each addition that was met in a test or a log for printed, if what it adds to is.
func (f *finder) followAdditions() {
	for _, addition := range f.additions {
		if !f.isPrinted(addition.node) && f.holdsPrinted(addition.node.Kids[0].Kids[0], 0) {
			addition.use = printed
			f.follow(addition.node, addition.trail)
		}
	}
}

// holdsPrinted reports whether a variable or a member is printed, under this name or that of its callers.
func (f *finder) holdsPrinted(n *code.Node, depth int) bool {
	return depth < deepest/2 && slices.ContainsFunc(f.referents(n), func(def *code.Node) bool {
		return f.isPrinted(def) || slices.ContainsFunc(f.passed[def], func(arg waiting) bool { return f.holdsPrinted(arg.node, depth+1) })
	})
}

// followCalledObjects follows __call__ only where an object is called. An agent that is
// merely asked for its prompt has one too, and it leads to all that the agent does.
func (f *finder) followCalledObjects() {
	if !slices.ContainsFunc(f.classes, func(class *code.Node) bool { return class.Module.Members[class]["__call__"] != nil }) {
		return
	}
	for _, callee := range f.callees {
		for _, class := range f.instances(callee.node, map[*code.Node]bool{}) {
			f.followAll(f.inherited(class, "__call__", 0), callee.from(callee.node))
		}
	}
}

// instances returns the classes of the objects that an expression may be, also as an item or as an argument.
func (f *finder) instances(n *code.Node, seen map[*code.Node]bool) (classes []*code.Node) {
	if seen[n] {
		return nil
	}
	seen[n] = true
	next := n.Kids
	switch n.Kind {
	case code.Call:
		return slices.DeleteFunc(f.made(n.Kids[0], 0), func(v *code.Node) bool { return v.Kind != code.Class })
	case code.Name, code.Member:
		next = f.referents(n)
	case code.Param:
		for _, arg := range f.passed[n] {
			next = append(slices.Clip(next), arg.node)
		}
	case code.Index:
		next = n.Kids[:1]
	case code.If, code.Store:
		next = n.Kids[1:]
	case code.Func, code.Class, code.Self: // a Self that is called is super() or cls(), which run no __call__
		return nil
	}
	for _, step := range next {
		classes = append(classes, f.instances(step, seen)...)
	}
	return classes
}

// followSubclasses takes in the classes that their base keeps a list of.
func (f *finder) followSubclasses() {
	for _, base := range f.classes {
		keepsList := f.reads["__subclasses__"].use > 0
		for _, hook := range base.Module.Members[base]["__init_subclass__"] {
			hook.Walk(func(n *code.Node) { keepsList = keepsList || n.Adds() || n.Kind == code.Store })
		}
		if !keepsList {
			continue
		}
		for _, m := range f.loaded {
			for _, def := range m.Body.Kids {
				if def.Kind == code.Define && f.extends(def.Kids[0], base, 0) {
					f.follow(def, trail{use: printed, guess: true})
				}
			}
		}
	}
}

// followComputed follows each member that a computed name may stand for: one that starts as the
// name does, as in "section_" + topic, or one whose name is a string of the same source.
func (f *finder) followComputed(owner, key *code.Node, t trail) {
	for key.Kind == code.Group && len(key.Kids) > 0 {
		key = key.Kids[0]
	}
	t.guess = true
	for _, v := range f.values(owner, 0) {
		members := v.Module.Members[v]
		if v.Kind == code.Import && f.module(v.Name) != nil {
			members = f.module(v.Name).Defs
		}
		for _, name := range slices.Sorted(maps.Keys(members)) {
			hasPrefix := key.Kind == code.Text && key.Parts[0].Text != "" && strings.HasPrefix(name, key.Parts[0].Text)
			if hasPrefix || slices.ContainsFunc(owner.Module.Texts, func(n *code.Node) bool { return n.Parts[0].Text == name }) {
				f.followAll(members[name], t.from(owner))
			}
		}
	}
}

// followWhole follows each field of an object that is printed as a whole.
func (f *finder) followWhole(object *code.Node, t trail) {
	object.Walk(func(n *code.Node) {
		if n.Kind == code.Field {
			f.visit(n.Kids[0], t)
		}
	})
	for _, class := range f.values(object, 0) {
		for _, name := range slices.Sorted(maps.Keys(class.Module.Members[class])) {
			if defs := class.Module.Members[class][name]; !isFunction(defs[0].Kids[0]) {
				f.followAll(defs, t.from(object))
			}
		}
	}
}

var memberInPlaceholder = text.LazyRegexp(`\{ ?\w*\.(\w+) ?\}`)

// readPlaceholders takes "{shop.name}" as a read of that member.
func (f *finder) readPlaceholders(n *code.Node, t trail) {
	for _, part := range n.Parts {
		for _, found := range memberInPlaceholder().FindAllStringSubmatch(part.Text, -1) {
			f.read(found[1], t.from(n))
		}
	}
}
