package rules

import (
	"context"
	"maps"
	"slices"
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
	Summary: "the text names a tool that its variant lacks",
	Details: `The model calls the tool that the prompt recommends, and the call fails.
Tools come from a request, from --tools, from the pack's tools, or from a list param with format: tools.
A name that is an ordinary word, such as read, counts only in backticks or quotes, or next to "tool". One that no
variant has counts only in backticks and next to "tool".`,
	Bad:  toolsExample + `Change files with patch_file.`,
	Good: toolsExample + `{{if has .tools "patch_file"}}Change files with patch_file.{{end}}`,
	skip: func(s Subject) string {
		if s.Source.Document() == nil || len(s.Source.Pack.Tools) > 0 {
			return ""
		}
		return needsParams(s)
	},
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
	names := slices.Sorted(maps.Keys(tools.Known))
	for _, piece := range p.sweep.Pieces {
		for _, name := range tools.Optional {
			checkToolName(p, tools, piece, name)
		}
		if len(names) > 0 && !tools.Partial {
			checkUnknownTools(p, names, piece)
		}
	}
	return nil
}

func checkToolName(p *pass, tools *sweep.Toolboxes, piece *sweep.Piece, name string) {
	for start, end := range text.Occurrences(piece.Text, name) {
		if piece.Tool != nil && start >= len(piece.Tool.Description.Text) || !namesTool(piece.Text, start, end) || p.isUntrusted(piece, start) {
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

var (
	toolMention = text.LazyRegexp("`([A-Za-z][\\w.-]*)(?:\\(\\))?` tool\\b|\\b[Tt]ool (?:named |called )?`([A-Za-z][\\w.-]*)`")
	// hedged is a sentence that does not count on the tool.
	hedged = text.LazyRegexp(`(?i)\b(?:if|when|no|not|never|don't|without|unless|like|such as|e\.g)\b[^.]*$`)
)

func checkUnknownTools(p *pass, names []string, piece *sweep.Piece) {
	if !strings.Contains(piece.Text, "`") {
		return
	}
	for _, m := range toolMention().FindAllStringSubmatchIndex(piece.Text, MaxFindings) {
		start, end := max(m[2], m[4]), max(m[3], m[5])
		name, line := piece.Text[start:end], piece.Text[strings.LastIndexByte(piece.Text[:start], '\n')+1:start]
		// A host may put its server's name ahead of a tool's.
		if slices.ContainsFunc(names, func(own string) bool {
			return own == name || strings.HasSuffix(own, "_"+name) || strings.HasSuffix(name, "__"+own)
		}) ||
			ordinaryWord().MatchString(name) && !slices.Contains(names, strings.TrimSuffix(name, "s")) || hedged().MatchString(line) || p.isUntrusted(piece, start) {
			continue
		}
		p.in(piece, start, end, name, "no variant has this tool: %s", text.Unknown("tool", name, names))
	}
}
