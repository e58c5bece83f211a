package find

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
	"github.com/remoteclaw/promptscope/builder/text"
)

// This file tells the strings that name something from those that are text. A name travels
// with the text that it names, so following references cannot tell them apart.

var (
	joinedWords = text.LazyRegexp(`^[A-Za-z\d]+(?:[-_:./][A-Za-z\d]+)+$`)
	plainWord   = text.LazyRegexp(`^[a-z][A-Za-z\d]*$`)
	namesRecord = text.LazyRegexp(`^(?:id|key|name|kind|type|category)$`)
)

func (s *Sources) markNames() {
	keys := map[string]bool{}
	for _, n := range s.visited {
		if n.Kind == code.Entry {
			constant, _ := n.Kids[0].Constant()
			keys[n.Name], keys[constant] = true, keys[constant] || n.Name == strings.ToUpper(n.Name) // an enum's value
		}
	}
	keyLists, withProse := map[*code.Node]bool{}, map[*code.Node]bool{}
	for _, p := range s.all {
		for n := p.Node; !withProse[n] && n != nil && p.Role == match.Counted && p.isProse(); n = n.Parent {
			withProse[n] = true
		}
		if list := p.Node.Parent; list != nil && list.Kids[0] == p.Node {
			keyLists[list] = listsKeys(list, keys)
		}
	}
	for _, p := range s.all {
		word, _ := p.Node.Constant()
		switch {
		case p.Role == match.Dormant:
		case s.repository != nil && !p.isPhrase():
			p.isName = true
		case joinedWords().MatchString(word):
			p.isName = keys[word] && strings.Contains(word, "_") || keyLists[p.Node.Parent] || withProse[recordOf(p.Node)]
		case plainWord().MatchString(word):
			p.isName = keyLists[p.Node.Parent] || withProse[recordOf(p.Node)] && leadsRecord(p.Node)
		}
	}
}

func (p *Passage) isProse() bool {
	isNoName := func(part text.Traced) bool { return !joinedWords().MatchString(part.Text) }
	return p.Size() >= match.Telling && slices.ContainsFunc(p.Parts, isNoName)
}

// listsKeys reports whether a node is a list of nothing but the keys of tables, as an order of sections is.
func listsKeys(n *code.Node, keys map[string]bool) bool {
	return n.Kind == code.Group && len(n.Kids) > 1 && !slices.ContainsFunc(n.Kids, func(item *code.Node) bool {
		word, _ := item.Constant()
		return word == "" || !keys[word]
	})
}

// recordOf returns the table that has a string as a value, or the call that has it as an argument, or nil.
func recordOf(n *code.Node) *code.Node {
	record := n.Parent
	if record != nil && record.Kind == code.Entry {
		record = record.Parent
	}
	if record != nil && (record.Kind == code.Table || record.Kind == code.Call && !record.Adds()) {
		return record
	}
	return nil
}

// leadsRecord reports whether a string stands where a name does: first among arguments, or under a key such as id.
func leadsRecord(n *code.Node) bool {
	if n.Parent.Kind == code.Entry {
		return namesRecord().MatchString(n.Parent.Name)
	}
	return n.Parent.Kind == code.Call && n.Parent.Kids[1] == n && len(n.Parent.Kids) > 2
}
