package find

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
	"github.com/remoteclaw/promptscope/builder/text"
)

// wakeNear follows only what some passages are part of, since most of a repository has nothing to do with the prompt.
func (s *Sources) wakeNear(woken []*Passage) {
	t := trail{use: printed}
	for _, p := range woken {
		whole := wholeOf(p.Node)
		if function := whole.Within(code.Func); function != nil && whole.Kind == code.Define {
			s.follow(function, trail{use: tested}) // it may add to the variable
			s.followAll(whole.Module.Defs[whole.Name], t)
		}
		s.follow(whole, t)
		s.noteShown(p.Node)
		if s.follow(p.Node, t); p.Role == match.Dormant {
			p.Role = match.Silent // it is a template, and its own parts stand for it
		}
	}
}

// namesWhole is the name of a key or a variable that holds all of a prompt or a description.
var namesWhole = text.LazyRegexp(`(?i)(?:description|prompt|instructions?|system|system_?message|content)$`)

// wholeOf returns the nearest function that holds a text, or else its statement or its template. It stops at what
// is named as a prompt or a description: the code around that sends it, or is what a tool does when it is called.
// Of a large function that is not named so, it takes only the variable or the block around the text.
func wholeOf(written *code.Node) *code.Node {
	n := written
	if paths.IsData(n.Module.Path) {
		for n.Within(code.If) != nil {
			n = n.Within(code.If)
		}
		return n.Parent // each string of data is read as a template, and this is all of one
	}
	for ; n.Parent != nil; n = n.Parent {
		if function := n.Within(code.Func); function != nil && isLarge(function) && !isForPrompt(function) {
			if n.Kind == code.Define || isLarge(n.Parent) {
				return n
			}
		}
		isStatement := n.Parent == n.Module.Body && !paths.IsProse(n.Module.Path) || n.Parent.Kind == code.Class
		switch {
		case n.Kind == code.Call && n.Kids[0].Name == "describe":
			return written
		case isFunction(n), n.Kind == code.Param, isStatement, n.Kind == code.Define && n.Within(code.Func) == nil:
			return n
		case namesWhole().MatchString(n.Label()) && !isReturned(n):
			return n
		}
	}
	return n
}

// isLarge reports whether some code is likely to do much besides making one text.
func isLarge(n *code.Node) bool {
	const mostNodes = 400
	size := 0
	for queue := []*code.Node{n}; len(queue) > 0 && size <= mostNodes; queue = queue[1:] {
		queue, size = append(queue, queue[0].Kids...), size+1
	}
	return size > mostNodes
}

func isForPrompt(function *code.Node) bool {
	name := function.Parent.Label()
	return namesWhole().MatchString(name) || namesPrompts().MatchString(name)
}

// isReturned reports whether a variable is part of the text that its function gives, and not only passed on by name.
func isReturned(def *code.Node) (returned bool) {
	if def.Kind == code.Define {
		def.Within(code.Func).Walk(func(n *code.Node) {
			isUse := n.Kind == code.Name && n.Name == def.Name
			returned = returned || isUse && n.Within(code.Leave) != nil && n.Parent.Kind != code.Entry
		})
	}
	return returned
}

// isPhrase reports whether the passage has several words, in a script with or without blanks.
func (p *Passage) isPhrase() bool {
	hasBreak := func(part text.Traced) bool { return strings.ContainsFunc(strings.TrimSpace(part.Text), match.IsBreak) }
	return slices.ContainsFunc(p.Parts, hasBreak)
}
