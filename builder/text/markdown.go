package text

import (
	"sort"
	"strings"
	"sync"
)

// Markdown is what CommonMark finds in a text, with two exceptions that suit
// prompts: front matter is no heading, and an HTML block hides nothing.
type Markdown struct {
	// Headings and Fences are in order, and cover whole lines.
	Headings []Heading
	Fences   []Fence

	source string
	// code has the byte range of each code block and code span, in order.
	code []code
}

type code struct {
	start, end int
	indented   bool
}

// A Heading is a heading of either kind, with its byte range.
type Heading struct {
	Start, End, Level int
	Title             string
}

// A Fence is a fenced code block, with its byte range.
type Fence struct {
	Start, End int
	Closed     bool
}

// ReadMarkdown reads a text. All that promptscope knows of Markdown comes from here.
func ReadMarkdown(s string) *Markdown {
	m := &Markdown{source: s}
	_, from := FrontMatter(s)
	// A syntax tree takes a hundred times the memory of its text, so a large text
	// is parsed a window at a time.
	const usualWindow = 64 << 10
	for window := usualWindow; from < len(s); {
		if next := m.readWindow(from, lineEnd(s, min(from+window, len(s)))); next > from {
			from, window = next, usualWindow
		} else {
			window *= 4
		}
	}
	return m
}

// A MarkdownMemo reads many texts that share most of their sections, and parses each
// section once. The zero MarkdownMemo is ready, and is safe for concurrent use.
type MarkdownMemo struct{ sections sync.Map }

// Read is ReadMarkdown. Only an open fence lasts past a heading that starts its line, so a
// text with one between two such headings is read whole.
func (memo *MarkdownMemo) Read(s string) *Markdown {
	if strings.HasPrefix(s, "---") {
		return ReadMarkdown(s)
	}
	m := &Markdown{source: s}
	for from := 0; from < len(s); {
		to := len(s)
		if next := nextHeading().FindStringIndex(s[from:]); next != nil {
			to = from + next[0] + 1
		}
		known, ok := memo.sections.Load(s[from:to])
		if !ok {
			known, _ = memo.sections.LoadOrStore(s[from:to], ReadMarkdown(s[from:to]))
		}
		part := known.(*Markdown)
		for _, h := range part.Headings {
			m.Headings = append(m.Headings, Heading{from + h.Start, from + h.End, h.Level, h.Title})
		}
		for _, f := range part.Fences {
			if !f.Closed {
				return ReadMarkdown(s)
			}
			m.Fences = append(m.Fences, Fence{from + f.Start, from + f.End, true})
		}
		for _, c := range part.code {
			m.code = append(m.code, code{from + c.start, from + c.end, c.indented})
		}
		from = to
	}
	return m
}

var nextHeading = LazyRegexp(`\n#{1,6} `)

// FrontMatter returns where the closing "---" of a text's front matter starts,
// and where the body does. Both are 0 if there is none.
func FrontMatter(s string) (closing, body int) {
	for line := range strings.Lines(s) {
		switch isRule := strings.TrimRight(line, " \t\n") == "---"; {
		case closing == 0 && !isRule:
			return 0, 0
		case closing > 0 && isRule:
			return closing, closing + len(line)
		}
		closing += len(line)
	}
	return 0, 0
}

// HeadingAt returns the heading that holds an offset, or nil.
func (m *Markdown) HeadingAt(offset int) *Heading {
	i := sort.Search(len(m.Headings), func(i int) bool { return m.Headings[i].End > offset })
	if i == len(m.Headings) || m.Headings[i].Start > offset {
		return nil
	}
	return &m.Headings[i]
}

// Prose returns the text with backticks in place of all code. Offsets and lines
// stay as they are.
func (m *Markdown) Prose() string {
	if len(m.code) == 0 {
		return m.source
	}
	prose := []byte(m.source)
	for _, code := range m.code {
		for i := code.start; i < code.end; i++ {
			if prose[i] != '\n' {
				prose[i] = '`'
			}
		}
	}
	return string(prose)
}

func lineStart(s string, offset int) int { return strings.LastIndexByte(s[:offset], '\n') + 1 }

func lineEnd(s string, offset int) int {
	if i := strings.IndexByte(s[offset:], '\n'); i >= 0 {
		return offset + i
	}
	return len(s)
}
