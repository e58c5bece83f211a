package wide

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/text"
)

// This file has the exceptions: what is only compared, a key, logged or thrown. A name that
// these patterns lack makes a text count, so they need not be complete.
var (
	compares = text.LazyRegexp(`(?i)^(?:re\.compile|regexp\.\w*compile|RegExp|hasattr|require)$|` +
		`\.(?:includes|has|hasOwn\w*|contains|startswith|endswith|hasprefix|hassuffix|equalfold|indexof|test)$`)
	// seeks takes a key, or what to look for, as its first argument.
	seeks = text.LazyRegexp(`(?i)\.(?:get|getenv|replace|replaceall|split|removeprefix|removesuffix)$|^re\.\w+$`)
	// A logger is known by its own name, and a level by its method's.
	logger  = text.LazyRegexp(`(?i)(?:^|[._])(?:console|log|logging|\w*logger\w*|slog|stderr|warnings)\.`)
	level   = text.LazyRegexp(`(?i)(?:^|\.)_?(?:log|trace|debug|info|warn|warning|error|exception|critical|fatal|print|write|(?:on|emit)warn(?:ing)?)(?:f|ln)?$`)
	builtIn = text.LazyRegexp(`^(?:console|logging|warnings|slog)\.`)
	prints  = text.LazyRegexp(`^(?:print|println|console\.(?:log|info)|fmt\.Print\w*|(?:sys|process)\.stdout\.write)$`)
	// throws are the ways that are no statement.
	throws = text.LazyRegexp(`^(?:panic|sys\.exit|errors\.New|fmt\.Errorf|Promise\.reject)$`)
)

// An inquiry follows one string to where it ends.
type inquiry struct {
	*net
	// asked keeps it from going in circles.
	asked map[*code.Node]bool
}

func (n *net) takes(t *tree, s *code.Node) bool {
	isDoc := func(holder *code.Node) bool { return holder.Kind == code.Group && holder.Name == code.Doc }
	if t.within(s, isDoc) != nil {
		return n.takesDocs()
	}
	return inquiry{n, map[*code.Node]bool{}}.mayShow(t, s)
}

// mayShow reports whether the value of an expression may become text.
func (q inquiry) mayShow(t *tree, n *code.Node) bool {
	if q.asked[n] {
		return false
	}
	q.asked[n] = true
	// escapes means that the value was given to a function, which may have kept it.
	escapes := false
	for parent := t.parents[n]; parent != nil; n, parent = parent, t.parents[parent] {
		switch {
		case parent.Kind == code.Func:
			return true
		case parent.Kind == code.Leave && slices.Contains(parent.Aside, n):
			return q.isCaught(t, parent)
		case isComparison(parent), parent.Kind == code.Index && parent.Kids[1] == n && isKey(parent, n):
			return escapes
		case parent.Kind == code.Define:
			return escapes || q.mayShowByName(t, parent)
		case parent.Kind == code.Call:
			if shows, isEnd := q.endsIn(t, parent, n); isEnd {
				return shows || escapes
			}
			escapes = escapes || parent.Kids[0] != n && adds(parent.Kids[0])
		}
	}
	return true
}

func isComparison(n *code.Node) bool {
	return n.Kind == code.Test && slices.Contains([]string{"==", "!=", "===", "!==", "in", "eq", "ne"}, n.Name)
}

// isKey is false for the values of a type, as in Literal["a"], which a tool's schema lists.
func isKey(index, key *code.Node) bool {
	return key.Kind != code.Group && !strings.HasSuffix(index.Kids[0].Path(), "Literal")
}

// endsIn reports whether a call is the end of one of its operands, and whether that may show all the same.
func (q inquiry) endsIn(t *tree, call, operand *code.Node) (shows, isEnd bool) {
	callee := call.Kids[0]
	path := callee.Path()
	sought := 1
	if strings.HasPrefix(path, "strings.") { // its first argument is the text
		sought = 2
	}
	switch {
	case operand == callee:
		return false, callee.Kind == code.Member && compares().MatchString(path)
	case compares().MatchString(path), seeks().MatchString(path) && slices.Index(call.Kids, operand) == sought:
		return callee.Name != "get" && callee.Name != "has" && q.keeps(callee), true
	case throws().MatchString(path):
		return q.isCaught(t, call), true
	case slices.ContainsFunc(call.Kids[1:], isStandardError):
		return false, true
	case prints().MatchString(path):
		return q.PrintsPrompt || slices.ContainsFunc(call.Kids, isOtherStream), true
	case !level().MatchString(path):
		return false, false
	case logger().MatchString(path):
		return !builtIn().MatchString(path) && q.isOwn(callee, (*tree).storesParams), true
	}
	// With no logger to go by, a call whose result is used, or that writes, makes text.
	return q.keeps(callee), t.isStatement(call) && !writes().MatchString(path)
}

var writes = text.LazyRegexp(`(?i)(?:print|write)\w*$`)

func isStandardError(arg *code.Node) bool {
	if arg.Kind == code.Entry && arg.Name == "file" {
		arg = arg.Kids[0]
	}
	return arg.Kind == code.Member && strings.EqualFold(arg.Name, "stderr")
}

func isOtherStream(arg *code.Node) bool {
	return arg.Kind == code.Entry && arg.Name == "file" && arg.Kids[0].Name != "stdout"
}

func (t *tree) isStatement(n *code.Node) bool {
	holder := t.within(n, func(around *code.Node) bool { return around.Kind != code.Group && around.Kind != code.If })
	return holder == nil || holder.Kind == code.Func
}

// mayShowByName follows a variable. One that nothing here reads, or that another file may, is taken.
func (q inquiry) mayShowByName(t *tree, def *code.Node) bool {
	uses := t.uses[def.Name]
	if t.parents[def].Kind == code.Class {
		return true
	}
	if t.within(def, isFunction) == nil {
		// The reader of JavaScript gives each top-level name to its module, which is no use of it.
		uses = slices.DeleteFunc(slices.Clone(uses), func(use *code.Node) bool {
			return t.parents[use].Kind == code.Define && t.parents[use].Name == def.Label()
		})
		isOtherUser := func(f *file) bool { return f != t.file && strings.Contains(f.written, def.Label()) }
		if len(uses) > 0 && slices.ContainsFunc(q.files(), isOtherUser) {
			return true
		}
	}
	return len(uses) == 0 || q.anyMayShow(t, uses)
}

func (q inquiry) anyMayShow(t *tree, uses []*code.Node) bool {
	return slices.ContainsFunc(uses, func(use *code.Node) bool { return q.mayShow(t, use) })
}

// adds reports whether a function holds on to its arguments, whatever becomes of its result.
func adds(callee *code.Node) bool {
	return (&code.Node{Kind: code.Call, Kids: []*code.Node{callee}}).Adds()
}

// keeps reports whether one of the project's own functions has a callee's name, and stores or returns what it is given.
func (q inquiry) keeps(callee *code.Node) bool { return q.isOwn(callee, q.keepsParams) }

// isOwn reports whether one of the project's own functions has a callee's name, and passes a test.
func (q inquiry) isOwn(callee *code.Node, keeps func(*tree, *code.Node) bool) bool {
	for t := range q.treesWith(callee.Label(), mayDefine) {
		for _, def := range t.defs[callee.Label()] {
			value := def.Kids[len(def.Kids)-1]
			if isFunction(value) && keeps(t, value) || value.Kind == code.Member && adds(value) {
				return true
			}
		}
	}
	return false
}

func (q inquiry) keepsParams(t *tree, function *code.Node) bool {
	return slices.ContainsFunc(function.Kids, func(param *code.Node) bool {
		return param.Kind == code.Param && (param.Name == "" || q.anyMayShow(t, t.uses[param.Name]))
	})
}

// storesParams asks more of a logger's method, which as a rule hands its text on to some stream:
// it has to store or return the text itself.
func (t *tree) storesParams(function *code.Node) bool {
	isEnd := func(n *code.Node) bool {
		return slices.Contains([]code.Kind{code.Store, code.Leave, code.Call, code.Test, code.Func}, n.Kind)
	}
	isKept := func(use *code.Node) bool {
		end := t.within(use, isEnd)
		if end == nil {
			return false
		}
		return end.Kind == code.Store || end.Kind == code.Leave || end.Adds() && !writes().MatchString(end.Path())
	}
	return slices.ContainsFunc(function.Kids, func(param *code.Node) bool {
		return param.Kind == code.Param && slices.ContainsFunc(t.uses[param.Name], isKept)
	})
}

// isCaught reports whether a handler makes text of what is thrown, in the same function or in one that calls it.
func (q inquiry) isCaught(t *tree, throw *code.Node) bool {
	if q.isHandled(t, throw) {
		return true
	}
	def := t.within(throw, func(n *code.Node) bool {
		return n.Name != "" && len(n.Kids) > 0 && (isFunction(n.Kids[0]) || n.Kind == code.Define && t.within(n, isFunction) == nil)
	})
	if def == nil {
		return false
	}
	for other := range q.treesWith(def.Label(), func(_, _ string) bool { return true }) {
		for _, n := range other.references[def.Label()] {
			if q.isHandled(other, n) {
				return true
			}
		}
	}
	return false
}

// isHandled reports whether a handler around a node makes text of its error.
func (q inquiry) isHandled(t *tree, n *code.Node) bool {
	if paths.LanguageOf(t.path) == paths.Go {
		function := t.within(n, isFunction)
		return function != nil && t.contains(function, func(use *code.Node) bool { return t.wordsError(use) && q.mayShow(t, use) })
	}
	isTry := func(around *code.Node) bool { return around.Kind == code.Group && around.Name == code.Try }
	for try := t.within(n, isTry); try != nil; try = t.within(try, isTry) {
		if slices.ContainsFunc(try.Kids, func(handler *code.Node) bool { return q.makesText(t, handler) }) {
			return true
		}
	}
	// A promise has its handler in a method.
	return t.within(n, func(call *code.Node) bool {
		isCatch := call.Kind == code.Call && call.Kids[0].Name == "catch" && len(call.Kids) > 1
		return isCatch && (!isFunction(call.Kids[1]) || q.keepsParams(t, call.Kids[1]))
	}) != nil
}

func (q inquiry) makesText(t *tree, handler *code.Node) bool {
	if handler.Kind != code.Group || handler.Name != code.Catch {
		return false
	}
	return t.contains(handler.Kids[0], func(use *code.Node) bool {
		isError := func(caught *code.Node) bool { return use.Kind == code.Name && use.Label() == caught.Label() }
		return (slices.ContainsFunc(handler.Aside, isError) || use.Name == "format_exc") && q.mayShow(t, use)
	})
}

// wordsError tells where Go turns an error into a string.
func (t *tree) wordsError(use *code.Node) bool {
	parent := t.parents[use]
	isFormatted := parent.Kind == code.Call && strings.HasPrefix(parent.Kids[0].Path(), "fmt.")
	return use.Kind == code.Member && use.Name == "Error" || use.Kind == code.Name && use.Label() == "err" && isFormatted
}
