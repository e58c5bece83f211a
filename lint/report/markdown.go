package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/table"
)

func writeMarkdown(w io.Writer, r *lint.Result, _ Options) error {
	var out strings.Builder
	fmt.Fprintf(&out, "### promptscope lint\n\n**%s**\n\n", table.Escape(summary(r)))
	if len(r.Budgets) > 0 {
		out.WriteString(budgetTable(r).Markdown() + "\n")
	}
	if len(r.Tools) > 0 {
		out.WriteString(toolTable(r).Markdown() + "\n")
	}
	if len(r.Findings) > 0 {
		findings := table.New("llll", "severity", "rule", "place", "message")
		for _, f := range r.Findings {
			findings.Add(string(f.Severity), f.Rule, position(f), strings.ReplaceAll(fullMessage(f), "\n", "; "))
		}
		out.WriteString(findings.Markdown() + "\n")
	}
	for _, remark := range remarks(r) {
		out.WriteString("- " + table.Escape(remark) + "\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}
