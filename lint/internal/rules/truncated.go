package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host"
	"github.com/remoteclaw/promptscope/builder/host/workspace"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var truncatedRule = Rule{
	ID: "truncated", Severity: Warning,
	Summary: "a workspace file or an MCP tool's description is cut, or left out, by a limit",
	Details: `A file over its limit keeps only its head and its tail, and once the total is used up the last files are left out.
So is a file over 2 MiB, a hard link, and a link that leads out of the workspace.
The finding gives the lines that the model never sees. Shorten the file, or move what is rarely needed to a file that is read on demand.
Claude Code cuts the description of an MCP tool at 2,048 chars; put what matters first.`,
	Bad: `-- prompt.yaml --
workspace: {sample: ws, files: [MEMORY.md], maxFileChars: 30}
-- main.md --
{{range .workspaceFiles}}{{.content}}{{end}}
-- ws/MEMORY.md --
The owner has said that they like green tea.`,
	Good: `-- prompt.yaml --
workspace: {sample: ws, files: [MEMORY.md], maxFileChars: 30}
-- main.md --
{{range .workspaceFiles}}{{.content}}{{end}}
-- ws/MEMORY.md --
Likes green tea.`,
	reads: readsPack | readsSource | readsSweep,
	start: func(p *pass) Hooks {
		return Hooks{Done: func(context.Context) error {
			for _, piece := range p.sweep.Pieces {
				if piece.Tool != nil {
					checkDescription(p, piece)
				}
			}
			if !p.source.TakesParams() {
				return nil
			}
			for _, file := range p.pack.Inputs.Files {
				if file.Cut != nil {
					reportCut(p, file)
				} else if file.Refusal != "" {
					p.at(file.Source.At(0), "", "the host takes %s for missing, because %s", file.Name, file.Refusal)
				}
			}
			return nil
		}}
	},
}

func checkDescription(p *pass, piece *sweep.Piece) {
	const most, quoted = 2048, 60
	description := piece.Tool.MCPDescription()
	if kept := len(text.Head(description, most, text.UTF16)); kept < len(description) {
		masked := secrets.Mask(description) // as a whole, since the cut may fall within a secret
		lost := text.Head(masked[len(text.Head(masked, most, text.UTF16)):], quoted, text.Chars)
		p.in(piece, kept, len(description), "", "Claude Code cuts an MCP tool's description at %s chars, so this one loses %s, from %q on",
			text.Number(most), text.Plural(text.UTF16(description[kept:]), "char"), lost)
	}
}

func reportCut(p *pass, file workspace.File) {
	limit, param := "the file limit of %s chars (maxFileChars)", host.FilesParam
	if file.Cut.ByTotal {
		limit = "the total limit of %s chars (maxTotalChars)"
	}
	if file.Notes {
		param = host.NotesParam
	}
	at := file.Source.At(file.Cut.Start)
	p.Report(Finding{At: at, Section: sectionPrinting(p.pack, param)}, "", "%s loses %s of its %s chars, lines %d-%d, to %s",
		file.Name, text.Number(file.Cut.Size), text.Number(file.Raw), at.Line(), file.Source.At(file.Cut.End-1).Line(),
		fmt.Sprintf(limit, text.Number(file.Cut.Limit)))
}

func sectionPrinting(pack *builder.Pack, param string) string {
	for _, spec := range pack.Sections {
		if slices.Contains(spec.Prints, param) {
			return spec.ID
		}
	}
	return ""
}
