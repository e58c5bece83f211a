package rules

import (
	"encoding/json"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/text"
)

var (
	escapePattern = text.LazyRegexp(`(?:[.!?:。！？] ?((?:\\r)?\\n)(?:\\[rn])* ?[\p{Lu}\p{Lo}#*\d<-]|\pL(\\n)\\n[\p{Lu}\p{Lo}#*-]|\pL(\\n)- \pL|` +
		`\pL(\\u[0-9a-fA-F]{4})|(\\u[0-9a-fA-F]{4})\\u[0-9a-fA-F]{4}\\u)`)
	// stringInCode is the start of a string literal, in JSON or a program that has no fence.
	stringInCode = text.LazyRegexp(`(?:["']\s*:|[=(\[]|\b(?:printf|echo(?: -e)?|print|return))\s*[a-z]?["']`)
	escapedRun   = text.LazyRegexp(`(?:\\u[0-9a-fA-F]{4})+`)
)

func findEscape(p *pass, line string, report lineReport) {
	if !strings.Contains(line, `\`) || findEscapedWords(p, line, report) {
		return
	}
	m := escapePattern().FindStringSubmatchIndex(line)
	if m == nil || stringInCode().MatchString(line[:m[1]]) {
		return
	}
	for i := 2; i < len(m); i += 2 {
		if m[i] >= 0 {
			report(m[i], m[i+1], "%s stands here as plain text; it was escaped once too often", line[m[i]:m[i+1]])
		}
	}
}

// findEscapedWords finds letters in a row that a JSON encoder has kept to ASCII.
func findEscapedWords(p *pass, line string, report lineReport) bool {
	for _, m := range escapedRun().FindAllStringIndex(line, MaxFindings) {
		word := unescaped(line[m[0]:m[1]])
		if letters := []rune(word); len(letters) < 2 || !unicode.IsLetter(letters[0]) {
			continue
		}
		report(m[0], m[1], `%q is sent as \u escapes, so the line takes %s in place of %s; in Python, pass ensure_ascii=False`,
			text.Head(word, 12, text.Chars), p.cost(line), p.cost(escapedRun().ReplaceAllStringFunc(line, unescaped)))
		return true
	}
	return false
}

func unescaped(run string) (s string) {
	_ = json.Unmarshal([]byte(`"`+run+`"`), &s) // any run of escapes is a valid string
	return s
}
