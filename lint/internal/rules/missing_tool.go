package rules

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

const toolsExample = `-- prompt.yaml --
params: {tools: {type: list, format: tools}}
toggles:
  access: {full: {tools: [read_file, patch_file]}, read-only: {tools: [read_file]}}
-- main.md --
Your tools are {{join .tools ", "}}.
`

var missingToolRule = Rule{
	ID: "missing-tool", Severity: Warning,
	Summary: "the text names a tool that its variant lacks, and another variant has",
	Details: `The model calls the tool that the prompt recommends, and the call fails.
Tools come from a request, from --tools, from the pack's tools, or from a list param with format: tools.
A name that is an ordinary word, such as read, counts only in backticks or quotes, or next to "tool".`,
	Bad:   toolsExample + `Change files with patch_file.`,
	Good:  toolsExample + `{{if has .tools "patch_file"}}Change files with patch_file.{{end}}`,
	skip:  needsParams,
	reads: readsPack | readsSweep,
	start: func(p *pass) Hooks {
		return Hooks{Done: func(context.Context) error { return checkToolNames(p) }}
	},
}

func checkToolNames(p *pass) error {
	tools, err := p.sweep.Toolboxes()
	if err != nil {
		return err
	}
	if tools.Partial {
		p.Skip("too many toggles bear on the tools, so it has not tried them all")
	}
	for _, piece := range p.sweep.Pieces {
		for _, name := range tools.Optional {
			checkToolName(p, tools, piece, name)
		}
	}
	return nil
}

func checkToolName(p *pass, tools *sweep.Toolboxes, piece *sweep.Piece, name string) {
	for start, end := range text.Occurrences(piece.Text, name) {
		if !namesTool(piece.Text, start, end) || p.isUntrusted(piece, start) {
			continue
		}
		v, lacking := tools.Lacking(piece, name)
		if !lacking || p.Full() {
			return
		}
		p.Report(note{piece: piece, start: start, end: end}.finding(v), name, "this names the tool %s, which this variant does not have", name)
	}
}

var (
	// ordinaryWord has no underscore, digit or inner capital.
	ordinaryWord = text.LazyRegexp(`^\p{Lu}?[\p{Ll}\p{Lo}]+$`)
	toolBefore   = text.LazyRegexp(`(?i)\btool:?[ \n](?:named |called )?[*_]*$`)
	toolAfter    = text.LazyRegexp(`(?i)^[*_]*[ \n]tools?\b`)
	// In "read tool output", the word is a verb.
	toolAsModifier = text.LazyRegexp(`(?i)^ tool (?:output|result|call|log|description|error|name|definition|response)`)
)

func namesTool(s string, start, end int) bool {
	const reach = 30
	before, after := s[max(0, start-reach):start], s[end:min(len(s), end+reach)]
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	inWord := func(r rune) bool { return r == '_' || r == '-' || unicode.In(r, unicode.Latin, unicode.Digit) }
	if inWord(last) || inWord(next) {
		return false
	}
	quoted := strings.ContainsRune("`\"'“‘「", last) && strings.ContainsRune("`\"'”’」(", next)
	return quoted || !ordinaryWord().MatchString(s[start:end]) ||
		toolBefore().MatchString(before) || toolAfter().MatchString(after) && !toolAsModifier().MatchString(after)
}
