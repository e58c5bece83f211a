package wide

import (
	"slices"
	"strings"
	"sync"

	"github.com/remoteclaw/promptscope/builder/internal/reach"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
	"github.com/remoteclaw/promptscope/builder/text"
)

// outputs know which stretches of the source files some runs show.
type outputs struct {
	runs   []*reach.Run
	placed func() map[*text.File]map[stretch]bool
}

type stretch struct {
	start, end int
	where      reach.Showing
}

func newOutputs(runs []*reach.Run) *outputs {
	return &outputs{runs, sync.OnceValue(func() map[*text.File]map[stretch]bool {
		placed := map[*text.File]map[stretch]bool{}
		for _, run := range runs {
			for _, span := range run.Spans {
				if placed[span.From.File] == nil {
					placed[span.From.File] = map[stretch]bool{}
				}
				end := span.From.Offset + 1
				if span.Copied {
					end = span.From.Offset + span.End - span.Start
				}
				placed[span.From.File][stretch{span.From.Offset, end, showingAt(run, span.Start)}] = true
			}
		}
		return placed
	})}
}

func showingAt(run *reach.Run, offset int) reach.Showing {
	if offset < len(run.Text)-run.Trailing {
		return reach.InPrompt
	}
	return reach.InConversation
}

func (o *outputs) Shows(t text.Traced, offset int) (where reach.Showing) {
	start := strings.LastIndexByte(t.Text[:offset], '\n') + 1
	rest, _, _ := strings.Cut(t.Text[offset:], "\n")
	line := t.Slice(start, offset+len(rest)).TrimSpace()
	if line.Text == "" {
		return reach.Nowhere
	}
	first, last := line.SpanAt(0).From, line.SpanAt(len(line.Text)-1).From
	for s := range o.placed()[first.File] {
		if s.start <= last.Offset && first.Offset < s.end {
			where = max(where, s.where)
		}
	}
	if where != reach.Nowhere || len(line.Text) < match.Telling {
		return where
	}
	// The finder may not have read the file. What it has placed elsewhere is a twin.
	for _, run := range o.runs {
		for from, to := range text.Occurrences(run.Text, line.Text) {
			if !slices.ContainsFunc(run.Spans, func(span text.Span) bool { return span.Start < to && from < span.End }) {
				where = max(where, showingAt(run, from))
			}
		}
	}
	return where
}
