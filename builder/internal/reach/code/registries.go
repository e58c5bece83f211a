package code

import "slices"

// listeners are the methods that keep a function to call later.
var listeners = []string{"on", "once", "use", "tap", "subscribe"}

// linkRegistries makes each call that runs as the module loads, such as register(section) or
// a decorator, a definition of the variables that it fills.
func (m *Module) linkRegistries() {
	// fills has what the functions of each name add to: a variable, or their own object.
	fills := map[string][]*Node{}
	var callees []*Node
	m.Body.Walk(func(n *Node) {
		for function := n.Within(Func); function != nil && (n.Adds() || n.Kind == Store); function = function.Within(Func) {
			fills[function.Parent.Label()] = append(fills[function.Parent.Label()], n.Kids[0].root())
		}
		if n.isCalled() {
			callees = append(callees, n)
		}
	})
	for _, callee := range callees {
		step := callee.loadingStep()
		if step == nil {
			continue
		}
		filled := fills[callee.Label()]
		if callee.Path() == "Object.assign" && len(callee.Parent.Kids) > 1 {
			filled = []*Node{callee.Parent.Kids[1].root()}
		} else if callee.keepsArguments(filled) {
			filled = append(slices.Clip(filled), callee.root())
		}
		for _, variable := range filled {
			if defs := m.Defs[variable.Name]; variable.Kind == Name && defs != nil && defs[0].Within(Func) == nil && defs[len(defs)-1] != step {
				m.Defs[variable.Name] = append(defs, step)
			}
		}
	}
}

// keepsArguments reports whether a callee is a method that fills its own object, given what the functions of its name fill.
func (n *Node) keepsArguments(filled []*Node) bool {
	fillsSelf := slices.ContainsFunc(filled, func(variable *Node) bool { return variable.Kind == Self })
	return n.Kind == Member && (fillsSelf || adder().MatchString(n.Name) || slices.Contains(listeners, n.Name))
}

func (n *Node) isCalled() bool {
	if n.Kind != Name && n.Kind != Member {
		return false
	}
	return n.IsCallee() || n.Parent.Name == Decorator || n.isLoopBody()
}

func (n *Node) isLoopBody() bool { return n.Parent.Kind == Call && n.Parent.Kids[0].Name == "forEach" }

// loadingStep returns the outermost call or decorated definition around a node, if that runs as the module loads.
func (n *Node) loadingStep() (step *Node) {
	for ; n != nil; n = n.Parent {
		switch {
		case n.Kind == Call:
			step = n
		case n.Kind == Entry && n.Name == Decorator:
			step, n = n.Parent.Parent, n.Parent
		case n.Kind == Func && !n.isLoopBody() && n.Parent.Name != onLoad:
			return nil
		}
	}
	return step
}
