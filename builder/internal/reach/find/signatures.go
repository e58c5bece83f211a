package find

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Signature is what a function of JavaScript takes.
type Signature struct {
	// Names has "" for a parameter that is a pattern.
	Names    []string `json:"names"`
	Required []string `json:"required"`
	// TakesOneValue means that its only parameter is a text, a number, a bool or a list, and so is not all of the params.
	TakesOneValue bool `json:"takesOneValue"`
}

// Signatures returns those of each exported function and method, by the export's name.
func (s *Sources) Signatures() map[string]Signature {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := map[string]Signature{}
	var add func(name string, def *code.Node)
	add = func(name string, def *code.Node) {
		for _, v := range s.values(def, 0) {
			if v.Kind == code.Func {
				all[name] = s.signatureOf(v)
			}
			for _, kid := range v.Kids {
				switch {
				case strings.Contains(name, "."):
				case kid.Kind == code.Entry, kid.Kind == code.Define && v.Kind == code.Class:
					add(strings.TrimPrefix(name+"."+kid.Name, "."), kid)
				case v.Kind == code.Class && kid.Kind == code.Name && !slices.Contains(s.values(kid, 0), v):
					add(name, kid) // a base class, whose members its own replace
				}
			}
		}
	}
	for _, exports := range s.entry.Defs[code.Exports] {
		add("", exports)
	}
	return all
}

func (s *Sources) signatureOf(function *code.Node) (signature Signature) {
	params := those(function.Kids, func(kid *code.Node) bool { return kid.Kind == code.Param && !kid.Rest })
	for _, param := range params {
		signature.Names = append(signature.Names, param.Label())
		if param.Required {
			signature.Required = append(signature.Required, param.Label())
		}
	}
	signature.TakesOneValue = len(params) == 1 && s.isPlain(params[0])
	return signature
}

func (s *Sources) isPlain(param *code.Node) bool {
	uses := usesOfParam(param)
	if uses == nil || slices.ContainsFunc(uses, readsField) {
		return false
	}
	return s.isDeclaredPlain(param) || slices.ContainsFunc(uses, suitsNoMap) || !slices.ContainsFunc(uses, isMoreThanTested)
}

func (s *Sources) isDeclaredPlain(param *code.Node) bool {
	types := s.declarations()[param.Label()]
	mayBeMap := func(declared string) bool {
		kind, _ := kindOf(declared)
		return kind == "" || kind == "object"
	}
	return types != nil && !slices.ContainsFunc(types, mayBeMap)
}

// ofTextOrList is a method that no map of params has.
var ofTextOrList = text.LazyRegexp(`^(?:join|map|filter|forEach|slice|includes|trim\w*|replace\w*|split|to\w+Case|startsWith|endsWith)$`)

// usesOfParam returns where a function reads one of its parameters.
func usesOfParam(param *code.Node) (uses []*code.Node) {
	param.Parent.Walk(func(n *code.Node) {
		if n.Kind == code.Name && n.Name == param.Name {
			uses = append(uses, n)
		}
	})
	return uses
}

func readsField(use *code.Node) bool {
	outer := use.Parent
	if outer.Kind == code.Index {
		return outer.Kids[0] == use && outer.Kids[1].Kind != code.Number
	}
	return outer.Kind == code.Member && outer.Name != "length" && !outer.IsCallee()
}

func isMoreThanTested(use *code.Node) bool {
	return use.Parent.Kind != code.If || use.Parent.Kids[0] != use
}

// suitsNoMap reports whether a value is used as only a text or a list can be.
func suitsNoMap(use *code.Node) bool {
	switch outer := use.Parent; outer.Kind {
	case code.Group, code.Test:
		isText := func(n *code.Node) bool { return n.Kind == code.Text }
		return (outer.Name == code.Sum || strings.HasSuffix(outer.Name, "==")) && slices.ContainsFunc(outer.Kids, isText)
	case code.Member:
		return outer.IsCallee() && ofTextOrList().MatchString(outer.Name)
	case code.Index:
		return use == outer.Kids[1]
	default:
		return outer.Kind == code.Text || outer.Kind == code.Each
	}
}
