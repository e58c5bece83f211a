package find

import (
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Variable is one of the environment, with the constants that it may be compared to.
type Variable struct {
	Name   string
	Values []string
}

// Variables returns those that decide whether some passages are shown.
func (c *Clues) Variables(passages []*Passage) (all []Variable) {
	c.sources.mu.Lock()
	defer c.sources.mu.Unlock()
	seen := map[*code.Node]bool{}
	for _, p := range passages {
		for _, b := range p.Branches {
			if seen[b.Node] {
				continue
			}
			seen[b.Node] = true
			for _, found := range c.variablesOf(b.Node) {
				if i := slices.IndexFunc(all, func(v Variable) bool { return v.Name == found.Name }); i >= 0 {
					all[i].Values = appendNew(all[i].Values, found.Values...)
				} else {
					all = append(all, found)
				}
			}
		}
	}
	return all
}

// variablesOf is for an If, or for an entry of a table that is looked up.
func (c *Clues) variablesOf(branch *code.Node) (all []Variable) {
	const farthest = 100
	origins, queue := Origins{deciding: true}, slices.Clone(c.lookups[branch.Parent])
	if branch.Kind == code.If {
		queue = []*code.Node{branch.Kids[0]}
	} else if isOption(branch.Name) {
		origins.Constants = []string{branch.Name}
	}
	var names []string
	for seen := map[*code.Node]bool{}; len(queue) > 0 && len(seen) < farthest; queue = queue[1:] {
		if n := queue[0]; !seen[n] {
			seen[n] = true
			if name := c.variableRead(n); name != "" {
				names = appendNew(names, name)
			} else {
				queue = append(queue, c.step(n, &origins)...)
			}
		}
	}
	for _, name := range names {
		values := c.Of(name).Constants
		if len(values) == 0 { // a call such as getenv hides the name from the clues
			values = origins.Constants
		}
		all = append(all, Variable{name, slices.Clone(values)})
	}
	return all
}

var (
	namesEnvironment = text.LazyRegexp(`(?:^|\.)(?:environ|(?:process|Bun)\.env)$`)
	getsVariable     = text.LazyRegexp(`(?:^|\.)(?:[gG]etenv|LookupEnv)$`)
)

// variableRead returns the name of the variable that a node reads, or "".
func (c *Clues) variableRead(n *code.Node) string {
	switch {
	case n.Kind == code.Member && c.isEnvironment(n.Kids[0]):
		return n.Name
	case n.Kind == code.Index && c.isEnvironment(n.Kids[0]):
		return c.constantOf(n.Kids[1])
	case n.Kind == code.Test && n.Name == "in" && len(n.Kids) > 1 && c.isEnvironment(n.Kids[1]):
		return c.constantOf(n.Kids[0])
	case n.Kind == code.Call && len(n.Kids) > 1:
		callee := n.Kids[0]
		isGet := callee.Kind == code.Member && callee.Name == "get" && c.isEnvironment(callee.Kids[0])
		if isGet || callee.Kind != code.Call && getsVariable().MatchString(callee.Path()) {
			return c.constantOf(n.Kids[1])
		}
	}
	return ""
}

func (c *Clues) isEnvironment(n *code.Node) bool {
	if defs := c.sources.definitions(n); n.Kind == code.Name && len(defs) == 1 && len(defs[0].Kids) == 1 {
		return namesEnvironment().MatchString(n.Path()) || namesEnvironment().MatchString(defs[0].Kids[0].Path())
	}
	return n.Kind != code.Call && namesEnvironment().MatchString(n.Path())
}

func (c *Clues) constantOf(n *code.Node) string {
	for _, v := range c.sources.values(n, 0) {
		if constant, ok := v.Constant(); ok {
			return constant
		}
	}
	return ""
}
