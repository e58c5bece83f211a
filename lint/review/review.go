// Package review shows what a prompt's worst cases are made of, and what a change
// did to them.
package review

import (
	"errors"
	"io"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/table"
)

// Formats names the formats of a review, the default first.
func Formats() []string { return []string{"text", "json", "markdown", "html"} }

// A page takes a review once, and writes it as text or as Markdown.
type page struct {
	markdown bool
	out      strings.Builder
}

// A Review is Budgets or a Diff.
type Review interface{ Budgets | Diff }

// Entries names the prompts of a repository that a change has added or removed.
type Entries struct {
	Added   []string `json:"added,omitempty"`
	Removed []string `json:"removed,omitempty"`
	// Loosened has those of every prompt, and one for each that was removed, so that a script needs one look.
	Loosened []Loosening `json:"loosened,omitzero"`
}

// WriteAll writes one review of several prompts. OK is false if the command fails.
func WriteAll[T Review](w io.Writer, format string, prompts []report.Prompt[T], entries Entries, ok bool) error {
	switch {
	case format == "json" && prompts[0].Name == "":
		return report.JSON(w, prompts[0].Result)
	case format == "json":
		return report.JSON(w, struct {
			OK      bool               `json:"ok"`
			Prompts []report.Prompt[T] `json:"prompts"`
			Entries
		}{ok, prompts, entries})
	case format == "html":
		return writeHTML(w, prompts, entries)
	case format != "text" && format != "markdown":
		return errors.New(text.Unknown("format", format, Formats()))
	}
	p := page{markdown: format == "markdown"}
	switch prompts := any(prompts).(type) {
	case []report.Prompt[Budgets]:
		p.layoutBudgets(prompts)
	case []report.Prompt[Diff]:
		p.layoutDiffs(prompts, entries)
	}
	written := strings.TrimRight(p.out.String(), "\n") + "\n"
	if p.markdown {
		written = table.Fit(written)
	}
	_, err := io.WriteString(w, written)
	return err
}

func (p *page) layoutBudgets(prompts []report.Prompt[Budgets]) {
	for _, prompt := range prompts {
		p.title(prompt.Name)
		if prompt.Err != nil {
			p.line("could not run: " + prompt.Err.Error())
		} else {
			prompt.Result.layout(p)
		}
	}
}

// title starts the part of one prompt among several.
func (p *page) title(name string) {
	if name != "" && p.markdown {
		p.out.WriteString("## " + table.Escape(name) + "\n\n")
	} else if name != "" {
		p.heading("== " + name)
	}
}

// answer writes a lead and its points. In Markdown it takes at most a third of a comment, so that two always fit.
func (p *page) answer(lead string, points []string) {
	if !p.markdown {
		p.line(lead)
		for _, point := range points {
			p.line("  " + point)
		}
		return
	}
	const longestPoint = 1000
	p.out.WriteString("**" + table.Escape(lead) + "**\n\n")
	end := p.out.Len() + table.CommentSize/3
	for i, point := range points {
		if head := text.Head(point, longestPoint, text.Chars); head != point {
			point = head + "…"
		}
		item := "- " + table.Escape(point) + "\n"
		if p.out.Len()+len(item) > end {
			p.out.WriteString("- and " + text.Number(len(points)-i) + " more, which `--format text` lists\n")
			break
		}
		p.out.WriteString(item)
	}
	if len(points) > 0 {
		p.out.WriteString("\n")
	}
}

func (p *page) heading(s string) {
	switch {
	case p.markdown:
		p.out.WriteString("### " + table.Escape(s) + "\n\n")
	case p.out.Len() > 0:
		p.out.WriteString("\n")
		fallthrough
	default:
		p.line(s)
	}
}

func (p *page) line(s string) {
	if p.markdown {
		p.out.WriteString(table.Escape(s) + "\n\n")
	} else {
		p.out.WriteString(text.Inline(s) + "\n")
	}
}

func (p *page) table(t *table.Table) {
	if p.markdown {
		p.out.WriteString(t.Markdown() + "\n")
	} else {
		p.out.WriteString(t.Text("  "))
	}
}

func (p *page) diff(unified string) {
	if p.markdown {
		p.out.WriteString(table.Fence("diff", unified) + "\n")
	} else {
		p.out.WriteString(text.Visible(unified))
	}
}
