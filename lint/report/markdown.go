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

func writeMarkdown(w io.Writer, prompts []Linted, _ Options) error {
	out, room := "### promptscope lint\n\n", (table.CommentSize-1000)/len(prompts)
	if prompts[0].Name != "" {
		out += "**" + table.Escape(overall(prompts)) + "**\n\n"
	}
	for _, p := range prompts {
		if p.Name != "" {
			out = strings.TrimRight(out, "\n") + "\n\n#### " + table.Escape(p.Name) + "\n\n"
		}
		if p.Err != nil {
			out += "It could not run:\n\n" + table.Fence("text", text.Head(p.Err.Error(), room/4, text.Chars))
			continue
		}
		page, findings := markdownPage(p.Result, p.Result.Findings), errorsFirst(p.Result.Findings)
		// Findings give way first, so that the page still says what was not checked.
		for len(page) > room && len(findings) > 0 {
			findings = findings[:len(findings)*room/len(page)]
			page = markdownPage(p.Result, findings)
		}
		out += page
	}
	_, err := io.WriteString(w, table.Fit(out))
	return err
}

func markdownPage(r *lint.Result, shown []lint.Finding) string {
	var out strings.Builder
	fmt.Fprintf(&out, "**%s**\n\n", table.Escape(summary(r)))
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
