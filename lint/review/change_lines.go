package review

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

// A lineEdit is a line that differs between two texts.
type lineEdit struct {
	linePair
	marked ChangedLine
	secret bool
	file   string
	line   int
	// words tell it from other edits, whatever values the variant has put into it.
	words string
	// follows means that no kept line parts it from the edit before, and afterBlank that a blank one does.
	follows, afterBlank bool
}

// lineEdits compares two texts of a section.
func (l *changeList) lineEdits(id string, texts [2]text.Traced) (edits []lineEdit) {
	lines := [2][]text.Traced{splitLines(texts[0]), splitLines(texts[1])}
	blocks := lcs.DiffLines(plainLines(texts[0].Text), plainLines(texts[1].Text))
	masked := l.maskBoth(texts, lines, blocks)
	cut := func(side, start, end int) (own []*maskedLine) {
		for i := start; i < end; i++ {
			own = append(own, newMaskedLine(lines[side][i], masked[side][i]))
		}
		return own
	}
	isBlank := func(p linePair) bool { return strings.TrimSpace(p[p.side()].Text) == "" }
	tools := [2]*builder.Tool{l.versions[0].toolWith(id, texts[0].Text), l.versions[1].toolWith(id, texts[1].Text)}
	for _, block := range blocks {
		pairs := pairLines(cut(0, block.Start, block.End), cut(1, block.ReplStart, block.ReplEnd))
		hasWords, first := slices.ContainsFunc(pairs, func(p linePair) bool { return !isBlank(p) }), len(edits)
		for i, pair := range pairs {
			if hasWords && isBlank(pair) { // blank lines come and go with the paragraphs between them
				continue
			}
			edit := l.describe(pair, tools[pair.side()])
			if isBlank(pair) { // it has no text of its own to be placed by
				edit.file, edit.line = sourceLine(placeOfLine(texts[pair.side()], []int{block.Start, block.ReplStart}[pair.side()]))
			}
			edit.follows = len(edits) > first
			edit.afterBlank = hasWords && edit.follows && isBlank(pairs[i-1]) && pairs[i-1].status() == pair.status()
			edits = append(edits, edit)
		}
	}
	return edits
}

// placeOfLine returns where a line of a text, counted from 0, starts.
func placeOfLine(t text.Traced, line int) text.Place {
	above := strings.SplitAfter(t.Text, "\n")[:line]
	return t.SpanAt(len(strings.Join(above, ""))).From
}

func plainLines(s string) []string {
	if s == "" {
		return nil
	}
	return strings.Split(s, "\n")
}

func splitLines(t text.Traced) (lines []text.Traced) {
	at := 0
	for _, line := range plainLines(t.Text) {
		lines, at = append(lines, t.Slice(at, at+len(line))), at+len(line)+1
	}
	return lines
}

// maskBoth hides on each side what either gives away as a secret, and returns the lines.
func (l *changeList) maskBoth(texts [2]text.Traced, lines [2][]text.Traced, blocks []lcs.Diff) (masked [2][]string) {
	known := slices.Clone(l.secrets)
	for _, t := range texts {
		for _, found := range secrets.Find(t.Text) {
			known = append(known, t.Text[found.Start:found.End])
		}
	}
	for _, block := range blocks {
		for _, line := range slices.Concat(lines[0][block.Start:block.End], lines[1][block.ReplStart:block.ReplEnd]) {
			for _, span := range line.Spans {
				known = append(known, secrets.Around(line.Slice(span.Start, span.End))...)
			}
		}
	}
	for side, t := range texts {
		masked[side] = plainLines(lint.Mask(t.Text, known...))
	}
	return masked
}

// describe marks and places a pair of lines. Tool is set if they are of its definition.
func (l *changeList) describe(pair linePair, tool *builder.Tool) lineEdit {
	edits, side := pair.edits(), pair.side()
	edit := lineEdit{linePair: pair}
	edit.marked, edit.secret = pair.mark(edits)
	for _, e := range edits {
		old, now := l.withoutValues(pair, e, 0), l.withoutValues(pair, e, 1)
		if old == now && pair.status() == changed { // the value itself is what has changed
			old, now = pair[0].Text[e[0].start:e[0].end], pair[1].Text[e[1].start:e[1].end]
		}
		edit.words += fmt.Sprintf("%s\x00%s\x00%s\x00", pair.status(), old, now)
	}
	start := 0
	if len(edits) > 0 {
		start = edits[0][side].start
	}
	if tool != nil {
		edit.file, edit.line = sourceLine(placeInTool(tool, pair[side].Text, start))
	} else {
		edit.file, edit.line = sourceLine(l.placeIn(pair[side].Traced, start, side))
	}
	return edit
}

// withoutValues returns one side of an edit, less each value that is no news.
func (l *changeList) withoutValues(pair linePair, edit wordEdit, side int) string {
	if pair[side] == nil {
		return ""
	}
	var out strings.Builder
	line, at := pair[side].Traced, edit[side].start
	for _, span := range line.Spans {
		if span.Start < edit[side].end && span.End > at && l.isOldValue(line, span, side) {
			out.WriteString(line.Text[at:max(at, span.Start)])
			if pair.status() == changed { // a whole line is the same one where a value is absent
				out.WriteString("{" + span.Param + "}")
			}
			at = min(span.End, edit[side].end)
		}
	}
	return out.String() + line.Text[at:edit[side].end]
}

// isOldValue is true of a param's value, unless it is text that only this side has written.
func (l *changeList) isOldValue(line text.Traced, span text.Span, side int) bool {
	isWritten := span.Copied && inSource(span.From)
	return span.Param != "" && (!isWritten || strings.Contains(l.values[1-side], line.Text[span.Start:span.End]))
}

// placeIn returns where the text at an offset is written, or else the text nearest to it in the line.
func (l *changeList) placeIn(line text.Traced, offset, side int) (at text.Place) {
	for _, span := range line.Spans {
		if span.Start == span.End || !inSource(span.From) || l.isOldValue(line, span, side) && at.File != nil {
			continue
		}
		at = line.SpanAt(min(max(offset, span.Start), span.End-1)).From
		if span.End > offset && !l.isOldValue(line, span, side) {
			break
		}
	}
	return at
}

var jsonString = text.LazyRegexp(`"(?:[^"\\]|\\.)*"`)

// placeInTool returns where an offset in a line of a tool's readable definition is written.
func placeInTool(tool *builder.Tool, line string, offset int) text.Place {
	for _, at := range slices.Backward(jsonString().FindAllStringIndex(line, -1)) {
		var whole, head string
		_ = json.Unmarshal([]byte(line[at[0]:at[1]]), &whole)
		_ = json.Unmarshal([]byte(line[at[0]:min(max(offset, at[0]+1), at[1]-1)]+`"`), &head) // empty if cut in an escape
		if i := strings.Index("\n"+tool.Strings.Text+"\n", "\n"+whole+"\n"); i >= 0 && whole != "" {
			if from := tool.Strings.SpanAt(i + min(len(head), len(whole)-1)).From; inSource(from) {
				return from
			}
		}
	}
	return tool.At
}

// toolWith returns the tool that has a readable definition, or nil if the id is a section's.
func (v *version) toolWith(id, definition string) *builder.Tool {
	if !strings.Contains(id, ":") { // only a tool's id has one, and a section may have very many pieces
		return nil
	}
	var tool *builder.Tool
	for _, piece := range v.pieces[id] {
		if piece.Tool != nil && (tool == nil || readable(*piece.Tool).Text == definition) {
			tool = piece.Tool
		}
	}
	return tool
}

func inSource(at text.Place) bool { return at.File != nil && at.File.Name != "" && !at.InOutput() }

func sourceLine(at text.Place) (file string, line int) {
	if !inSource(at) {
		return "", 0
	}
	return revisionPrefix().ReplaceAllString(at.File.Name, ""), at.Line()
}
