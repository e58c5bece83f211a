package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// An outline is what stands open at some point of a prompt.
type outline struct {
	block *openBlock
	// fence has the line that opened it as its value.
	fence *note
	// heading is one with nothing under it so far.
	heading *openHeading
}

type openBlock struct {
	note
	outer *openBlock
	depth int
	// alone means that the tag has its line to itself. Any other may be a mere mention.
	alone bool
}

type openHeading struct {
	note
	level   int
	comment bool
}

// deepestBlock keeps the search for a closing tag's block short.
const deepestBlock = 200

// voidTags are those of HTML that take no closing tag, or need none.
var voidTags = strings.Fields("br hr img meta link col embed wbr p li")

// An outlineReader takes an outline through one piece. A fault's value is its message.
type outlineReader struct {
	outline
	piece  *sweep.Piece
	faults []note
	// written means that a person wrote the text, so no value has gone missing from it.
	written bool
	// shift is the length of what was put ahead of the piece's text to parse it.
	shift int
	// mentioned has where each tag last opened in the middle of a line.
	mentioned map[string]int
}

func readOutline(step sweep.Step[outline], written bool) (outline, []note) {
	r := outlineReader{outline: step.State, piece: step.Piece, written: written}
	switch {
	case r.piece == nil && r.fence != nil:
		r.fault(*r.fence, "this fence is never closed") // and so hides any closing tag
	case r.piece == nil:
		r.abandonBlocks(nil)
	case r.piece.Text != "":
		r.read(step.Tight)
	}
	return r.outline, r.faults
}

func (r *outlineReader) fault(at note, format string, args ...any) {
	if len(r.faults) <= MaxFindings {
		at.value = fmt.Sprintf(format, args...)
		r.faults = append(r.faults, at)
	}
}

func (r *outlineReader) note(start, end int, value string) note {
	return note{piece: r.piece, start: start - r.shift, end: end - r.shift, value: value}
}

func (r *outlineReader) read(tight bool) {
	markdown, carried := r.piece.Markdown(), r.fence
	if carried != nil {
		markdown, r.shift = text.ReadMarkdown(carried.value+"\n"+r.piece.Text), len(carried.value)+1
	}
	r.fence = nil
	for _, fence := range markdown.Fences {
		if fence.Closed || fence.Start >= r.shift && banner().MatchString(r.piece.Text[fence.Start-r.shift:]) {
			continue
		}
		opening := carried
		if fence.Start >= r.shift {
			line, _, _ := strings.Cut(r.piece.Text[fence.Start-r.shift:], "\n")
			opening = new(r.note(fence.Start, fence.Start+len(line), strings.TrimLeft(line, " ")))
		}
		rest := r.piece.Text[max(0, min(fence.End-r.shift, len(r.piece.Text))):]
		if strings.TrimSpace(rest) == "" {
			r.fence = opening
		}
	}
	r.readHeadings(markdown.Headings, tight)
	for _, tag := range markdown.Tags() {
		if tag.Closes {
			r.close(tag)
		} else {
			r.open(tag)
		}
	}
}

var (
	// A line such as ~~~RULES~~~ is a fence only to a parser.
	banner = text.LazyRegexp(`^ *~{3,}[^~\n]+~{3}`)
	// A heading such as "Date: 3 March" or "End of example", or a whole sentence, says something by itself.
	selfContained = text.LazyRegexp(`[:：] *\S|[.!。][*_]*$|\n|^(?i:end)\b|(?:\S+ ){4}`)
	pastes        = text.LazyRegexp(`(?i)template|example|format|output`)
	// A file that is pasted under its name brings headings of any level.
	fileName = text.LazyRegexp(`\w\.[a-z]{1,8}$`)
)

func (h *openHeading) needsTextBefore(next text.Heading) bool {
	if h.comment || h.value == "" || selfContained().MatchString(h.value) {
		return false
	}
	// A title of the first level starts a document that is pasted under the heading.
	return next.Level == h.level || next.Level < h.level && (next.Level > 1 || !pastes().MatchString(h.value)) && !fileName().MatchString(h.value)
}

func (r *outlineReader) readHeadings(headings []text.Heading, tight bool) {
	end := 0
	for _, h := range headings {
		this := &openHeading{note: r.note(h.Start, h.End, h.Title), level: h.Level}
		gap, above := r.piece.Text[min(end, this.start):this.start], r.heading
		if above != nil && strings.TrimSpace(gap) == "" {
			adjacent := end == 0 && tight || end > 0 && strings.Count(gap, "\n") < 2
			this.comment = adjacent && h.Level == 1 && above.level == 1
			if !r.written && !this.comment && above.needsTextBefore(h) {
				r.fault(above.note, "the heading %q has nothing under it", above.value)
			}
		}
		r.heading, end = this, this.end
	}
	if strings.TrimSpace(r.piece.Text[end:]) != "" {
		r.heading = nil
	}
}

func (r *outlineReader) open(tag text.Tag) {
	needsClosing := !slices.Contains(voidTags, tag.Name) && !strings.HasSuffix(tag.Name, ":") // <Answer:> is a label
	block := &openBlock{note: r.note(tag.Start, tag.End, tag.Name), outer: r.block, alone: tag.EndsLine && needsClosing}
	if r.block != nil {
		block.depth = r.block.depth + 1
	}
	if tag.StartsLine && block.depth < deepestBlock {
		r.block = block
		return
	}
	if r.mentioned == nil {
		r.mentioned = map[string]int{}
	}
	r.mentioned[tag.Name] = block.start
}

// find returns the innermost open block with a name, or nil.
func (r *outlineReader) find(name string) *openBlock {
	block := r.block
	for block != nil && block.value != name {
		block = block.outer
	}
	return block
}

func (r *outlineReader) close(tag text.Tag) {
	closing := r.note(tag.Start, tag.End, tag.Name)
	onThisLine := func(start int) bool { return !strings.Contains(r.piece.Text[start:closing.start], "\n") }
	start, mentioned := r.mentioned[tag.Name]
	delete(r.mentioned, tag.Name)
	block, inner := r.find(tag.Name), r.block
	switch {
	case mentioned && (block == nil || onThisLine(start)):
	case block != nil && block.alone && !tag.StartsLine && !tag.EndsLine: // a sentence mentions it
	case block != nil:
		r.closeBlock(block, tag.StartsLine && (block.piece != r.piece || !onThisLine(block.start)))
	case r.written && opensWithAttributes(r.piece.Text[:closing.start], tag.Name):
	case inner != nil && (tag.StartsLine || tag.EndsLine && inner.piece == r.piece && !inner.alone && onThisLine(inner.start)):
		for !inner.alone && inner.outer != nil && tag.StartsLine {
			inner = inner.outer
		}
		r.fault(closing, "</%s> closes the block that <%s> opened", tag.Name, inner.value)
		r.block = inner.outer
	case tag.StartsLine && tag.EndsLine:
		r.fault(closing, "</%s> closes no block", tag.Name)
	}
}

// opensWithAttributes finds the start of a tag that Tags may not know, as in JSX outside a fence.
func opensWithAttributes(above, name string) bool {
	const reach = 4000
	above = above[max(0, len(above)-reach):]
	return strings.Contains(above, "<"+name+" ") || strings.Contains(above, "<"+name+"\n")
}

// closeBlock ends a block. A line that only starts with the tag gives way to a real block of that name.
func (r *outlineReader) closeBlock(block *openBlock, preferAlone bool) {
	for outer := block.outer; preferAlone && !block.alone && outer != nil; outer = outer.outer {
		if outer.alone && outer.value == block.value {
			block = outer
		}
	}
	r.abandonBlocks(block)
	r.block = block.outer
}

// abandonBlocks reports the blocks that are open inside another, or all of them.
func (r *outlineReader) abandonBlocks(inside *openBlock) {
	for ; r.block != inside; r.block = r.block.outer {
		if r.block.alone {
			r.fault(r.block.note, "the block <%s> is never closed", r.block.value)
		}
	}
}
