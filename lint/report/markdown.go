package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/table"
)

func writeMarkdown(w io.Writer, r *lint.Result, _ Options) error {
	page, findings := markdownPage(r, r.Findings), errorsFirst(r.Findings)
	// Findings give way first, so that the page still says what was not checked.
	for len(page) > table.CommentSize && len(findings) > 0 {
		findings = findings[:len(findings)*table.CommentSize/len(page)]
		page = markdownPage(r, findings)
	}
	_, err := io.WriteString(w, table.Fit(page))
	return err
}

func markdownPage(r *lint.Result, shown []lint.Finding) string {
	var out strings.Builder
	fmt.Fprintf(&out, "### promptscope lint\n\n**%s**\n\n", table.Escape(summary(r)))
	if len(r.Budgets) > 0 {
		out.WriteString(budgetTable(r).Markdown() + "\n")
	}
	if len(r.Tools) > 0 {
		out.WriteString(toolTable(r).Markdown() + "\n")
	}
	if len(shown) > 0 {
		findings := table.New("llll", "severity", "rule", "place", "message")
		for _, f := range shown {
			findings.Add(string(f.Severity), f.Rule, position(f), strings.ReplaceAll(fullMessage(f), "\n", "; "))
		}
		out.WriteString(findings.Markdown() + "\n")
	}
	if missing := len(r.Findings) - len(shown); missing > 0 {
		fmt.Fprintf(&out, "**Left out to fit a comment:** %s. `--format json` has them all.\n\n", text.Plural(missing, "more finding"))
	}
	for _, remark := range remarks(r) {
		out.WriteString("- " + table.Escape(remark) + "\n")
	}
	return out.String()
}

func errorsFirst(findings []lint.Finding) []lint.Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b lint.Finding) int { return strings.Compare(string(a.Severity), string(b.Severity)) })
}
