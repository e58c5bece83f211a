package rules

import (
	"cmp"
	"context"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var unusedRule = Rule{
	ID: "unused", Severity: Warning,
	Summary: "a section that no variant includes; a param, toggle or file that changes nothing",
	Details: `What no variant shows is never counted or checked, and is usually a slip in a name or a when.
Files are looked for in sections/ and hints/, and beside the pack's own texts, with the same extension; names in capitals, such as README.md, pass.`,
	Bad: `-- prompt.yaml --
params: {shop: {sample: Corner Cycles}}
-- main.md --
You answer for a bicycle shop.`,
	Good: `-- prompt.yaml --
params: {shop: {sample: Corner Cycles}}
-- main.md --
You answer for {{.shop}}.`,
	skip:  func(r Subject) string { return cmp.Or(needsOwnText(r), needsFullSweep(r)) },
	reads: readsPack | readsSweep,
	start: func(p *pass) Hooks {
		included := map[string]bool{}
		return Hooks{
			Text: func(piece *sweep.Piece) {
				included[piece.ID] = included[piece.ID] || piece.Included() && piece.Spec != nil && !needsUndeclaredValue(p.pack, piece)
			},
			Done: func(context.Context) error { reportUnused(p, included); return nil },
		}
	},
}

func reportUnused(p *pass, included map[string]bool) {
	read, matters := map[string]bool{}, slices.Clone(p.sweep.Matters)
	for _, spec := range p.pack.Sections {
		for _, name := range spec.Reads {
			read[name] = true
		}
		switch {
		case included[spec.ID]:
		case slices.ContainsFunc(spec.Reads, func(name string) bool { return p.pack.Param(name).Loaded }):
			// A workspace may well have no skills; that says nothing of the pack.
			for _, toggle := range spec.Toggles {
				matters[toggle] = true
			}
		default:
			p.at(spec.At, "", "no variant includes section %s; give its params a sample or a toggle, or remove it", spec.ID)
		}
	}
	for _, param := range p.pack.Params {
		if !read[param.Name] && param.Name != host.NotesParam {
			p.at(param.At, "", "no section reads param %s", param.Name)
		}
	}
	for i, toggle := range p.pack.Toggles {
		if !matters[i] && len(toggle.Options) > 1 && !toggle.Automatic() {
			p.at(toggle.At, "", "toggle %s changes nothing in any variant", toggle.Name)
		}
	}
	for _, name := range p.pack.Strays {
		p.Report(Finding{At: (&text.File{Name: name}).At(0), WholeFile: true}, "", "prompt.yaml does not name the file %s", name)
	}
}

// needsUndeclaredValue reports whether a piece needs a value of which the pack says nothing:
// no sample, no options and no size.
func needsUndeclaredValue(pack *builder.Pack, piece *sweep.Piece) bool {
	v := piece.Variant()
	return slices.ContainsFunc(piece.Spec.Reads, func(name string) bool { return v["param."+name] == "present" && pack.Param(name).Unbounded() })
}
