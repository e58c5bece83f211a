package find

import (
	"path/filepath"
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
)

// deepest bounds how many names one value is followed through.
const deepest = 8

// definitions returns what gives a name its value.
func (f *finder) definitions(name *code.Node) []*code.Node {
	// In the body of a Python class, its members are names too.
	member := name.Within(code.Define)
	if member != nil && member.Parent.Kind == code.Class && name.Within(code.Func) == nil {
		return slices.Concat(name.Module.Members[member.Parent][name.Name], f.definedIn(name.Module, name.Name, 0))
	}
	return f.definedIn(name.Module, name.Name, 0)
}

func (f *finder) definedIn(m *code.Module, name string, depth int) []*code.Node {
	defs := m.Defs[name]
	for i := 0; defs == nil && i < len(m.Defs["*"]) && depth < deepest; i++ { // Python's import *
		if other := f.module(m.Defs["*"][i].Kids[0].Name); other != nil {
			defs = f.definedIn(other, name, depth+1)
		}
	}
	return defs
}

// values returns what an expression may stand for, as far as names lead. An instance
// stands for its class.
func (f *finder) values(n *code.Node, depth int) (all []*code.Node) {
	if known, ok := f.resolved[n]; ok {
		return known
	}
	if depth > 4*deepest {
		return []*code.Node{n}
	}
	f.resolved[n] = []*code.Node{n} // in case it leads back to itself
	var next []*code.Node
	switch n.Kind {
	case code.Define, code.Entry:
		next = n.Kids
	case code.Store:
		if n.OwnMember() != "" && n.Kids[0].Kind == code.Member {
			next = n.Kids[1:]
		}
	case code.Name:
		next = f.definitions(n)
	case code.Member:
		next, _ = f.members(n.Kids[0], n.Name, depth+1)
	case code.Self:
		if owner := ownerOf(n); owner != nil {
			next = []*code.Node{owner}
		}
	case code.Call:
		if n.Kids[0].Path() == "Object.freeze" {
			next = n.Kids[1:]
			break
		}
		next = f.made(n.Kids[0], depth+1)
	}
	for _, step := range next {
		for _, v := range f.values(step, depth+1) {
			if len(all) < 4*deepest && !slices.Contains(all, v) {
				all = append(all, v)
			}
		}
	}
	if all != nil {
		f.resolved[n] = all
	}
	return f.resolved[n]
}

// referents returns the definitions of a variable or a member. Any other node has none.
func (f *finder) referents(n *code.Node) (defs []*code.Node) {
	switch n.Kind {
	case code.Name:
		defs = f.definitions(n)
	case code.Member:
		defs, _ = f.members(n.Kids[0], n.Name, 0)
	}
	return defs
}

// isClassItself reports whether an expression names a class, and not one of its instances.
func (f *finder) isClassItself(n *code.Node, depth int) bool {
	next := f.referents(n)
	if n.Kind == code.Define {
		next = n.Kids
	}
	return n.Kind == code.Class || depth < deepest && len(next) > 0 && f.isClassItself(next[0], depth+1)
}

// made returns the classes that a callee stands for, and the modules that it imports and returns.
func (f *finder) made(callee *code.Node, depth int) (all []*code.Node) {
	for _, v := range f.values(callee, depth) {
		if v.Kind == code.Class {
			all = append(all, v)
		} else if isFunction(v) {
			v.Walk(func(n *code.Node) {
				returnsName := n.Kind == code.Leave && len(n.Kids) == 1 && n.Kids[0].Kind == code.Name
				if returnsName && f.values(n.Kids[0], depth+1)[0].Kind == code.Import {
					all = append(all, n.Kids[0])
				}
			})
		}
	}
	return all
}

// called returns the functions that a callee may stand for. Those of a class are its constructors.
func (f *finder) called(callee *code.Node) (functions []*code.Node) {
	for _, v := range f.values(callee, 0) {
		if v.Kind != code.Class {
			functions = append(functions, v)
			continue
		}
		for _, def := range slices.Concat(f.inherited(v, "constructor", 0), f.inherited(v, "__init__", 0)) {
			functions = append(functions, f.values(def, 0)...)
		}
	}
	return slices.DeleteFunc(functions, func(v *code.Node) bool { return !isFunction(v) })
}

// ownerOf returns the class that a node is in, or else the object whose method it is in, or nil.
func ownerOf(n *code.Node) *code.Node {
	if class := n.Within(code.Class); class != nil {
		return class
	}
	for function := n.Within(code.Func); function != nil; function = function.Within(code.Func) {
		if function.Parent.Kind == code.Entry {
			return function.Parent.Parent
		}
	}
	return nil
}

// certainty is how well the owner of a member is known.
type certainty int

const (
	unknown certainty = iota
	// byClass means that it is an instance, whose making may hold text too.
	byClass
	// exactly means that it is a module or a table, of which nothing else is read.
	exactly
)

func (f *finder) members(owner *code.Node, name string, depth int) (defs []*code.Node, known certainty) {
	known = exactly
	for _, v := range f.values(owner, depth) {
		var found []*code.Node
		switch v.Kind {
		case code.Import:
			found = f.exported(v, name)
		case code.Table:
			found = those(v.Kids, func(entry *code.Node) bool { return entry.Kind != code.Entry || entry.Name == name })
			if len(found) == 0 || slices.ContainsFunc(found, func(n *code.Node) bool { return n.Kind != code.Entry }) {
				found, known = nil, unknown // it is one of the table's methods, or spread into it
			}
		case code.Class:
			found, known = f.inherited(v, name, 0), min(known, byClass)
			if owner.Kind == code.Self {
				found = append(found, f.overriding(v, name)...)
			}
		default:
			known = unknown
		}
		defs = append(defs, found...)
	}
	return defs, known
}

func (f *finder) exported(imported *code.Node, name string) []*code.Node {
	if m := f.module(imported.Name); m != nil && f.definedIn(m, name, 0) != nil {
		return f.definedIn(m, name, 0)
	}
	if inner := f.module(filepath.Join(imported.Name, name)); inner != nil { // a Python package's module
		return []*code.Node{{Kind: code.Import, Name: inner.Path, Module: inner}}
	}
	return nil
}

func (f *finder) bases(class *code.Node) (bases []*code.Node) {
	for _, kid := range class.Kids {
		if kid.Kind != code.Define {
			bases = append(bases, f.values(kid, 0)...)
		}
	}
	return slices.DeleteFunc(bases, func(base *code.Node) bool { return base.Kind != code.Class })
}

// inherited also has the members that a class overrides, since it may call them by super.
func (f *finder) inherited(class *code.Node, name string, depth int) []*code.Node {
	defs := slices.Clone(class.Module.Members[class][name])
	for _, base := range f.bases(class) {
		if depth < deepest {
			defs = append(defs, f.inherited(base, name, depth+1)...)
		}
	}
	return defs
}

// overriding returns the members of those subclasses that the code refers to.
func (f *finder) overriding(base *code.Node, name string) (defs []*code.Node) {
	for _, class := range f.classes {
		if own := class.Module.Members[class][name]; own != nil && f.extends(class, base, 0) {
			defs = append(defs, own...)
		}
	}
	return defs
}

func (f *finder) extends(class, base *code.Node, depth int) bool {
	leadsToBase := func(b *code.Node) bool { return b == base || f.extends(b, base, depth+1) }
	return depth < deepest && slices.ContainsFunc(f.bases(class), leadsToBase)
}
