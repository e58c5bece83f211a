// Package review shows what a prompt's worst cases are made of, and what a change
// did to them.
package review

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/table"
)

// Formats names the formats of a review, the default first.
func Formats() []string { return []string{"text", "json", "markdown"} }

// A page takes a review once, and writes it as text or as Markdown.
type page struct {
	markdown bool
	out      strings.Builder
}

func write(w io.Writer, format string, review interface{ layout(*page) }) error {
	switch format {
	case "json":
		return report.JSON(w, review)
	case "text", "markdown":
		p := page{markdown: format == "markdown"}
		review.layout(&p)
		written := strings.TrimRight(p.out.String(), "\n") + "\n"
		if p.markdown {
			written = table.Fit(written)
		}
		_, err := io.WriteString(w, written)
		return err
	}
	return errors.New(text.Unknown("format", format, Formats()))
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

// Committed is [project.Committed].
func Committed(ctx context.Context, dir, revision string) (fs.FS, error) {
	return project.Committed(ctx, dir, revision)
}

// PackAt is [project.PackAt].
func PackAt(ctx context.Context, pack *builder.Pack, revision string) (*builder.Pack, error) {
	return project.PackAt(ctx, pack, revision)
}
