// Package literals finds where a program's output is written in its source files.
package literals

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A lexer reads the string literals of one source file. It knows just enough of
// the language to tell them from code and comments.
type lexer struct {
	file   *text.File
	source string
	at     int
	python bool
	// templates means that a backtick string takes escapes and ${…}.
	templates bool

	current   text.Writer
	fragments []text.Traced
}

// fragmentsOf returns the runs of literal text in a file. None spans a line or a
// value that is filled in.
func fragmentsOf(file *text.File) []text.Traced {
	l := lexer{file: file, source: file.Text}
	language := paths.LanguageOf(file.Name)
	l.python, l.templates = language == paths.Python, language == paths.JavaScript || language == paths.TypeScript
	if language == paths.Text {
		l.document()
	} else {
		l.code(0, 0)
	}
	return l.fragments
}

// document reads a file that is all text, but for what a template engine fills in.
func (l *lexer) document() {
	for l.at < len(l.source) {
		rest := l.source[l.at:]
		if end := strings.IndexAny(rest, "{}\n"); end != 0 {
			l.copyBytes(uint(end))
		} else {
			l.endFragment()
			l.at++
		}
	}
	l.endFragment()
}

// code reads up to an unmatched closing brace, if closer is one, or else to the end.
func (l *lexer) code(closer byte, depth int) {
	const deepest = 64
	braces, previous := 0, byte('(')
	for l.at < len(l.source) && depth < deepest {
		rest := l.source[l.at:]
		switch c := rest[0]; {
		case c == '#' && l.python && closer == 0, !l.python && strings.HasPrefix(rest, "//"):
			l.skipPast("\n")
			continue
		case !l.python && strings.HasPrefix(rest, "/*"):
			l.skipPast("*/")
			continue
		case c == '"', c == '\'', c == '`' && !l.python:
			l.literal(depth)
		case c == '/' && l.templates && (strings.IndexByte("(,=:[!&|?{;>", previous) >= 0 || strings.HasSuffix(l.source[:l.at], "return ")):
			l.skipRegexp()
		case c == '}' && closer == '}' && braces == 0:
			l.at++
			return
		default:
			braces += strings.Count(rest[:1], "{") - strings.Count(rest[:1], "}")
			l.at++
		}
		if rest[0] > ' ' {
			previous = rest[0]
		}
	}
}

func (l *lexer) skipPast(end string) {
	_, after, _ := strings.Cut(l.source[l.at:], end)
	l.at = len(l.source) - len(after)
}

func (l *lexer) skipRegexp() {
	inClass := false
	for l.at++; l.at < len(l.source) && l.source[l.at] != '\n'; l.at++ {
		switch c := l.source[l.at]; {
		case c == '\\':
			l.at++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			l.at++
			return
		}
	}
}

// A quoting is how one literal is to be read.
type quoting struct {
	quote string
	raw   bool
	// hole starts a value that is filled in.
	hole string
}

func (l *lexer) quoting() quoting {
	q := quoting{quote: l.source[l.at : l.at+1]}
	if triple := strings.Repeat(q.quote, 3); !l.templates && strings.HasPrefix(l.source[l.at:], triple) {
		q.quote = triple
	}
	before := l.source[:l.at]
	prefix := strings.ToLower(before[len(strings.TrimRightFunc(before, unicode.IsLetter)):])
	switch {
	case q.quote == "`" && l.templates:
		q.hole = "${"
	case q.quote == "`":
		q.raw = true
	case l.python && len(prefix) <= 2:
		q.raw = strings.Contains(prefix, "r")
		if strings.Contains(prefix, "f") {
			q.hole = "{"
		}
	}
	return q
}

func (l *lexer) literal(depth int) {
	q := l.quoting()
	defer l.endFragment()
	for l.at += len(q.quote); l.at < len(l.source); {
		switch rest := l.source[l.at:]; {
		case strings.HasPrefix(rest, q.quote):
			l.at += len(q.quote)
			return
		case rest[0] == '\n' && (q.quote == `"` || q.quote == "'"):
			return // it was no string, as with an apostrophe in JSX
		case q.hole == "{" && (strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}")):
			l.copyBytes(1)
			l.at++
		case q.hole != "" && strings.HasPrefix(rest, q.hole):
			l.endFragment()
			l.at += len(q.hole)
			l.code('}', depth+1)
		case rest[0] == '\\' && !q.raw:
			l.escape()
		case rest[0] == '\\' && l.python:
			l.copyBytes(2)
		case rest[0] == '\n':
			l.endFragment()
			l.at++
		default:
			l.plainText()
		}
	}
}

// formatHole is what str.format, % and their kin fill in.
var formatHole = text.LazyRegexp(`^(?:\{\w*\}|%(?:\(\w+\))?[sdv])`)

func (l *lexer) plainText() {
	rest := l.source[l.at:]
	if !l.templates && (rest[0] == '{' || rest[0] == '%') {
		if hole := formatHole().FindString(rest); hole != "" {
			l.endFragment()
			l.at += len(hole)
			return
		}
	}
	l.copyBytes(uint(strings.IndexAny(rest[1:], "\"'`\\\n${}%")) + 1)
}

func (l *lexer) escape() {
	rest, from := l.source[l.at:], l.file.At(l.at)
	r, _, tail, err := strconv.UnquoteChar(rest, 0)
	switch {
	case strings.HasPrefix(rest, "\\\n"):
		l.at += 2
		return
	case err != nil: // a quote, or some other char that stands for itself
		l.at++
		l.copyBytes(1)
		return
	case r == '\n' || r == '\r':
		l.endFragment()
	default:
		l.current.AddFrom(string(r), from)
	}
	l.at = len(l.source) - len(tail)
}

// copyBytes adds the next n bytes to the fragment. 0, or too many, means the rest.
func (l *lexer) copyBytes(n uint) {
	if left := uint(len(l.source) - l.at); n == 0 || n > left {
		n = left
	}
	l.current.Add(l.file.Excerpt(l.at, l.at+int(n)))
	l.at += int(n)
}

func (l *lexer) endFragment() {
	if fragment := l.current.Traced().TrimSpace(); fragment.Text != "" {
		l.fragments = append(l.fragments, joinCopies(fragment))
	}
	l.current = text.Writer{}
}

// joinCopies makes one span of those that follow each other in the file.
func joinCopies(t text.Traced) text.Traced {
	var spans []text.Span
	for _, span := range t.Spans {
		if i := len(spans) - 1; i >= 0 && span.Copied && spans[i].Copied && spans[i].From.Offset+span.Start-spans[i].Start == span.From.Offset {
			spans[i].End = span.End
		} else if span.End > span.Start {
			spans = append(spans, span)
		}
	}
	return text.Traced{Text: t.Text, Spans: spans}
}
