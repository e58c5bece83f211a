package text

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// commonMark is goldmark without HTML blocks, and with no inline syntax but code.
var commonMark = sync.OnceValue(func() parser.Parser {
	var blocks []util.PrioritizedValue
	for i, block := range []parser.BlockParser{
		parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
		parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(),
		parser.NewBlockquoteParser(), parser.NewParagraphParser(),
	} {
		blocks = append(blocks, util.Prioritized(blockParser{block}, i))
	}
	return parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 0)))
})

// A blockParser notes the lines on which a block opens and a fence closes, which
// goldmark's tree does not keep.
type blockParser struct{ parser.BlockParser }

const openedAt, closedAt = "openedAt", "closedAt"

func (p blockParser) Open(parent ast.Node, reader gmtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	// Lists and quotes that nest without end would take quadratic time.
	const deepest = 64
	if len(pc.OpenedBlocks()) > deepest && parent.Kind() != ast.KindList && p.Trigger() != nil {
		return nil, parser.NoChildren
	}
	_, line := reader.PeekLine()
	node, state := p.BlockParser.Open(parent, reader, pc)
	if node != nil && node.Kind() != ast.KindParagraph {
		node.SetAttributeString(openedAt, line.Start)
	}
	return node, state
}

func (p blockParser) Continue(node ast.Node, reader gmtext.Reader, pc parser.Context) parser.State {
	_, line := reader.PeekLine()
	state := p.BlockParser.Continue(node, reader, pc)
	if state&parser.Close != 0 && node.Kind() == ast.KindFencedCodeBlock {
		node.SetAttributeString(closedAt, line.Start)
	}
	return state
}

// readWindow reads the blocks that lie whole between two offsets, and returns
// where the next window has to start.
func (m *Markdown) readWindow(from, to int) (next int) {
	to = min(to+1, len(m.source))
	window := m.source[from:to]
	document := commonMark().Parse(gmtext.NewReader([]byte(window)))
	next = to
	if last := document.LastChild(); last != nil && to < len(m.source) {
		if last.Kind() == ast.KindList {
			last = last.LastChild()
		}
		next = from + lineStart(window, startOf(last))
		last.Parent().RemoveChild(last.Parent(), last)
	}
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			m.note(node, window, from)
		}
		return ast.WalkContinue, nil
	})
	return next
}

// startOf returns an offset in a block's first line.
func startOf(block ast.Node) int {
	if lines := block.Lines(); lines.Len() > 0 && block.Kind() != ast.KindFencedCodeBlock {
		return lines.At(0).Start
	}
	opened, _ := block.AttributeString(openedAt)
	offset, _ := opened.(int)
	return offset
}

func (m *Markdown) note(node ast.Node, window string, from int) {
	if span, ok := node.(*ast.CodeSpan); ok && span.HasChildren() {
		m.code = append(m.code, code{start: from + span.FirstChild().(*ast.Text).Segment.Start, end: from + span.LastChild().(*ast.Text).Segment.Stop})
	}
	if kind := node.Kind(); kind != ast.KindHeading && kind != ast.KindCodeBlock && kind != ast.KindFencedCodeBlock {
		return
	}
	lines, first := node.Lines(), startOf(node)
	start, last := lineStart(window, first), first
	if lines.Len() > 0 {
		last = lines.At(lines.Len() - 1).Start
	}
	closing, closed := node.AttributeString(closedAt)
	if closed {
		last = closing.(int)
	}
	end := lineEnd(window, last)
	switch node := node.(type) {
	case *ast.Heading:
		heading := Heading{Start: from + start, End: from + end, Level: node.Level}
		if lines.Len() > 0 {
			heading.Title = strings.TrimSpace(window[first:lines.At(lines.Len()-1).Stop])
			if underlined := !strings.Contains(window[start:first], "#"); underlined {
				heading.End = from + lineEnd(window, min(end+1, len(window)))
			}
		}
		m.Headings = append(m.Headings, heading)
		return
	case *ast.FencedCodeBlock:
		m.Fences = append(m.Fences, Fence{from + start, from + end, closed})
	}
	m.code = append(m.code, code{from + start, from + end, node.Kind() == ast.KindCodeBlock})
}
