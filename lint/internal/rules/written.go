package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// isWritten tells a document that a person keeps from a program's output, as on stdin.
// What would be a slip of a program is mostly meant there, so a rule in doubt stays quiet.
func isWritten(document *text.File) bool {
	if document == nil {
		return false
	}
	extension := strings.ToLower(path.Ext(document.Name))
	return slices.Contains([]string{".md", ".markdown", ".mdx", ".mdc", ".txt"}, extension) || isTemplate(document)
}

// isTemplate knows a template by its name or by its statements. On stdin those are what a program left behind.
func isTemplate(document *text.File) bool {
	if document == nil || document.Name == "<stdin>" {
		return false
	}
	return builder.IsTemplate(document.Name) || hasStatements(document.Text)
}

// isBranchingTemplate reports whether statements decide which of a document's text is sent.
func isBranchingTemplate(document *text.File) bool {
	return isTemplate(document) && statement().MatchString(document.Text)
}

var statement = text.LazyRegexp(`\{%[-+]?\s*(?:if|for|include|extends|block|set|macro|import|from|render)\b|` +
	`\{\{[-~]?\s*(?:[#^>]\s*\w|(?:if|range|with|include|template|define|block) )`)

// hasStatements passes over code, where a prompt may teach a template language.
func hasStatements(s string) bool {
	return (strings.Contains(s, "{%") || strings.Contains(s, "{{")) && statement().MatchString(text.ReadMarkdown(s).Prose())
}
