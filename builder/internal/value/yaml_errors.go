package value

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/text"
)

// explainYAML gives the parser's error a place, and names the usual causes.
func explainYAML(file *text.File, end int, err error) error {
	cause, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if rest, ok := strings.CutPrefix(cause, "line "); ok {
		number, after, _ := strings.Cut(rest, ": ")
		if n, err := strconv.Atoi(number); err == nil {
			line, cause = n, after
		}
	}
	at, source := file.AtLine(line), file.Text[:end]
	start, stop := at.LineBounds()
	switch {
	case strings.Contains(cause, "max depth"):
		return tooDeep(at)
	case strings.HasPrefix(file.Text[start:], "```"):
		cause = removeFence
	case oddColon(source) >= 0:
		at, cause = file.At(oddColon(source)), "a key must be followed by a plain colon and space, not a no-break or full-width one"
	case strings.Contains(cause, "control characters"):
		at = file.At(strings.IndexFunc(source, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }))
	case strings.Contains(cause, "unknown anchor"):
		if _, name, ok := strings.Cut(cause, "'"); ok {
			name, _, _ = strings.Cut(name, "'")
			at = file.At(strings.Index(source, "*"+name))
		}
		cause = "unknown anchor; put a value that starts with * in quotes" // its name may be a secret
	case strings.Contains(cause, "mapping values are not allowed") && strings.Count(file.Text[start:stop]+" ", ": ") > 1:
		cause = `a colon inside an unquoted value; put the value in quotes ("…")`
	case strings.Contains(cause, "unknown escape"), strings.Contains(cause, "hexdecimal"), strings.Contains(cause, "hexadecimal"):
		cause += "; put a value with backslashes in single quotes"
	default:
		if odd, what := oddIndent(source, min(start, end)); what != "" {
			at, cause = file.At(odd), "this line is indented with "+what+"; use spaces"
		}
	}
	return at.Errorf("invalid YAML: %s", cause)
}

// oddColon finds the first key whose colon and space are not ASCII, or gives -1.
func oddColon(source string) int {
	offset := 0
	for line := range strings.Lines(source) {
		afterKey := strings.TrimLeftFunc(line, func(r rune) bool { return r < unicode.MaxASCII && r != ':' && r != '#' && r != '"' })
		if slices.ContainsFunc([]string{":\u00a0", ":\u3000", "："}, func(odd string) bool { return strings.HasPrefix(afterKey, odd) }) {
			return offset + len(line) - len(afterKey)
		}
		offset += len(line)
	}
	return -1
}

// oddIndent finds an indent that is not made of spaces, from an offset on.
func oddIndent(source string, offset int) (int, string) {
	for line := range strings.Lines(source[offset:]) {
		rest := strings.TrimLeft(line, " ")
		switch at := offset + len(line) - len(rest); {
		case strings.HasPrefix(rest, "\t"):
			return at, "a tab"
		case strings.HasPrefix(rest, "\u00a0"), strings.HasPrefix(rest, "\u3000"):
			return at, "a no-break or full-width space"
		}
		offset += len(line)
	}
	return 0, ""
}
