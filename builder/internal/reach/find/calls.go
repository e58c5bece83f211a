package find

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
	"github.com/remoteclaw/promptscope/builder/text"
)

// What a call does with its arguments is told from the callee's name, in any language.
var (
	logs = text.LazyRegexp(`(?i)(?:^|\.)_*(?:log|logs|logging|\w*logger|slog|klog|warnings|stderr|tracer|telemetry|performance|diagnostics|errors)\.|^console\.(?:[^l]|log.)|` +
		`\.(?:log|debug|(?:on|emit)?(?:warn|warning)|on(?:error|log|progress|status)|exception|errorf|fatalf?)$|^(?:_?log|debug|warn|panic|assert|invariant|sys\.exit|promise\.reject)$|(?-i:[a-z]Error|^Error|Exception)$`)
	prints   = text.LazyRegexp(`^(?:print|println|console\.log|fmt\.Print\w*|(?:sys|process)\.stdout\.write|(?:click|typer)\.s?echo)$|console\.print$`)
	compares = text.LazyRegexp(`(?i)^(?:re|regexp)\.\w+$|^(?:RegExp|isinstance|hasattr|len|require|__require)$|` +
		`\.(?:includes|has|hasOwn\w*|contains\w*|startswith|endswith|hasprefix|hassuffix|equalfold|index|indexof|lastindexof|count|test|match|matchstring|fullmatch|exec|strftime)$`)
	// reshapes is a method of text or of a list, so that its owner is no logger, whatever its name.
	reshapes = text.LazyRegexp(`\.(?:join|map|filter|slice|concat|trim\w*|[lr]?strip|format|replace\w*|split\w*|get|items|values|render)$`)
	// decides gives only a yes or a no, so that its owner is not printed either.
	decides = text.LazyRegexp(`(?i)\.(?:includes|has|startswith|endswith|some|every)$`)
	// looksUp takes a key, or what to look for, ahead of anything that it may give back.
	looksUp = text.LazyRegexp(`(?i)(?:^|\.)(?:get|pop|setdefault|getenv|lookupenv|split|rsplit|partition|[lr]?strip|removeprefix|removesuffix|strings\.(?:trim|cut)\w*|template\.new)$`)
	// replaces takes what to look for, if another argument follows it.
	replaces = text.LazyRegexp(`(?i)\.replace(?:all)?$|^re\.sub$`)
	// runs takes a command or a request, of which only the answer may be printed.
	runs = text.LazyRegexp(`^(?:fetch|exec\.Command\w*|subprocess\.\w+|os\.(?:system|popen))$|(?:^|\.)(?:exec|execFile|spawn)Sync$`)
	// declares makes a field of a model, whose other arguments describe it to a programmer.
	declares = text.LazyRegexp(`(?:^|\.)[fF]ield$`)
)

func (f *finder) call(n *code.Node, t trail) {
	callee, args := n.Kids[0], n.Kids[1:]
	path := callee.Path()
	functions := f.values(callee, 0)
	own := callee.Name != "get" && slices.ContainsFunc(functions, isFunction) || callee.Kind == code.Name && functions[0].Kind == code.Param
	if f.isLog(n, functions) {
		return
	}
	// A package's function has the text as its first argument, where a method has it as its owner.
	subject := 0
	if strings.HasPrefix(path, "strings.") {
		subject = 1
	}
	switch {
	case own || len(args) <= subject:
	case looksUp().MatchString(path), len(args) > subject+1 && replaces().MatchString(path):
		if key, ok := args[subject].Constant(); ok && replaces().MatchString(path) {
			f.noteReplaced(key)
		} else if subject == 0 && callee.Kind == code.Member {
			f.noteKey(callee.Kids[0], args[0], t)
		} else {
			f.noteKey(args[0], args[subject], t)
		}
		f.visit(args[subject], t.atMost(tested))
		args = slices.Delete(slices.Clone(args), subject, subject+1)
	case declares().MatchString(path):
		args = slices.DeleteFunc(slices.Clone(args), func(arg *code.Node) bool { return arg.Kind == code.Entry && !strings.HasPrefix(arg.Name, "default") })
	case decides().MatchString(path):
		t = t.atMost(tested)
	case compares().MatchString(path):
		f.visitAll(args, t.atMost(tested))
		args = nil
	case runs().MatchString(path):
		f.visitAll(args, t.atMost(located))
		args = nil
	}
	f.visit(callee, t)
	if len(args) == len(n.Kids)-1 && !slices.ContainsFunc(functions, func(v *code.Node) bool { return !isFunction(v) }) {
		f.pass(functions, args, t)
		return
	}
	for _, arg := range args {
		f.handOver(arg, t)
	}
}

// handOver follows an argument whose parameter is not known.
func (f *finder) handOver(arg *code.Node, t trail) {
	if isDropped(arg.Parent) {
		f.doubtLiterals(arg)
	}
	f.visit(arg, t)
}

// isLog reports whether a call is to log or to make an error. One of the project's own
// functions that gives a result is followed, whatever its name.
func (f *finder) isLog(call *code.Node, functions []*code.Node) bool {
	path, stream := call.Kids[0].Path(), ""
	for _, arg := range call.Kids[1:] {
		if arg.Kind == code.Entry && arg.Name == "file" {
			stream = arg.Kids[0].Path()
		} else if strings.HasSuffix(strings.ToLower(arg.Path()), ".stderr") {
			return true
		}
	}
	if prints().MatchString(path) {
		return strings.HasSuffix(stream, "stderr") || !f.printsPrompt && (stream == "" || strings.HasSuffix(stream, "stdout"))
	}
	return logs().MatchString(path) && !call.Adds() && !reshapes().MatchString(path) && !slices.ContainsFunc(functions, givesResult)
}

func givesResult(function *code.Node) (gives bool) {
	if isFunction(function) {
		function.Walk(func(n *code.Node) {
			gives = gives || n.Kind == code.Leave && len(n.Kids) > 0 && (n.Kids[0].Kind != code.Group || len(n.Kids[0].Kids) > 0)
		})
	}
	return gives
}

func isFunction(n *code.Node) bool { return n.Kind == code.Func }

// pass leaves each argument to its parameter, so that what a helper only logs, throws or
// looks up is no passage.
func (f *finder) pass(functions, args []*code.Node, t trail) {
	for _, function := range functions {
		for i, arg := range args {
			param := paramFor(function, args, i)
			if param == nil || param.Name == "" { // a pattern takes no argument whole
				f.handOver(arg, t)
				continue
			}
			if f.doubted[param] && isDropped(arg.Parent) {
				f.doubtLiterals(arg)
			}
			f.passed[param] = append(f.passed[param], waiting{arg, t})
			f.visit(arg, t.through(param, f.uses[param]))
		}
	}
}

// paramFor returns the parameter or the pattern that takes one of a call's arguments, or nil.
func paramFor(function *code.Node, args []*code.Node, i int) *code.Node {
	params := slices.DeleteFunc(slices.Clone(function.Kids), func(kid *code.Node) bool { return kid.Kind != code.Param })
	if args[i].Kind == code.Entry {
		i = slices.IndexFunc(params, func(param *code.Node) bool { return param.Label() == args[i].Name })
	} else if args[0].Kind == code.Self {
		return nil // in Python it may stand for self, which shifts the others
	} else if rest := slices.IndexFunc(params, func(param *code.Node) bool { return param.Rest }); rest >= 0 {
		i = min(i, rest)
	}
	if i < 0 || i >= len(params) {
		return nil
	}
	return params[i]
}

func (f *finder) noteReplaced(placeholder string) {
	if len(placeholder) > 2 && strings.ContainsFunc(placeholder, match.IsLetter) {
		f.replaced = appendNew(f.replaced, placeholder)
	}
}

// followAdditions takes each addition that was met in a test or a log for printed, if what it adds to is.
func (f *finder) followAdditions() {
	for _, addition := range f.additions {
		if !f.isPrinted(addition.node) && f.holdsPrinted(addition.node.Kids[0].Kids[0], 0) {
			addition.use = printed
			f.follow(addition.node, addition.trail)
		}
	}
}

// holdsPrinted reports whether a variable or a member is printed, under this name or that of its callers.
func (f *finder) holdsPrinted(n *code.Node, depth int) bool {
	return depth < deepest/2 && slices.ContainsFunc(f.referents(n), func(def *code.Node) bool {
		isPrintedThere := func(arg waiting) bool { return f.holdsPrinted(arg.node, depth+1) }
		return f.isPrinted(def) || slices.ContainsFunc(f.passed[def], isPrintedThere)
	})
}
