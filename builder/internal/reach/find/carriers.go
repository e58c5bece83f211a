package find

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
	"github.com/remoteclaw/promptscope/builder/text"
)

// This file goes from a command's text to the code that puts it together, as from the constants of a prompts.py to the
// function that joins them. That code may have no text of its own, and yet it decides what else can be sent.

// A carrier is a definition or a text file that holds some of the text that a run has shown.
type carrier struct {
	def  *code.Node
	file *code.Module
	// searched counts the loaded modules that were searched for its uses.
	searched int
}

// noteShown makes a carrier of what holds a text.
func (s *Sources) noteShown(written *code.Node) {
	switch path := written.Module.Path; {
	case paths.IsData(path): // its other keys are as a rule other prompts
	case paths.IsProse(path):
		s.addCarrier(carrier{file: written.Module})
	default:
		s.addCarrier(carrier{def: receiverOf(joinedWith(written, wrapsConstant))})
	}
}

func (s *Sources) addCarrier(c carrier) {
	isSame := func(other *carrier) bool { return other.def == c.def && other.file == c.file }
	if c != (carrier{}) && !slices.ContainsFunc(s.repository.carriers, isSame) {
		s.repository.carriers = append(s.repository.carriers, &c)
	}
}

// followCarriers follows what is joined with each carrier. What gets the result is a carrier too.
func (s *Sources) followCarriers() {
	for i := 0; s.repository != nil && i < len(s.repository.carriers); i++ {
		c := s.repository.carriers[i]
		if c.searched == 0 {
			s.loadUsers(c)
		}
		for ; c.searched < len(s.loaded); c.searched++ {
			for _, use := range s.usesOf(c, s.loaded[c.searched]) {
				// If its own text has shown, that leads there. If not, it is another prompt with a part in common.
				if c.file != nil || !alwaysAddsText(use) {
					s.followUse(use)
				}
			}
		}
	}
}

// usesOf returns each expression of a module that joins a carrier with other text.
func (s *Sources) usesOf(c *carrier, m *code.Module) (uses []*code.Node) {
	if c.file != nil {
		for _, n := range m.Texts {
			if named, _ := s.filesNamed(n); slices.Contains(named, c.file.Path) {
				uses = append(uses, joinedWith(n, opensFile))
			}
		}
		return uses
	}
	for _, n := range s.repository.referencesIn(m)[c.def.Name] {
		if slices.Contains(s.referents(n), c.def) {
			uses = append(uses, joinedWith(n, func(*code.Node) bool { return false }))
		}
	}
	return uses
}

func (s *Sources) followUse(use *code.Node) {
	t := trail{use: printed}
	s.follow(use, t)
	if use.Adds() {
		for _, def := range s.referents(use.Kids[0].Kids[0]) {
			s.addCarrier(carrier{def: def})
		}
	} else if def := receiverOf(use); def != nil {
		s.follow(def, t)
		s.followAll(def.Module.Defs[def.Name], t)
		s.addCarrier(carrier{def: def})
	}
}

func alwaysAddsText(use *code.Node) (adds bool) {
	isTelling := func(part text.Traced) bool { return len(match.NewDigest(part.Text)) >= match.Telling }
	use.Walk(func(n *code.Node) {
		adds = adds || n.Within(code.If) == nil && slices.ContainsFunc(n.Parts, isTelling)
	})
	return adds
}

// joinedWith returns the largest expression that is known to keep the text of a node. Most calls, such as the one to the
// model, give something else back, so it stops at those that neither reshape text nor pass a test.
func joinedWith(n *code.Node, keepsText func(call *code.Node) bool) *code.Node {
	for start := n; n.Parent != nil && !n.Adds(); n = n.Parent {
		outer, isKept := n.Parent, false
		switch outer.Kind {
		case code.Text, code.Group:
			isKept = outer.Parent != nil && !isFunction(outer.Parent)
		case code.If:
			isKept = n != outer.Kids[0]
		case code.Member:
			isKept = outer.Parent.Kind == code.Call
		case code.Call:
			isKept = outer.Kids[0] == start || outer.Adds() || reshapes().MatchString(outer.Kids[0].Path()) || keepsText(outer)
		}
		if !isKept {
			break
		}
	}
	return n
}

// wrapsConstant takes a call such as dedent("…") or Template("…"), outside any function.
func wrapsConstant(call *code.Node) bool { return len(call.Kids) == 2 && call.Within(code.Func) == nil }

// opensFile takes the calls around a file's name, unless one has a map or a named argument that is no constant.
func opensFile(call *code.Node) bool {
	return !slices.ContainsFunc(call.Kids, func(arg *code.Node) bool {
		return arg.Kind == code.Table || arg.Kind == code.Entry && arg.Kids[0].Kind != code.Text
	})
}

// receiverOf returns the variable that gets an expression, or the function that returns it, or nil.
func receiverOf(n *code.Node) *code.Node {
	outer := n.Parent
	if function := n.Within(code.Func); function != nil && (outer.Kind == code.Leave || outer == function) {
		if isLarge(function) && !isForPrompt(function) {
			return nil
		}
		outer = function.Parent
	}
	if outer == nil || outer.Kind != code.Define {
		return nil
	}
	return outer
}

// referencesIn returns the names and members that a module reads.
func (r *repository) referencesIn(m *code.Module) map[string][]*code.Node {
	if r.references[m] == nil {
		byName := map[string][]*code.Node{}
		m.Body.Walk(func(n *code.Node) {
			if n.Kind == code.Name || n.Kind == code.Member {
				byName[n.Name] = append(byName[n.Name], n)
			}
		})
		r.references[m] = byName
	}
	return r.references[m]
}

// loadUsers parses the files that seem to use a carrier.
func (s *Sources) loadUsers(c *carrier) {
	const most = 12 // each takes time, and a prompt is not put together in more places
	r := s.repository
	for _, file := range r.files {
		if r.users < most && len(file.Text) < large && !r.held[file.Path] && c.mayBeUsedIn(file) {
			r.users++
			s.loadAlone(file.Path)
		}
	}
}

func (c *carrier) mayBeUsedIn(file *RepositoryFile) bool {
	has := func(words string) bool { return strings.Contains(file.Text, words) }
	if paths.LanguageOf(file.Path) == paths.Text {
		return false
	}
	if c.file != nil {
		folder, name := filepath.Split(c.file.Path)
		return has(name) || has(filepath.Base(folder)) && has(filepath.Ext(name))
	}
	isLocal := c.def.Label() != c.def.Name
	return !isLocal && has(c.def.Name) && code.MayImport(file.Path, file.Text, c.def.Module.Path)
}
