// Package turn works out what one pass of an agent's loop sends: the system prompt,
// as much history as fits the window, and the new message.
package turn

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/request"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Request is what a turn is made from.
type Request struct {
	System string
	// Tools are the definitions that are sent beside it.
	Tools   []request.Tool
	History []Message
	// Message is the new user message, if there is one.
	Message string
	// Reserve is the part of the Window, in tokens, that is kept for the answer.
	Window, Reserve int
	// Summarize, if set, stands in for the messages that were dropped.
	Summarize func(dropped []Message) (string, error)
}

// A Turn is what is sent. Tokens are those of the contents; providers add a few for
// each message.
type Turn struct {
	System   string    `json:"system"`
	Messages []Message `json:"messages"`
	Tokens   int       `json:"tokens"`
	// Dropped is the number of history messages that were left out.
	Dropped int `json:"dropped"`
	Window  int `json:"window"`
	Reserve int `json:"reserve"`
	// Fits is false if the system prompt and the new message alone are too large.
	Fits     bool       `json:"fits"`
	Parts    []Part     `json:"parts"`
	Warnings []string   `json:"warnings"`
	Tools    []ToolSize `json:"tools,omitempty"`
}

// A ToolSize is what one tool costs in every turn.
type ToolSize struct {
	Name   string `json:"name"`
	Chars  int    `json:"chars"`
	Tokens int    `json:"tokens"`
}

// A Part is "system", "tools", "note", "history" or "message", with its tokens.
type Part struct {
	Name   string `json:"name"`
	Tokens int    `json:"tokens"`
}

// Room is the number of tokens that a turn may take.
func (t Turn) Room() int { return t.Window - t.Reserve }

const gear = "⚙"

// Mark starts a message that the system wrote with ⚙️, once.
func Mark(s string) string { return gear + "\ufe0f " + strings.TrimLeft(s, gear+"\ufe0f \t\n") }

// Plan compacts the history until the turn fits: whole exchanges go, the oldest
// first. The only error is one from Summarize.
func Plan(request Request, count func(string) int) (Turn, error) {
	t := Turn{System: request.System, Window: request.Window, Reserve: request.Reserve, Messages: []Message{}, Warnings: []string{}}
	system, message := count(request.System), count(request.Message)
	tools := 0
	for _, tool := range request.Tools {
		size := ToolSize{tool.Name, text.Chars(tool.Counted()), count(tool.Counted())}
		t.Tools, tools = append(t.Tools, size), tools+size.Tokens
	}
	c := newCompaction(request.History, t.Room()-system-tools-message, count)
	t.Fits = c.room >= 0

	var note string
	var err error
	if c.tokensFrom[0] > c.room && len(request.History) > 0 {
		t.Dropped, note, err = c.compact(request.Summarize, &t.Warnings)
	}
	if note != "" {
		t.Messages = append(t.Messages, Message{Role: "system", Content: note})
	}
	t.Messages = append(t.Messages, request.History[t.Dropped:]...)
	if request.Message != "" {
		t.Messages = append(t.Messages, Message{Role: "user", Content: request.Message})
	}
	t.Parts = []Part{{"system", system}, {"note", count(note)}, {"history", c.tokensFrom[t.Dropped]}, {"message", message}}
	if len(t.Tools) > 0 {
		t.Parts = slices.Insert(t.Parts, 1, Part{"tools", tools})
	}
	for _, part := range t.Parts {
		t.Tokens += part.Tokens
	}
	return t, err
}

type compaction struct {
	history []Message
	room    int
	count   func(string) int
	// tokensFrom has the tokens of the history from each index on.
	tokensFrom []int
	// cuts are where an exchange starts, and the end.
	cuts []int
}

func newCompaction(history []Message, room int, count func(string) int) compaction {
	c := compaction{history: history, room: room, count: count, tokensFrom: make([]int, len(history)+1), cuts: []int{len(history)}}
	// A user may write while a tool runs; a cut there would part it from its call.
	resultFollows := false
	for i, m := range slices.Backward(history) {
		c.tokensFrom[i] = c.tokensFrom[i+1] + count(m.Content) + count(string(m.ToolCalls)) + m.pictures*pictureTokens
		switch {
		case m.carriesResult || slices.Contains(resultRoles, m.Role):
			resultFollows = true
		case m.Role == "user" && !resultFollows && i > 0:
			c.cuts = append(c.cuts, i)
		case m.Role != "user" && m.Role != "system":
			resultFollows = false
		}
	}
	slices.Reverse(c.cuts)
	return c
}

// firstCut returns the earliest cut that leaves room for a note.
func (c compaction) firstCut(noteTokens func(dropped int) int) (int, bool) {
	for _, cut := range c.cuts {
		if c.tokensFrom[cut] <= c.room && c.tokensFrom[cut]+noteTokens(cut) <= c.room {
			return cut, true
		}
	}
	return len(c.history), false
}

func (c compaction) compact(summarize func([]Message) (string, error), warnings *[]string) (dropped int, note string, err error) {
	leftOut := func(n int) string { return Mark(text.Plural(n, "earlier message") + " left out to fit the window.") }
	dropped, ok := c.firstCut(func(n int) int { return c.count(leftOut(n)) })
	if !ok {
		*warnings = append(*warnings, "there is no room even for a note that the history was left out")
		return dropped, "", nil
	}
	if summarize == nil {
		return dropped, leftOut(dropped), nil
	}
	// A summary needs room too. Making room drops more, which it then has to cover.
	const tries = 3
	for cut, try := dropped, 0; ok && try < tries; try++ {
		summary, err := summarize(c.history[:cut])
		if err != nil {
			return dropped, "", err
		}
		if strings.TrimSpace(summary) == "" {
			break
		}
		summary = Mark(strings.TrimSpace(summary))
		size := c.count(summary)
		if c.tokensFrom[cut]+size <= c.room {
			return cut, summary, nil
		}
		cut, ok = c.firstCut(func(int) int { return size })
	}
	*warnings = append(*warnings, "the summary is empty or does not fit, so a note stands in its place")
	return dropped, leftOut(dropped), nil
}
