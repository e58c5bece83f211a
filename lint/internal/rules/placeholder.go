package rules

import (
	"strings"
	"sync"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var placeholderRule = Rule{
	ID: "placeholder", Severity: Warning,
	Summary: "what a broken template leaves behind",
	Details: `Finds undefined, None, [object Object], <no value>, <nil>, {name} and ${name}, and the statements and expressions
of Jinja and Handlebars. Code is passed over, and so are a shell's own variables, and "undefined" or "None" as an ordinary word.
A template file is skipped. In a .md or .txt FILE, slots are taken as meant, but for a lone {name} in a sentence, outside quotes.
To have them all found, pipe finished text to "lint -".`,
	Bad: `-- main.md --
You are talking to {userName}. Timezone: undefined`,
	Good: "-- main.md --\nIf a term is undefined, ask. In the config, `{userName}` stands for the sender.",
	skip: func(r Subject) string {
		if isTemplate(r.Source.Document()) {
			return "a template file is meant to have placeholders"
		}
		return ""
	},
	reads: readsPack,
	start: func(p *pass) Hooks {
		written := isWritten(p.document)
		prose := sync.OnceValue(func() string { return text.ReadMarkdown(p.document.Text).Prose() })
		isForm := written && !hasStraySlot(prose()) || p.document != nil && hasSlotsOnPurpose(p.document, prose)
		if written && isForm && slot().MatchString(prose()) {
			p.Skip(`slots such as {name} are taken as meant in a written file; pipe finished text to "lint -"`)
		}
		return Hooks{Text: func(piece *sweep.Piece) {
			for line := range piece.Markdown().ProseLines() {
				if !p.Full() {
					checkPlaceholders(p, piece, line, isForm)
				}
				if !written {
					findNone(p, piece, line)
				}
			}
		}}
	},
}

var placeholderPattern = text.LazyRegexp(`\bundefined\b|\[object [A-Z]\w+\]|<no value>|<nil>|%!\w\([^)]{0,80}\)|\bmap\[\w+:|\$\{[^{}]{1,80}\}|` +
	`\{\{\{?[~+-]? *(?:[#/>^&!*@$(.]|[\pL_]|['"][^{}:]*\|)[^{}]*\}\}\}?|` + // an expression, or a Handlebars block
	`\{%[+-]? *[a-z]+\b[^{}]*%\}|\{#[ -][^{}]*#\}|` + // a Jinja statement or comment
	`\{[A-Za-z_][\w.]*\}`)

var slot = text.LazyRegexp(`\{[A-Za-z_][\w.-]*\}`)

var (
	anySlot    = text.LazyRegexp(`[${]?\{[^{}\n]{1,80}\}`)
	quotedText = text.LazyRegexp(`"[^"\n]*"|“[^”\n]*”`)
)

// hasStraySlot is true of a file whose only slot is a {name} in running text. An application's
// template, or a form for the model, has more than one, or writes it another way, or in a quoted example.
func hasStraySlot(prose string) bool {
	slots := anySlot().FindAllString(prose, 2)
	if len(slots) != 1 || slot().FindString(slots[0]) != slots[0] {
		return false
	}
	return strings.Contains(quotedText().ReplaceAllString(prose, ""), " "+slots[0])
}

// hasSlotsOnPurpose is true of a file whose slots the agent fills in, as a command's or a
// workflow's are: it has front matter, many slots, or several in its code.
func hasSlotsOnPurpose(file *text.File, prose func() string) bool {
	const many, several = 16, 3
	all := len(slot().FindAllStringIndex(file.Text, many))
	if _, body := text.FrontMatter(file.Text); body > 0 || all == many {
		return true
	}
	return all >= several && all-len(slot().FindAllStringIndex(prose(), many)) >= several
}

func checkPlaceholders(p *pass, piece *sweep.Piece, line text.Line, isForm bool) {
	if !strings.ContainsAny(line.Text, "{<%") && !strings.Contains(line.Text, "undefined") &&
		!strings.Contains(line.Text, "[object ") && !strings.Contains(line.Text, "map[") {
		return
	}
	prose, words := line.Text, map[[2]string]bool{}
	for _, m := range placeholderPattern().FindAllStringIndex(prose, -1) {
		const reach = 80
		found, before, after := prose[m[0]:m[1]], prose[max(0, m[0]-reach):m[0]], prose[m[1]:min(len(prose), m[1]+reach)]
		ordinary := false
		switch {
		case p.Full():
			return
		case isForm && strings.HasSuffix(found, "}"), strings.Contains(before, "<") && inCodeTag().MatchString(before):
			ordinary = true
		case found == "undefined":
			// Judging it is slow, and a broken loop repeats it in one setting.
			if _, judged := words[[2]string{before, after}]; !judged {
				words[[2]string{before, after}] = isWord(before, after)
			}
			ordinary = words[[2]string{before, after}]
		case found[0] == '$':
			const script = 2000
			ordinary = isShell(found, piece.Text[max(0, line.Start+m[0]-script):line.Start+m[0]])
		case found[0] == '{':
			ordinary = isNotation(before, found, after)
		}
		if !ordinary && found != "undefined" {
			ordinary = teaches().MatchString(before[strings.LastIndex(before, ". ")+1:] + " " + strings.SplitN(after, ". ", 2)[0])
		}
		if !ordinary && !p.isUntrusted(piece, line.Start+m[0]) {
			p.in(piece, line.Start+m[0], line.Start+m[1], "", "%s looks like a value that was never filled in", text.Head(found, reach, text.Chars))
		}
	}
}

var (
	inCodeTag = text.LazyRegexp(`<(?:code|pre|kbd|tt)\b[^<]*$`)
	// teaches is a sentence about placeholders.
	teaches = text.LazyRegexp(`(?i)\b(?:placeholders?|syntax|interpolat\w+|substitut\w+|(?:template|environment|inserts? an?) (?:variables?|literals?|strings?|tags?)|(?:curly|double) (?:braces|brackets)|jinja2?|handlebars|mustache)\b`)
	// "undefined" is an ordinary word after these,
	proseBefore = text.LazyRegexp(`(?i)\b(?:is|are|be|being|was|were|been|remains?|remained|stays?|an|any|the|or|and|of|not|it|them|otherwise|still|as|avoid|` +
		`\w+ly|no|some|but|yet|becomes?|seems?|considered|isn't|aren't|it's) $`)
	// in a sentence that is about leaving something so, or about a program's values,
	proseAround = text.LazyRegexp(`(?i)\b(?:leaves?|leaving|left|keeps?|null|nil|nan|returns?|returned|returning|typeof|javascript|typescript|` +
		`assignable|variable|defaults|evaluates?|yields?|word|ambiguous|unclear|vague)\b`)
	// and ahead of a noun, which is any word but these.
	nextWord     = text.LazyRegexp(`^[ -][a-z]+`)
	functionWord = text.LazyRegexp(`^ (?:on|in|at|to|from|for|with|by|via|and|or|but|is|has|was|who|which|that|when|if|unless|about|as|today|now|only|the|an?|your)\b`)
	// But a template writes "Your timezone is undefined", and a person "If it is undefined".
	statesAValue = text.LazyRegexp(`(?i)\b(?:name|zone|timezone|directory|channel|id|user|agent|workspace|model|date|time|language|today) is $|` +
		`\b(?:you are|you have|hello|hi|dear|user|named) $|[\w*][:=] ?$`)
	conditional = text.LazyRegexp(`(?i)\b(?:if|when|whenever|where|whether|unless)\b[^.]*$`)
)

func isWord(before, after string) bool {
	if statesAValue().MatchString(before) && !conditional().MatchString(before) {
		return strings.HasPrefix(after, " behavio") || strings.HasSuffix(before, ": ") && nextWord().MatchString(after) && !functionWord().MatchString(after)
	}
	rest, _, _ := strings.Cut(after, ".")
	sentence := before[strings.LastIndexByte(before, '.')+1:] + rest
	return strings.HasPrefix(after, "/") || proseBefore().MatchString(before) || proseAround().MatchString(sentence) || nextWord().MatchString(after) && !functionWord().MatchString(after)
}

// shellForm is an argument, a well-known variable, or one with an operator that only a shell has.
var shellForm = text.LazyRegexp(`^\$\{(?:[\d@*#!?]|(?:HOME|PATH|PWD|SHELL|IFS|TMPDIR)\}|\w+(?::[-=+?\d]|[#%/^,]|\[[@*]\]))`)

// isShell also knows a variable that the script above it has set.
func isShell(found, above string) bool {
	name := found[len("${") : len(found)-1]
	return shellForm().MatchString(found) || strings.Contains(above, "#!/") ||
		strings.Contains(above, "\n"+name+"=") || strings.HasPrefix(above, name+"=") || strings.Contains(above, "for "+name+" in ")
}

// describedSlot is a blank that the model is to fill, such as {the final score}.
var describedSlot = text.LazyRegexp(`(?:^|[^{])\{[A-Za-z]+(?: [\w'-]+){2,}\}`)

// isNotation knows a route (/users/{id}), a formula (x^{n}, \frac{a}{b}) and a format for the answer.
func isNotation(before, found, after string) bool {
	lastWord := before[strings.LastIndexByte(before, ' ')+1:]
	if strings.ContainsAny(found[1:2], "{%#") {
		return strings.HasSuffix(lastWord, "^") || strings.HasPrefix(lastWord, `\`)
	}
	return len(found) == len("{N}") && found[1] <= 'Z' || strings.HasPrefix(after, "/") || strings.ContainsAny(lastWord, `/^_\`) || describedSlot().MatchString(before+after)
}
