package lint

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Finding is one fault. Lines and columns count from 1, columns in code points.
// Secrets are masked in all of its text.
type Finding struct {
	Rule      string   `json:"rule"`
	Severity  Severity `json:"severity"`
	Message   string   `json:"message"`
	File      string   `json:"file"`
	Line      int      `json:"line"`
	Column    int      `json:"column"`
	EndColumn int      `json:"endColumn"`
	// Snippet is the line, or the part of a long one around the fault.
	Snippet string `json:"snippet,omitempty"`
	Section string `json:"section,omitempty"`
	// Param names the param that supplied the text at fault.
	Param string `json:"param,omitempty"`
	// Variant is the first that shows the fault, and Command renders it.
	Variant builder.Variant `json:"variant,omitempty"`
	Command string          `json:"command,omitempty"`

	// Unreached means that the text is in a builder's sources, and no variant shows it.
	Unreached bool `json:"unreached,omitempty"`
	// Cure is a command that may mend the fault, and Waiver one to paste into the pack.
	Cure   string `json:"cure,omitempty"`
	Waiver string `json:"waiver,omitempty"`

	// InShort words the variant without its defaults, if the pack is one that is searched.
	InShort string `json:"-"`
	// At is the place in the file.
	At text.Place `json:"-"`
	// Start and End are the fault's byte range in the section's text, in Variant.
	Start, End int `json:"-"`
	// SnippetStart and SnippetEnd are its byte range in Snippet.
	SnippetStart, SnippetEnd int `json:"-"`

	// length is the fault's size in the file, in bytes.
	length int
	// wholeFile means that the fault is in no one line.
	wholeFile bool
	// excerpt, if set, is the text by which a waiver names it. One waiver excuses one such finding.
	excerpt string
	// unseen are the passages that it is about, and listed means that the unseen list excuses them.
	unseen []Unseen
	listed bool
}

func compareFindings(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Rule, b.Rule))
}

// located fills in positions and snippets, and masks secrets.
func located(findings []Finding, secrets []string) []Finding {
	masked := map[*text.File]string{}
	for i := range findings {
		f := &findings[i]
		f.Message, f.Command = Mask(f.Message, secrets...), Mask(f.Command, secrets...)
		f.Waiver, f.Section = Mask(f.Waiver, secrets...), Mask(f.Section)
		f.File, f.Line, f.Column = f.At.File.Name, f.At.Line(), f.At.Column()
		lineStart, lineEnd := f.At.LineBounds()
		start := min(f.At.Offset, lineEnd)
		end := min(start+f.length, lineEnd)
		f.EndColumn = f.Column + max(1, text.Chars(f.At.File.Text[start:end]))
		if f.wholeFile {
			continue
		}
		// The whole file is masked, since a secret may start outside the snippet.
		if _, ok := masked[f.At.File]; !ok {
			masked[f.At.File] = Mask(f.At.File.Text, secrets...)
		}
		if f.At.File.Private {
			lineStart, lineEnd = stringAround(f.At.File.Text, start)
			start, end = max(start, lineStart), max(start, lineStart, min(end, lineEnd))
		}
		f.cutSnippet(masked[f.At.File][lineStart:lineEnd], start-lineStart, end-lineStart)
	}
	return findings
}

func (f *Finding) cutSnippet(line string, start, end int) {
	const before, after = 120, 160
	from, to := max(0, start-before), min(len(line), start+after)
	for from > 0 && !utf8.RuneStart(line[from]) {
		from--
	}
	for to < len(line) && !utf8.RuneStart(line[to]) {
		to++
	}
	var snippet strings.Builder
	if from > 0 {
		snippet.WriteString("…")
	}
	f.SnippetStart, f.SnippetEnd = snippet.Len()+start-from, snippet.Len()+min(end, to)-from
	snippet.WriteString(line[from:to])
	if to < len(line) {
		snippet.WriteString("…")
	}
	f.Snippet = snippet.String()
}

// stringAround returns the inside of the JSON string that holds an offset.
func stringAround(s string, offset int) (start, end int) {
	isQuote := func(i int) bool { return s[i] == '"' && (i-len(strings.TrimRight(s[:i], `\`)))%2 == 0 }
	start, end = offset, offset
	if offset < len(s) && (isQuote(offset) || s[offset] == '{') {
		return offset, offset // the place is a value as a whole
	}
	for start > 0 && !isQuote(start-1) {
		start--
	}
	for end < len(s) && !isQuote(end) {
		end++
	}
	return start, end
}
