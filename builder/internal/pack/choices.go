package pack

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/internal/template"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A choice is something that the declarations leave open and no toggle sets: which
// value a bool or a oneOf has, or whether an optional value is there. It is set like
// a toggle, so that render can reproduce any variant that lint has found.
const (
	choicePrefix  = "param."
	absentOption  = "absent"
	presentOption = "present"

	// fillerChoice makes values=longest take the most bytes, or a stranger's text the most tokens.
	fillerChoice                  = "values.filler"
	plainOption, wideOption       = "plain", "wide"
	costlyOption, expandingOption = "costly", "expanding"
)

// A node is a param, or a field of one, that some section reads.
type node struct {
	declared *Param
	// path is the param's name and the fields below it.
	path     []string
	parent   *node
	children []*node
	uses     []template.Use
	// toggled means that toggles set this very value, which their options then bound.
	toggled bool
	// choice is its index in Pack.Choices, or -1; values has an entry for each option.
	choice int
	values []value.Value
	// ends and length are the indexes of the choices that only a list, or what is in one, may have.
	ends   [2]*int
	length *int
}

func (n *node) name() string { return strings.Join(n.path, ".") }

func (n *node) used(kinds ...template.UseKind) bool {
	return slices.ContainsFunc(n.uses, func(use template.Use) bool { return slices.Contains(kinds, use.Kind) })
}

func (n *node) ancestry(yield func(*node) bool) {
	for n != nil && yield(n) {
		n = n.parent
	}
}

// below returns the node and all that it holds.
func (n *node) below() []*node {
	all := []*node{n}
	for _, child := range n.children {
		all = append(all, child.below()...)
	}
	return all
}

// node returns the node of a path, and adds it if it is new. Loading adds them all.
func (p *Pack) node(path string) *node {
	if known := p.nodes[path]; known != nil {
		return known
	}
	n := &node{path: strings.Split(path, template.PathSeparator), choice: -1}
	p.nodes[path] = n
	if last := len(n.path) - 1; last == 0 {
		n.declared = p.Param(path)
	} else {
		n.parent = p.node(strings.Join(n.path[:last], template.PathSeparator))
		n.parent.children = append(n.parent.children, n)
		n.declared = cmp.Or(n.parent.declared.field(n.path[last]), n.parent.declared.undeclaredField(n.path[last]))
	}
	return n
}

// undeclaredField stands for a key of a map that declares none.
func (p *Param) undeclaredField(name string) *Param {
	return &Param{Name: name, At: p.At, kind: value.String, maxChars: p.maxChars, quoted: p.quoted, verbatim: p.verbatim, Untrusted: p.quoted}
}

// reached returns the nodes whose values matter to a use.
func (p *Pack) reached(use template.Use) []*node {
	n := p.node(use.Path)
	switch {
	case n.path[len(n.path)-1] == template.AnyKey && n.parent != nil:
		n = n.parent
	case use.Kind != template.Printed && use.Kind != template.Examined:
		return slices.Collect(n.ancestry)
	}
	return append(slices.Collect(n.ancestry), n.below()[1:]...)
}

// choices finds the pack's choices, and which of them each section reads.
func (l *loader) choices() {
	p := l.pack
	p.nodes = map[string]*node{}
	for i := range p.Sections {
		for _, use := range p.Sections[i].uses() {
			n := p.node(use.Path)
			n.uses = append(n.uses, use)
		}
	}
	for i := range p.Params {
		param := &p.Params[i]
		if !l.hasTemplate && param.listsValues() {
			p.node(param.Name) // a builder may read it
		}
		if p.nodes[param.Name] != nil && !param.Loaded && !param.Secret && (l.hasTemplate || param.listsValues()) {
			var patches []value.Value
			for _, t := range param.Toggles {
				for _, patch := range p.Toggles[t].patches {
					if field, ok := patch.Lookup(param.Name); ok {
						patches = append(patches, field.Value)
					}
				}
			}
			p.addChoices(p.nodes[param.Name], p.samples.Get(param.Name), patches, true)
		}
	}
	for i := range p.Sections {
		p.addListChoicesOf(&p.Sections[i])
	}
	l.addFillerChoice()
	for i, choice := range p.Choices {
		p.choiceIndex[choice.Name] = i
	}
	for i := range p.Sections {
		p.Sections[i].Choices = p.choicesOf(&p.Sections[i])
	}
}

func (l *loader) addFillerChoice() {
	p, options := l.pack, []string{plainOption}
	if !p.wideFiller && l.hasTemplate {
		options = append(options, wideOption)
	}
	if slices.ContainsFunc(p.Params, func(param Param) bool { return param.growsStrangersText() }) {
		options = append(options, costlyOption, expandingOption)
	}
	if p.Grows() && len(options) > 1 {
		p.Choices = append(p.Choices, Toggle{Name: fillerChoice, Options: options})
	}
}

func (p *Param) growsStrangersText() bool {
	return p.takesStrangersText() && p.maxChars > 0 ||
		slices.ContainsFunc(p.fields, func(field Param) bool { return field.growsStrangersText() })
}

func (p *Param) listsValues() bool {
	return p.kind == value.Bool || p.oneOf != nil || slices.ContainsFunc(p.fields, func(field Param) bool { return field.listsValues() })
}

// addChoices takes the value that a node has when nothing is chosen. That is not
// certain in a list, whose items differ, nor under a longest.
func (p *Pack) addChoices(n *node, sample value.Value, patches []value.Value, certain bool) {
	declared := n.declared
	p.addFields(n)
	certain = certain && declared.longest.Kind == value.Null
	n.toggled = len(patches) > 0
	if n.toggled && (declared.kind != value.Object || isBlank(sample)) {
		for _, inner := range n.below() {
			inner.toggled = true
		}
		return
	}
	if options := n.options(sample, certain); !n.toggled && len(options) > 1 {
		n.choice = len(p.Choices)
		p.Choices = append(p.Choices, Toggle{Name: choicePrefix + choiceName(n.name()), Options: options, At: declared.At})
		for i, v := range n.values {
			if v.Scalar() && (declared.kind == value.Bool || declared.oneOf != nil) {
				p.Choices[n.choice].listed = append(p.Choices[n.choice].listed, options[i])
			}
		}
		p.Choices[n.choice].unsized = slices.ContainsFunc(n.uses, func(use template.Use) bool {
			cause, _ := n.sizeDoubt(use, "")
			return cause != "" && !use.Hashed
		})
	}
	for _, child := range n.children {
		var inner []value.Value
		for _, patch := range patches {
			if field, ok := patch.Lookup(child.declared.Name); ok {
				inner = append(inner, field.Value)
			}
		}
		p.addChoices(child, sample.Get(child.declared.Name), inner, certain && declared.kind != value.List && (!child.declared.Required || !isBlank(sample)))
	}
}

// addFields makes a node of each declared field, however deep, since an invented value needs the required ones.
func (p *Pack) addFields(n *node) {
	for _, field := range n.declared.fields {
		p.addFields(p.node(strings.Join(append(slices.Clone(n.path), field.Name), template.PathSeparator)))
	}
}

// choiceName keeps a key that a template looks up fit for a command line.
func choiceName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '=' || unicode.IsSpace(r) {
			return '_'
		}
		return r
	}, name)
}

// options lists what a node can be, and fills in its values. The first leaves it as it is.
func (n *node) options(sample value.Value, certain bool) []string {
	declared, options := n.declared, []string{sampleOption}
	n.values = []value.Value{{}}
	add := func(name string, v value.Value) {
		if slices.ContainsFunc(options, func(taken string) bool { return strings.EqualFold(taken, name) }) || name == "" {
			name = "option-" + strconv.Itoa(len(options))
		}
		options, n.values = append(options, name), append(n.values, v)
	}
	hasDefault := declared.fallback.Kind != value.Null
	// To a test, a bool that is false and one that is absent are the same.
	onlyTested := declared.kind == value.Bool && !n.used(template.Printed, template.Examined) && (n.parent == nil || !n.parent.used(template.Printed))
	if (!declared.Required || hasDefault) && !onlyTested && (!isBlank(sample) || !certain || hasDefault && declared.grows()) {
		add(absentOption, value.Value{})
	}
	if isBlank(sample) && declared.fallback.Scalar() {
		sample = declared.fallback
	}
	if declared.kind != value.Bool && (declared.oneOf == nil || declared.kind == value.List) && (isBlank(sample) || !sample.Truthy() || !certain && n.parent != nil) {
		add(presentOption, n.invented())
	}
	for _, exact := range n.exactValues() {
		same := exact.Text == sample.Text && !declared.grows() || onlyTested && exact.Truthy() == sample.Truthy()
		if !same || !certain {
			add(optionName(exact.Text), exact)
		}
	}
	return options
}

// optionName returns a value if it can name an option: an option goes into every
// report, where a long value would be in the way, and might be a key.
func optionName(s string) string {
	if len(s) > 16 || s == absentOption || s == presentOption || strings.ContainsFunc(s, func(r rune) bool { return !isNameChar(r) }) {
		return ""
	}
	return s
}

// exactValues are those that are worth trying one by one.
func (n *node) exactValues() []value.Value {
	declared := n.declared
	if declared.kind == value.Bool {
		return []value.Value{value.NewBool(true, declared.At), value.NewBool(false, declared.At)}
	}
	exact, seen := slices.Clone(declared.options), map[string]bool{}
	if declared.oneOf == nil && declared.fields == nil && declared.kind != value.Object && !declared.timezone {
		for _, use := range n.uses {
			literal := use.Literal
			if use.Kind == template.Tested && declared.kind == value.Number {
				literal = "0"
			}
			if literal != "" && !seen[literal] && (declared.maxChars == 0 || text.Chars(literal) <= declared.maxChars) {
				exact, seen[literal] = append(exact, value.NewString(literal, use.At)), true
			}
		}
	}
	for i := range exact {
		exact[i].Kind = value.String
		if declared.kind == value.Number {
			exact[i].Kind = value.Number
		}
	}
	return exact
}

// invented returns a small legal value for a node that has no sample.
func (n *node) invented() value.Value {
	declared := n.declared
	v := value.NewString("x", declared.At)
	switch {
	case declared.longest.Kind != value.Null:
		return declared.longest
	case declared.kind == value.Bool:
		return value.NewBool(true, declared.At)
	case declared.kind == value.Number:
		return value.NewInt(1, declared.At)
	case declared.kind == value.Object || len(n.children) > 0:
		// A map of blanks counts as a value, so the optional fields can all be absent.
		v = value.Value{Kind: value.Object, At: declared.At, Fields: []value.Field{{Key: "x"}}}
		if declared.fields != nil {
			v.Fields[0].Key = declared.fields[0].Name
		}
		for _, child := range n.children {
			if child.declared.Required {
				v = withField(v, child.declared.Name, child.invented())
			}
		}
	case declared.oneOf != nil:
		v = n.exactValues()[0]
	case declared.timezone:
		v = value.NewString("UTC", declared.At)
	}
	if declared.kind == value.List {
		return value.Value{Kind: value.List, At: declared.At, Items: []value.Value{v}}
	}
	return v
}

// withField sets a field, and unlike Value.With keeps one that is null.
func withField(object value.Value, key string, to value.Value) value.Value {
	object.Fields = slices.Clone(object.Fields)
	field := value.Field{Key: key, Value: to, AnyKey: key == template.AnyKey}
	if i := slices.IndexFunc(object.Fields, func(f value.Field) bool { return f.Key == key }); i >= 0 {
		object.Fields[i] = field
	} else if to.Kind != value.Null {
		object.Fields = append(object.Fields, field)
	}
	return object
}

// choose applies a variant's choices to a value. The items of a list get the same ones, since
// what makes one item largest makes each of them so, unless it is at an end that is trimmed.
func (p *Pack) choose(n *node, current value.Value, v Variant, at ends, grow func(*Param, value.Value) value.Value) value.Value {
	isPlainList := n.declared.kind == value.List && n.declared.oneOf != nil
	i := p.optionAt(n, v, at)
	if isPlainList && i > 0 && n.values[i].Scalar() { // an end's value is for that item alone
		i = p.optionAt(n, v, ends{})
	}
	switch {
	case i <= 0:
	case p.Choices[n.choice].Options[i] == absentOption:
		return value.Value{}
	case p.Choices[n.choice].Options[i] != presentOption:
		current = n.filledWith(current, n.values[i])
	case isBlank(current) || !current.Truthy():
		current = grow(n.declared, n.values[i])
	}
	current = p.withLength(n, current, v)
	if len(n.children) == 0 && !isPlainList {
		return current
	}
	inObject := func(object value.Value, at ends) value.Value {
		for _, child := range n.children {
			if key := child.declared.Name; object.Kind == value.Object {
				object = withField(object, key, p.choose(child, object.Get(key), v, at, grow))
			}
		}
		return object
	}
	current.Items = slices.Clone(current.Items)
	for i, item := range current.Items {
		current.Items[i] = inObject(item, at.of(i, len(current.Items)))
		if option := p.optionAt(n, v, at.of(i, len(current.Items))); isPlainList && option > 0 && n.values[option].Scalar() {
			current.Items[i] = n.values[option]
		}
	}
	return inObject(current, at)
}

func (n *node) filledWith(current, exact value.Value) value.Value {
	if n.declared.kind != value.List {
		return exact
	}
	return value.Value{Kind: value.List, At: n.declared.At, Items: slices.Repeat([]value.Value{exact}, max(1, len(current.Items)))}
}

func (p *Pack) choicesOf(spec *SectionSpec) []int {
	var indexes []int
	filler, hasFiller := p.choiceIndex[fillerChoice]
	for _, use := range spec.uses() {
		for _, n := range p.reached(use) {
			if n.choice >= 0 {
				indexes = append(indexes, n.choice)
			}
			indexes = append(indexes, n.listChoices()...)
			if hasFiller && n.declared.maxChars+n.declared.maxItems > 0 {
				indexes = append(indexes, filler)
			}
		}
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}
