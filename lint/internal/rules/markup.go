package rules

import (
	"context"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var markupRule = Rule{
	ID: "markup", Severity: Warning,
	Summary: "a block or fence that is never closed, a wrong closing tag, a heading with nothing under it",
	Details: `The model reads all that follows an open block or fence as part of it. Each variant is read as a whole, so a
block may open in one section and close in another. A tag that a sentence mentions is no block. A heading may be
followed by a deeper one, or be the last line, and a run of # lines is taken for comments.
It also finds the markers of a merge conflict, but not those of a SEARCH/REPLACE block, and a heading that is glued
to the sentence before it. In a .md or .txt FILE a heading may be empty. A template file's blocks are not followed.`,
	Bad: `-- main.md --
<user_action>
Review the change.
</user_tool>`,
	Good: `-- main.md --
<user_action>
Review the change that <id> names.
</user_action>`,
	reads: readsPack | readsSweep,
	start: func(p *pass) Hooks {
		return Hooks{Text: func(piece *sweep.Piece) {
			findConflict(p, piece)
			findGluedHeading(p, piece)
		}, Done: func(context.Context) error {
			checkMarkup(p)
			return nil
		}}
	},
}

// nestsFences is true of a text that opens a fence inside one of the same length, as an example
// of Markdown does. A model reads that as it is meant, where a parser takes all that follows inside out.
func nestsFences(s string) bool {
	open := false
	for line := range strings.Lines(s) {
		if info, isFence := strings.CutPrefix(strings.TrimSpace(line), "```"); isFence && !strings.Contains(info, "`") {
			if open && info != "" {
				return strings.Count(s, "```")%2 == 0
			}
			open = !open
		}
	}
	return false
}

func checkMarkup(p *pass) {
	if isBranchingTemplate(p.document) {
		p.Skip("a template's statements decide which blocks and fences it has")
		return
	}
	if p.document != nil && nestsFences(p.document.Text) {
		p.Skip("a fence is opened inside another, so it cannot tell which text is code")
		return
	}
	written := isWritten(p.document)
	report := func(faults []note, v builder.Variant) {
		for _, fault := range faults {
			p.Report(fault.finding(v), "", "%s", fault.value)
		}
	}
	complete := sweep.Walk(p.sweep, func(step sweep.Step[outline]) (outline, bool) {
		next, faults := readOutline(step, written)
		return next, len(faults) > 0
	}, func(step sweep.Step[outline], v builder.Variant) {
		_, faults := readOutline(step, written)
		report(faults, v)
	})
	if !complete {
		p.Skip("there are too many ways for sections to follow one another, so it has not tried them all")
	}
}

var (
	conflictMarker = text.LazyRegexp(`^<{7} \S`)
	editMarker     = text.LazyRegexp(`(?i)^<{7} (?:search|original|find|old|before)\b`)
)

// findConflict needs only the first marker, since the second one splits a prompt as a heading's underline does.
func findConflict(p *pass, piece *sweep.Piece) {
	if !strings.Contains(piece.Text, "<<<<<<< ") {
		return
	}
	for line := range piece.Markdown().ProseLines() {
		if conflictMarker().MatchString(line.Text) && !editMarker().MatchString(line.Text) {
			p.in(piece, line.Start, line.End(), "", "a merge conflict was left in the text; resolve it")
		}
	}
}

// gluedHeading takes one # only after a sentence, since a word may end in it, as C# does.
var gluedHeading = text.LazyRegexp(`(?:[\pL\d)][.!?。！？](#{1,6})|\pL\pL(#{2,6})) [\p{Lu}\p{Lo}][^#]*$`)

func findGluedHeading(p *pass, piece *sweep.Piece) {
	for line := range piece.Markdown().ProseLines() {
		if strings.LastIndex(line.Text, "# ") < len("a.") || strings.Contains(line.Text, `\n`) {
			continue
		}
		m := gluedHeading().FindStringSubmatchIndex(line.Text)
		if m == nil || strings.Contains(line.Text[:m[0]], " #") { // marks around a word
			continue
		}
		if start := line.Start + max(m[2], m[4]); !p.isUntrusted(piece, start) {
			p.in(piece, start, line.End(), "", "this heading starts in the middle of a line; put a line break ahead of it")
		}
	}
}
