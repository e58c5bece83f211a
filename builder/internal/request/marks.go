package request

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// cacheMarks looks in blocks and in their content, but not in what a tool was given.
func cacheMarks(blocks ...value.Value) (marks []value.Value) {
	for _, block := range blocks {
		marks = append(marks, cacheMarks(block.Get("content").Items...)...)
		if mark := block.Get("cache_control"); mark.Kind == value.Object {
			marks = append(marks, mark)
		}
	}
	return marks
}

func (t Tool) marks() []value.Value { return cacheMarks(t.whole) }

// allMarks returns the cache marks in the order of the prefix: tools, system, messages.
func (e Envelope) allMarks(tools []Tool) (marks []value.Value) {
	for _, tool := range tools {
		marks = append(marks, tool.marks()...)
	}
	return append(marks, e.marks...)
}

// LastMark splits a request's tools and system blocks at its last cache mark. It finds
// none if the conversation is cached too, since what that holds changes from turn to turn.
func (e Envelope) LastMark(tools []Tool) (before, after string, at text.Place, found bool) {
	if !hasConversation(e.body) || hasAny(e.body, "cache_control") || cacheMarks(e.body.Get("messages").Items...) != nil {
		return "", "", at, false
	}
	var parts []string
	cached := 0
	add := func(part string, marks []value.Value) {
		if parts = append(parts, part); marks != nil {
			cached, at = len(parts), marks[0].At
		}
	}
	for _, tool := range tools {
		add(tool.Counted(), tool.marks())
	}
	system := e.body.Get("system")
	add(system.Text, nil) // a plain string, in place of blocks
	for _, block := range system.Items {
		add(block.Get("text").Text, cacheMarks(block))
	}
	return strings.Join(parts[:cached], "\n"), strings.Join(parts[cached:], "\n"), at, cached > 0
}
