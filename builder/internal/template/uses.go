package template

import (
	"math"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Use is one thing that a template does with a value. Its declaration and its
// uses together decide which of its values the sweep has to try, and whether that
// proves anything.
type Use struct {
	Origin
	Kind UseKind
	At   text.Place
	// Literal is the text that an examined value is compared with, if it is written out.
	Literal string
	// Otherwise is the most bytes that are printed when a tested value is absent.
	Otherwise int
}

// A UseKind says what is done with a value.
type UseKind uint8

// The kinds of use.
const (
	// Read says only that the value is named.
	Read UseKind = iota
	// Tested values matter by being there or not, and Examined ones by their content.
	Tested
	Examined
	Printed
	Ranged
	// ByPosition means that a list's items are not all treated alike.
	ByPosition
)

// AnyKey stands in a path for a key that is only known when the template runs.
const AnyKey = "*"

// unlimited is the Otherwise of a branch whose size is not known.
const unlimited = math.MaxInt32

// An Origin is a value that an expression comes from, and what has become of it.
type Origin struct {
	// Path is a param and its fields, joined by PathSeparator. A list adds nothing to it.
	Path string
	// Item is one item of the list at Path; Picked, a value reached by its position.
	Item, Picked bool
	// joined values are part of a longer text; Cut and Escaped ones are rewritten.
	joined, Cut, Escaped bool
	// Length, Hashed and Position values are derived, and hold none of its text.
	Length, Hashed, position bool
}

// PathSeparator is in no name.
const PathSeparator = "\x00"

func (o Origin) derived() bool {
	return o.joined || o.Cut || o.Escaped || o.Length || o.Hashed || o.position
}

type origins []Origin

func (all origins) changed(change func(*Origin)) origins {
	all = slices.Clone(all)
	for i := range all {
		change(&all[i])
	}
	return all
}

func (all origins) field(name string) origins {
	return all.changed(func(o *Origin) {
		if !o.derived() {
			o.Path, o.Item = o.Path+PathSeparator+name, false
		}
	})
}

func (all origins) positions() origins {
	return slices.DeleteFunc(slices.Clone(all), func(o Origin) bool { return !o.position })
}

func originsOf(args []binding) (all origins) {
	for _, arg := range args {
		all = union(all, arg.from)
	}
	return all
}

func (c *checker) use(n parse.Node, use Use, from origins) {
	for _, origin := range from {
		use.Origin, use.At = origin, placeOf(c.file, n)
		if !origin.position {
			c.Uses = append(c.Uses, use)
		}
	}
}

// test notes a branch on whether a value is empty.
func (c *checker) test(n parse.Node, from origins, otherwise int) {
	for _, origin := range from {
		use := Use{Kind: Tested, Otherwise: otherwise}
		if origin.Cut || origin.Picked && origin.Item {
			use.Kind = Examined
		}
		c.use(n, use, origins{origin})
	}
}

// follow notes what a function does with its arguments, and returns where its result comes from.
func (c *checker) follow(name *parse.IdentifierNode, args []binding) origins {
	all := originsOf(args)
	switch name.Ident {
	case "and", "or":
		c.test(name, originsOf(args[:len(args)-1]), unlimited)
		return all
	case "not":
		c.test(name, all, unlimited)
		return all.positions()
	case "eq", "ne", "lt", "le", "gt", "ge", "has":
		c.compare(name, args)
		return all.positions()
	case "len":
		return all.changed(func(o *Origin) { o.Length = true })
	case "hash":
		return all.changed(func(o *Origin) { o.Hashed = true })
	case "index":
		return c.index(name, args)
	case "slice":
		c.use(name, Use{Kind: Examined}, originsOf(args[1:]))
		if args[0].Kind == value.List {
			c.use(name, Use{Kind: ByPosition}, args[0].from)
			return args[0].from.changed(func(o *Origin) { o.Picked, o.Cut = true, true })
		}
		return args[0].from.changed(func(o *Origin) { o.Cut = true })
	case "html", "js", "urlquery":
		return all.changed(func(o *Origin) { o.Escaped = true })
	case "printf":
		escapes, cuts := verbsOf(args[0].literal)
		return all.changed(func(o *Origin) { o.joined, o.Escaped, o.Cut = true, o.Escaped || escapes, o.Cut || cuts })
	}
	return all.changed(func(o *Origin) { o.joined = true })
}

func verbsOf(format *string) (escapes, cuts bool) {
	if format == nil {
		return true, false
	}
	for _, verb := range strings.Split(strings.ReplaceAll(*format, "%%", ""), "%")[1:] {
		rest := strings.TrimLeft(verb, "+- 0123456789.[]")
		escapes = escapes || rest == "" || strings.IndexAny(rest, "svdtf") != 0
		cuts = cuts || strings.Contains(verb[:len(verb)-len(rest)], ".")
	}
	return escapes, cuts
}

func (c *checker) compare(name *parse.IdentifierNode, args []binding) {
	var literals []string
	for _, arg := range args {
		if arg.literal != nil {
			literals = append(literals, *arg.literal)
		}
	}
	for _, origin := range originsOf(args) {
		// Neither eq .name "" nor gt (len .list) 0 asks more than whether there is a value.
		if len(args) == 2 && len(literals) == 1 && name.Ident != "has" && (literals[0] == "" || literals[0] == "0" && origin.Length) {
			c.test(name, origins{origin}, unlimited)
			continue
		}
		c.use(name, Use{Kind: Examined}, origins{origin})
		for _, literal := range literals {
			if !origin.derived() {
				c.use(name, Use{Kind: Examined, Literal: literal}, origins{origin})
			}
		}
	}
}

func (c *checker) index(name *parse.IdentifierNode, args []binding) origins {
	from, kind := args[0].from, args[0].Kind
	for _, key := range args[1:] {
		c.use(name, Use{Kind: Examined}, key.from)
		switch {
		case kind == value.List || kind != value.Object && key.Kind == value.Number:
			c.use(name, Use{Kind: ByPosition}, from)
			from = from.changed(func(o *Origin) { o.Item, o.Picked = true, true })
		case key.literal != nil:
			from = from.field(*key.literal)
		default:
			from = from.field(AnyKey)
		}
		kind = value.Null
	}
	c.use(name, Use{Kind: Read}, from)
	return from
}

// mostBytes returns the most that a branch can print, or unlimited if it prints a value.
func mostBytes(list *parse.ListNode, depth int) int {
	if list == nil {
		return 0
	}
	const longestChain = 256
	total := 0
	for _, node := range list.Nodes {
		size := unlimited
		switch n := node.(type) {
		case *parse.TextNode:
			size = len(n.Text)
		case *parse.IfNode:
			if depth < longestChain {
				size = max(mostBytes(n.List, depth+1), mostBytes(n.ElseList, depth+1))
			}
		}
		total = min(total+size, unlimited)
	}
	return total
}
