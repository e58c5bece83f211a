package code

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

var (
	// templateTag is a raw block, a comment, a statement or an expression of Jinja, Handlebars or Go.
	templateTag = text.LazyRegexp(`(?s)\{%[-+]?\s*raw\s*[-+]?%\}(.*?)\{%[-+]?\s*endraw\s*[-+]?%\}|\{#.*?#\}|\{\{[-~ ]*(?:!--.*?--|!.*?|/\*.*?\*/)[-~ ]*\}\}|` +
		`\{%[-+]?\s*(.*?)\s*[-+]?%\}|\{\{\{?[-~]?\s*((?:[^{}\n]|\n[^{}\n])*?)\s*[-~]?\}?\}\}`)
	blockTag      = text.LazyRegexp(`\{%[-+]?\s*(?:if|for|include)\b|\{\{[-~]?\s*#?(?:if|each|range|unless) `)
	templateToken = text.LazyRegexp(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\.?[\pL_]\w*\(?|\d+(?:\.\d+)?|[=!<>]=|[<>|]`)
	loopHead      = text.LazyRegexp(`^(?:\w+\s*,\s*)?(\w+)\s+in\s+`)
	// comparisons stand between their operands, and prefixComparisons ahead of them.
	comparisons, prefixComparisons = strings.Fields("== != < <= > >= in"), strings.Fields("eq ne lt le gt ge")
	templateWords                  = strings.Fields("and or not is if else defined none true false None True False")
)

// HasTemplateTags reports whether a string branches as a template does.
func HasTemplateTags(s string) bool { return strings.Contains(s, "{") && blockTag().MatchString(s) }

// ReadTextFile reads a file as a template. Its front matter is as a rule for the program, so nothing expects that to show.
func ReadTextFile(file *text.File) *Node {
	_, body := text.FrontMatter(file.Text)
	template := ReadTemplate(file.Excerpt(body, len(file.Text)))
	if body == 0 {
		return template
	}
	return group(node(Test, "", ReadTemplate(file.Excerpt(0, body))), template)
}

// ReadTemplate reads text that may hold the tags of a template. It knows only what the
// engines share, so a tag that it cannot place ends a passage and nothing more.
func ReadTemplate(t text.Traced) *Node {
	r := templateReader{source: t, open: []openBlock{{body: group()}}}
	end := 0
	for _, m := range templateTag().FindAllStringSubmatchIndex(t.Text, -1) {
		r.text(t.Slice(end, m[0]))
		switch end = m[1]; {
		case m[2] >= 0:
			r.text(t.Slice(m[2], m[3]))
		case m[4] >= 0:
			r.statement(m[4], m[5])
		case m[6] >= 0 && strings.HasPrefix(t.Text[m[6]:m[7]], ">"):
			r.partial(t.Slice(m[6]+1, m[7]).TrimSpace())
		case m[6] >= 0 && isStatement(t.Text[m[6]:m[7]]):
			r.statement(m[6], m[7])
		case m[6] >= 0:
			r.current.Kids = append(r.current.Kids, r.expression(m[6], m[7]))
		}
	}
	r.text(t.Slice(end, len(t.Text)))
	return r.open[0].body
}

func isStatement(s string) bool {
	word, _, _ := strings.Cut(s, " ")
	return strings.IndexAny(s, "#/^") == 0 || slices.Contains([]string{"if", "else", "end", "range", "with", "define"}, word)
}

type templateReader struct {
	source  text.Traced
	open    []openBlock
	current *Node
}

// An openBlock is where the next text goes, and the If that an else would belong to.
type openBlock struct{ body, choice *Node }

func (r *templateReader) add(n *Node) {
	body := r.open[len(r.open)-1].body
	body.Kids = append(body.Kids, n)
}

func (r *templateReader) text(t text.Traced) {
	if r.current == nil {
		r.current = node(Text, "")
		r.add(r.current)
	}
	r.current.Parts = append(r.current.Parts, t)
}

// partial takes {{> name}}, whose name is as a rule that of a file.
func (r *templateReader) partial(tag text.Traced) {
	name, _, _ := strings.Cut(tag.Text, " ")
	r.current.Kids = append(r.current.Kids, node(Call, "", node(Name, "Path"), &Node{Kind: Text, Parts: []text.Traced{tag.Slice(0, len(name))}}))
}

func (r *templateReader) statement(start, end int) {
	r.current = nil
	all, top := r.source.Text[start:end], &r.open[len(r.open)-1]
	word, rest, _ := strings.Cut(strings.Replace(all, "else if ", "elif ", 1), " ")
	start = end - len(rest)
	choose := func(condition *Node) *Node {
		n := branch(rest, condition, nil, nil)
		r.add(n)
		return n
	}
	word, isBlock := strings.CutPrefix(word, "#")
	switch {
	case word == "if", word == "with" && !strings.Contains(rest, "="):
		n := choose(r.condition(start, end))
		r.open = append(r.open, openBlock{n.Kids[1], n})
	case word == "unless":
		r.open = append(r.open, openBlock{body: choose(r.condition(start, end)).Kids[2]})
	case word == "for", word == "each", word == "range":
		head := append(loopHead().FindStringSubmatch(rest), "", "this")
		items := node(Each, "", r.expression(start+len(head[0]), end))
		r.add(node(Define, head[1], items))
		rest = rest[len(head[0]):]
		n := choose(items)
		r.open = append(r.open, openBlock{n.Kids[1], n})
	case word == "macro":
		name, _, _ := strings.Cut(rest, "(")
		r.add(node(Field, strings.TrimSpace(name), nil)) // it prints nothing until something calls it
		r.open = append(r.open, openBlock{body: top.body.Kids[len(top.body.Kids)-1].Kids[0]})
	case word == "set" && strings.Contains(rest, "="):
		name, _, _ := strings.Cut(rest, "=")
		r.add(node(Define, strings.TrimSpace(name), r.expression(start+len(name)+1, end)))
		r.add(node(Name, strings.TrimSpace(name))) // an included template may print it
	case word == "else" && top.choice != nil:
		top.body = top.choice.Kids[2]
	case word == "elif" && top.choice != nil:
		top.body = top.choice.Kids[2]
		top.choice = choose(r.condition(start, end))
		top.body = top.choice.Kids[1]
	case isBlock, strings.HasPrefix(word, "^"): // a helper of the project's own, or a section of Mustache
		rest, start = all[1:], end-len(all)+1
		n := choose(r.condition(start, end))
		r.open = append(r.open, openBlock{n.Kids[1+strings.Count(all[:1], "^")], n})
	case (slices.Contains([]string{"end", "endif", "endfor", "endmacro"}, word) || strings.HasPrefix(word, "/")) && len(r.open) > 1:
		r.open = r.open[:len(r.open)-1]
	default:
		r.add(r.expression(start, end))
	}
}

// condition takes constants that are given to a helper or a method as compared with the names beside them.
func (r *templateReader) condition(start, end int) *Node {
	all, given := group(), group()
	for _, kid := range r.expression(start, end).Kids {
		if kid.Kind == Text || kid.Kind == Number {
			given.Kids = append(given.Kids, kid)
		} else {
			all.Kids = append(all.Kids, kid)
		}
	}
	if given.Kids == nil {
		return all
	}
	return node(Test, "in", given, all)
}

// expression keeps the names and the strings of an expression. All that stands beside an
// operator that compares is only compared.
func (r *templateReader) expression(start, end int) *Node {
	all, previous := group(), ""
	var comparison *Node
	for _, m := range templateToken().FindAllStringIndex(r.source.Text[start:end], -1) {
		token, isCall := strings.CutSuffix(r.source.Text[start+m[0]:start+m[1]], "(")
		into := all
		if comparison != nil {
			into = comparison
		}
		switch last := len(into.Kids) - 1; {
		case slices.Contains(comparisons, token), slices.Contains(prefixComparisons, token):
			comparison = node(Test, token)
			if last = len(all.Kids) - 1; last >= 0 && slices.Contains(comparisons, token) {
				comparison.Kids, all.Kids = []*Node{all.Kids[last]}, all.Kids[:last]
			}
			all.Kids = append(all.Kids, comparison)
		case slices.Contains(templateWords, token):
			comparison = nil
		case token == "length" && previous == "|" && last >= 0:
			into.Kids[last] = node(Member, token, into.Kids[last])
		case token == "|" || previous == "|":
		case '0' <= token[0] && token[0] <= '9':
			into.Kids = append(into.Kids, node(Number, token))
		case token[0] == '"' || token[0] == '\'':
			into.Kids = append(into.Kids, &Node{Kind: Text, Parts: []text.Traced{r.source.Slice(start+m[0]+1, start+m[1]-1)}})
		case token[0] == '.' && last >= 0:
			into.Kids[last] = node(Member, token[1:], into.Kids[last])
		case token[0] == '.', isCall: // a macro may be another template's
			into.Kids = append(into.Kids, node(Member, strings.TrimPrefix(token, "."), nil))
		default:
			into.Kids = append(into.Kids, node(Name, token))
		}
		previous = token
	}
	return all
}

var quotedPiece = text.LazyRegexp("(?:\\\\[nrt])*([^\"'`\\\\\n]+)")

// ReadQuoted stands in for the reader of any other language. It cannot tell strings from
// code, so it is good only for finding where an output is written.
func ReadQuoted(file *text.File) *Node {
	all := group()
	for _, m := range quotedPiece().FindAllStringSubmatchIndex(file.Text, -1) {
		all.Kids = append(all.Kids, &Node{Kind: Text, Parts: []text.Traced{file.Excerpt(m[2], m[3])}})
	}
	return all
}
