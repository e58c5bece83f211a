package find

import (
	"cmp"
	"maps"
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
)

// wake follows the code around text that has shown though nothing was known to lead to it.
// That is where a command's sources are entered, and it catches what a registry or a
// decorator hides. It reports whether it has found any.
func (s *Sources) wake(strays map[*Passage]bool) bool {
	woken := s.surest(strays)
	if woken == nil {
		return false
	}
	woken = slices.DeleteFunc(woken, func(p *Passage) bool {
		if s.leadsNowhere(p) {
			p.Role = match.Silent
		}
		return p.Role == match.Silent
	})
	if s.repository != nil {
		s.wakeNear(woken)
	} else if len(woken) > 0 {
		s.wakeWidely(woken)
	}
	return true
}

// leadsNowhere reports whether a stray says nothing of what stands around it. A docstring does not. In a
// repository, a tool's name is written wherever it is used, and a skill's front matter shows without the rest.
func (s *Sources) leadsNowhere(p *Passage) bool {
	if p.Node.Name == code.Doc {
		return true
	}
	return s.repository != nil && (!p.isPhrase() || p.Node.Within(code.Test) != nil)
}

// beyondChance leaves out the short strays of a repository. They may be a few words of a file that is not found yet.
func (s *Sources) beyondChance(strays map[*Passage]bool) map[*Passage]bool {
	long := maps.Clone(strays)
	maps.DeleteFunc(long, func(p *Passage, _ bool) bool { return s.repository != nil && p.Size() < 2*match.Telling })
	return long
}

// wakeWidely also follows the code that may call or fill what holds some passages.
func (s *Sources) wakeWidely(woken []*Passage) {
	for _, p := range woken {
		if unit := unitOf(cmp.Or(s.namedBy[p.Node.Module], p.Node)); !slices.Contains(s.woken, unit) && !paths.IsProse(unit.Module.Path) {
			s.woken = append(s.woken, unit)
		}
	}
	t := trail{use: printed}
	if len(s.functions) == 0 {
		s.followAll(s.commonCaller(s.woken), t)
		// If the text has not been met on the way, it leaves in a struct that only the caller reads.
		if slices.ContainsFunc(woken, func(p *Passage) bool { return p.Role == match.Dormant }) {
			for _, name := range slices.Sorted(maps.Keys(s.fields)) {
				s.read(name, t)
			}
		}
	}
	s.followAll(s.woken, t)
	for _, unit := range s.woken {
		if unit.Parent != nil && unit.Parent.Kind == code.Class { // its caller may know only an interface
			s.read(unit.Name, t)
		}
	}
	for _, p := range woken {
		if field := p.Node.Within(code.Field); field != nil {
			s.read(field.Name, t)
		}
		if name := s.namedBy[p.Node.Module]; name != nil && s.ranks[name] < (trail{use: located}).rank() {
			s.follow(name, trail{use: located}) // the file's own branches may lead to the text
			continue
		}
		if s.follow(p.Node, t); p.Role == match.Dormant {
			p.Role = match.Silent // it is a template, and its own parts stand for it
		}
	}
}

// loadNamedFiles is for a command, all of whose text may be in templates. Each file that its
// sources name lies dormant, until some of its text shows and wakes the code that names it.
func (s *Sources) loadNamedFiles() {
	for ; s.scanned < len(s.loaded); s.scanned++ {
		m := s.loaded[s.scanned]
		for _, n := range m.Texts {
			if paths.IsProse(m.Path) || !paths.IsProse(n.Parts[len(n.Parts)-1].Text) {
				continue
			}
			found, _ := s.filesNamed(n)
			for _, path := range found {
				if file := s.load(path); file != nil && s.namedBy[file] == nil {
					s.namedBy[file] = n
				}
			}
		}
	}
}

// surest returns the strays that are least likely to be chance. Following them may well account for the rest.
func (s *Sources) surest(strays map[*Passage]bool) (found []*Passage) {
	if len(strays) == 0 {
		return nil
	}
	twins := map[string]int{}
	for _, p := range s.all {
		twins[p.Keys()[0]]++
	}
	isFirst := len(s.counted()) == 0
	for _, sure := range []func(*Passage) bool{
		func(p *Passage) bool { return p.Size() >= match.Telling && twins[p.Keys()[0]] == 1 },
		func(p *Passage) bool { return p.Size() >= match.Telling || isFirst && p.Size() >= 4 },
	} {
		if found = those(s.all, func(p *Passage) bool { return strays[p] && sure(p) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// unitOf returns the function, method or constant that holds a node, or else its module's body.
func unitOf(n *code.Node) *code.Node {
	unit := n.Module.Body
	for ; n != nil; n = n.Parent {
		if n.Kind == code.Define && n.Kids[0].Kind != code.Class {
			unit = n
		}
	}
	return unit
}

// commonCaller returns the nearest function that refers to all of some units, however many
// steps away, if there is one. Names alone tell who refers to whom.
func (s *Sources) commonCaller(units []*code.Node) []*code.Node {
	users := map[string][]*code.Node{}
	for _, m := range s.loaded {
		m.Body.Walk(func(n *code.Node) {
			if n.Kind == code.Name || n.Kind == code.Member {
				users[n.Name] = append(users[n.Name], unitOf(n))
			}
		})
	}
	var order []*code.Node
	covered, steps := map[*code.Node]int{}, map[*code.Node]int{}
	for _, unit := range units {
		distance := map[*code.Node]int{unit: 0}
		for queue := []*code.Node{unit}; len(queue) > 0; queue = queue[1:] {
			order = append(order, queue[0])
			covered[queue[0]]++
			steps[queue[0]] += distance[queue[0]]
			for _, user := range users[queue[0].Name] {
				if _, seen := distance[user]; !seen {
					distance[user], queue = distance[queue[0]]+1, append(queue, user)
				}
			}
		}
	}
	order = slices.DeleteFunc(order, func(n *code.Node) bool {
		return covered[n] < len(units) || n.Kind == code.Define && n.Kids[0].Kind != code.Func
	})
	slices.SortStableFunc(order, func(a, b *code.Node) int { return steps[a] - steps[b] })
	return order[:min(1, len(order))]
}
