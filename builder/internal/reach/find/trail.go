package find

import (
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
)

// A use is what becomes of a value.
type use int

const (
	// tested values are only compared, or looked up by.
	tested use = iota + 1
	// located values name a file.
	located
	printed
)

// A trail is how the finder came to a node.
type trail struct {
	use   use
	guess bool
	// via are the branches around the references that were followed.
	via []*code.Branch
}

func (t trail) rank() int {
	if t.guess {
		return 2 * int(t.use)
	}
	return 2*int(t.use) + 1
}

func (t trail) atMost(u use) trail {
	t.use = min(t.use, u)
	return t
}

// from returns the trail that leads on from a reference.
func (t trail) from(n *code.Node) trail {
	const deepest = 16
	var around []*code.Branch
	for b := n.Branch; b != nil && len(around) < deepest; b = b.Outer {
		around = append(around, b)
	}
	t.via = append(around, t.via[:min(len(t.via), deepest)]...)
	return t
}

// through returns the trail of an argument, given that of its parameter. An argument may always name a file.
func (t trail) through(param *code.Node, used trail) trail {
	outside := slices.IndexFunc(used.via, func(b *code.Branch) bool { return b.Node.Within(code.Func) != param.Parent })
	if outside < 0 {
		outside = len(used.via)
	}
	t.via = slices.Concat(used.via[:outside], t.via)
	return t.atMost(max(located, used.use))
}
