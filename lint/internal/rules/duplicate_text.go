package rules

import (
	"context"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var duplicateTextRule = Rule{
	ID: "duplicate-text", Severity: Warning,
	Summary: "a paragraph that appears twice in one variant",
	Details: `The second copy costs tokens on every turn, and the two drift apart when one is edited.
Paragraphs compare equal however they are wrapped. Headings, labels that end in a colon, and paragraphs under 40 bytes do not count.
In a .md or .txt FILE, code and examples may repeat, and so may the branches of a template file.`,
	Bad: `-- main.md --
Never promise a delivery date that the courier has not confirmed.

Be friendly.

Never promise a delivery date that the courier has not confirmed.`,
	Good: `-- main.md --
Never promise a delivery date that the courier has not confirmed.

Be friendly.`,
	skip: func(s Subject) string {
		if isBranchingTemplate(s.Source.Document()) {
			return "a template's statements decide which paragraphs it has"
		}
		return ""
	},
	reads: readsPack | readsSweep | readsCounter,
	start: startDuplicateText,
}

const shortestDuplicate = 40

var opensExamples = text.LazyRegexp(`(?im)^\W*(?:\w+ )?examples?\b`)

// mayRepeat returns a test for the code and the examples of a written file, which have parts in common.
func mayRepeat(document *text.File) func(note) bool {
	if !isWritten(document) {
		return func(note) bool { return false }
	}
	examples := opensExamples().FindStringIndex(document.Text)
	return func(n note) bool {
		at := n.place()
		return strings.Contains(n.piece.Text[n.start:n.end], "```") || examples != nil && at.File == document && at.Offset >= examples[0]
	}
}

func startDuplicateText(p *pass) Hooks {
	copiedFiles := reportCopiedFiles(p)
	var copies repeats
	shortest := shortestDuplicate
	if file := p.document; file != nil && len(file.Text) > 3000 { // a long procedure repeats a step on purpose
		shortest = 300
	}
	isMeant := mayRepeat(p.document)
	done := func(context.Context) error {
		copies.each(p, false, func(first, later note, v builder.Variant) {
			if copiedFiles[later.place().File] || isMeant(later) {
				return
			}
			what := "repeats " + first.where()
			if first.where() == later.where() {
				what = "is printed twice"
			}
			p.Report(later.finding(v), "", "this paragraph %s, and costs %s again", what, p.cost(later.piece.Text[later.start:later.end]))
		})
		return nil
	}
	return Hooks{Done: done, Text: func(piece *sweep.Piece) {
		for start, end := range piece.Markdown().Paragraphs() {
			if piece.Tool != nil && end > len(piece.Tool.Description.Text) { // with names and values, which tools may share
				break
			}
			for start < end && piece.Markdown().HeadingAt(start) != nil {
				start = min(end, piece.Markdown().HeadingAt(start).End+1)
			}
			if words := squeezed(piece.Text[start:end]); len(words) >= shortest && !isLabel(words) {
				copies.add(words, note{piece: piece, start: start, end: end})
			}
		}
	}}
}

// reportCopiedFiles gives a workspace file that repeats another one finding with
// the whole cost, in place of one for each paragraph.
func reportCopiedFiles(p *pass) map[*text.File]bool {
	copied, names := map[*text.File]bool{}, map[string]string{}
	for _, file := range p.pack.Inputs.Files {
		content := strings.TrimSpace(file.Source.Text)
		if original, seen := names[content]; !seen {
			names[content] = file.Name
		} else if content != "" && file.Injected.Text != "" {
			copied[file.Source] = true
			p.Report(Finding{At: file.Source.At(0), Section: sectionPrinting(p.pack, host.FilesParam)}, "", "%s is a copy of %s, and costs %s again",
				file.Name, original, p.cost(file.Injected.Text))
		}
	}
	return copied
}

// isLabel knows a short line that introduces what follows, as each of several lists needs.
func isLabel(paragraph string) bool {
	const longest = 80
	bare := strings.TrimRight(paragraph, "*_ ")
	isBold := strings.HasPrefix(paragraph, "**") && strings.HasSuffix(paragraph, "**") && !strings.HasSuffix(bare, ".")
	return text.Chars(paragraph) <= longest && (isBold || strings.HasSuffix(bare, ":") || strings.HasSuffix(bare, "："))
}
