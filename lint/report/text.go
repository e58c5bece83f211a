package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

// SGR codes from the terminal's own palette, which suits its background.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
)

func (o Options) paint(code, s string) string {
	if !o.Color {
		return s
	}
	return "\x1b[" + code + "m" + s + "\x1b[0m"
}

func writeText(w io.Writer, prompts []Linted, o Options) error {
	return inTurn(w, prompts, o, func(p Linted) string {
		if p.Err != nil {
			return o.paint(red, "could not run: ") + strings.ReplaceAll(strings.ReplaceAll(text.Visible(p.Err.Error()), "\n", "\n  | "), "##[", `##\[`) + "\n"
		}
		return textOf(p.Result, o)
	})
}

func textOf(r *lint.Result, o Options) string {
	var out strings.Builder
	for _, f := range folded(r.Findings) {
		color := yellow
		if f.Severity == lint.Error {
			color = red
		}
		fmt.Fprintf(&out, "%s: %s: %s [%s]\n", o.paint(bold, shown(position(f.Finding))), o.paint(color, string(f.Severity)), shown(f.Message), f.Rule)
		if f.Snippet != "" {
			gutter := fmt.Sprintf("%5d", f.Line)
			indent := uniseg.StringWidth(shown(f.Snippet[:f.SnippetStart]))
			width := max(1, uniseg.StringWidth(shown(f.Snippet[f.SnippetStart:f.SnippetEnd])))
			fmt.Fprintf(&out, "%s | %s\n%s | %s%s\n", gutter, shown(f.Snippet),
				strings.Repeat(" ", len(gutter)), strings.Repeat(" ", indent), o.paint(color, strings.Repeat("^", width)))
		}
		for _, how := range reproduction(f.Finding) {
			out.WriteString("  " + shown(how) + "\n")
		}
		if len(f.others) > 0 {
			out.WriteString("  " + f.count() + "\n")
		}
		out.WriteString("\n")
	}
	return out.String() + closing(r, o)
}

// closing is what follows the findings: budgets, remarks and the verdict.
func closing(r *lint.Result, o Options) string {
	var out strings.Builder
	if len(r.Tools) > 0 {
		out.WriteString(strings.ReplaceAll(toolTable(r).Text(""), "##[", `##\[`) + "\n")
	}
	if len(r.Budgets) > 0 {
		out.WriteString(budgetTable(r).Text("") + "\n")
	}
	for _, remark := range remarks(r) {
		out.WriteString(o.paint(faint, shown(remark)) + "\n")
	}
	color := red
	if r.OK {
		color = green
	}
	return out.String() + o.paint(color, shown(summary(r))) + "\n"
}

// shown also breaks "##[", which a GitHub Actions log obeys anywhere in a line.
func shown(s string) string { return strings.ReplaceAll(text.Inline(s), "##[", `##\[`) }
