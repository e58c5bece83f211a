package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/table"
)

// summary is a result in one line.
func summary(r *lint.Result) string {
	verdict, scope := "failed", text.Plural(r.Variants, "variant")+" of pack "+r.Pack
	if r.OK {
		verdict = "ok"
	}
	if r.Searched > 0 {
		scope = "a search of " + text.Plural(r.Searched, "variant") + " of pack " + r.Pack
	}
	if len(r.Files) > 0 {
		scope = text.Plural(len(r.Files), "file") + ", held to pack " + r.Pack
		if r.LeftOut > 0 {
			scope += "; " + text.Plural(r.LeftOut, "other file") + " left out"
		}
	}
	counts := text.Plural(r.Count(lint.Error), "error") + ", " + text.Plural(r.Count(lint.Warning), "warning")
	if r.Waived > 0 {
		counts += ", " + text.Number(r.Waived) + " waived"
	}
	line := fmt.Sprintf("%s: %s in %s (%s)", verdict, counts, scope, table.Encoding(r.Encoding, r.Estimate))
	if r.Reach != nil {
		line += "; " + r.Reach.String()
	}
	return line
}

func budgetTable(r *lint.Result) *table.Table {
	t := table.New("llrrrl", "budget", "unit", "worst", "under", "used", "")
	for _, b := range r.Budgets {
		gauge := b.Gauge()
		t.Add(b.ID, gauge.UnitName(), gauge.Figures(), text.Number(b.Under), table.Percent(gauge.Share()), gauge.Margin())
	}
	return t
}

// toolTable lists the costliest tools of the largest variant.
func toolTable(r *lint.Result) *table.Table {
	const most = 10
	t, tools := table.New("lrr", "tool", "chars", "tokens"), slices.Clone(r.Tools)
	slices.SortStableFunc(tools, func(a, b lint.ToolSize) int { return b.Tokens - a.Tokens })
	if len(tools) > most+1 {
		rest := lint.ToolSize{Name: fmt.Sprintf("(%d more)", len(tools)-most)}
		for _, tool := range tools[most:] {
			rest.Size = rest.Plus(tool.Size)
		}
		tools = append(tools[:most], rest)
	}
	for _, tool := range tools {
		t.Add(tool.Name, text.Number(tool.Chars), tokens.Figure(tool.Tokens, true))
	}
	return t
}

// remarks lists what was skipped, a line for each reason, and what was assumed.
func remarks(r *lint.Result) []string {
	var reasons []lint.Skip
	for _, skip := range r.Skipped {
		if i := slices.IndexFunc(reasons, func(s lint.Skip) bool { return s.Kind == skip.Kind && s.Reason == skip.Reason }); i >= 0 {
			reasons[i].ID += ", " + skip.ID
		} else {
			reasons = append(reasons, skip)
		}
	}
	var lines []string
	for _, skip := range reasons {
		lines = append(lines, fmt.Sprintf("skipped %s %s: %s", skip.Kind, skip.ID, skip.Reason))
	}
	for _, note := range r.Notes {
		lines = append(lines, "note: "+note)
	}
	return lines
}

func position(f lint.Finding) string { return fmt.Sprintf("%s:%d:%d", f.File, f.Line, f.Column) }

// variantRules find text that is sound in some variants and at fault in others.
var variantRules = []string{"missing-tool", "markup", "unstable"}

// reproduction says how to see a finding, where its place alone does not.
func reproduction(f lint.Finding) []string {
	switch {
	case f.Cure != "":
		return []string{"to reach it, or else list it as unseen: " + f.Cure, "or add under waivers: " + f.Waiver}
	case f.Waiver != "":
		return []string{"have a variant show it, or add under waivers: " + f.Waiver}
	case f.Command != "":
		return []string{"reproduce: " + f.Command}
	case len(f.Variant) > 0 && (f.End == 0 || !text.OnDisk(f.File) || slices.Contains(variantRules, f.Rule)):
		return []string{"variant: " + cmp.Or(f.InShort, describe(f.Variant))}
	}
	return nil
}

// fullMessage is a finding's message with its reproduction on a second line.
func fullMessage(f lint.Finding) string {
	lines := append([]string{f.Message}, reproduction(f)...)
	for i := range lines {
		lines[i] = text.Inline(lines[i])
	}
	return strings.Join(lines, "\n")
}

func describe(v builder.Variant) string {
	var terms []string
	for _, toggle := range slices.Sorted(maps.Keys(v)) {
		terms = append(terms, toggle+"="+v[toggle])
	}
	return strings.Join(terms, " ")
}

// overall is the verdict on several prompts, in one line.
func overall(prompts []Linted) string {
	var failed []string
	for _, p := range prompts {
		if p.Err != nil {
			failed = append(failed, p.Name+" (could not run)")
		} else if fails(p) {
			failed = append(failed, p.Name)
		}
	}
	if failed == nil {
		return "ok: " + text.Plural(len(prompts), "prompt")
	}
	return fmt.Sprintf("failed: %d of %s: %s", len(failed), text.Plural(len(prompts), "prompt"), strings.Join(failed, ", "))
}

// inTurn writes each prompt under its name, and then the verdict on all.
func inTurn(w io.Writer, prompts []Linted, o Options, write func(Linted) string) error {
	if prompts[0].Name == "" {
		_, err := io.WriteString(w, write(prompts[0]))
		return err
	}
	var out strings.Builder
	for _, p := range prompts {
		out.WriteString(o.paint(bold, "== "+shown(p.Name)) + "\n" + write(p) + "\n")
	}
	_, err := io.WriteString(w, out.String()+o.paint(bold, shown(overall(prompts)))+"\n")
	return err
}
