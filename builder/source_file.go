package builder

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/request"
	"github.com/remoteclaw/promptscope/builder/internal/split"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Imports are the files that a prompt file brings in with @path.
type Imports struct {
	// Files are in the order in which they are named.
	Files []*text.File
	// Unread says for each path that was not followed why not.
	Unread [][2]string
	// Dead are the mentions of files that are not there.
	Dead []text.Traced
}

// A fileRenderer splits a finished prompt, or a request.
type fileRenderer struct{ Source }

func (r fileRenderer) abilities() Abilities {
	return Abilities{Document: r.File, Label: r.File.Name, Limit: "a prompt file has only text"}
}

// IsTemplate reports whether a file is, by its name, one whose values are still to be filled in.
func IsTemplate(name string) bool {
	return slices.Contains([]string{".tpl", ".tmpl", ".j2", ".jinja", ".hbs"}, strings.ToLower(path.Ext(name)))
}

func (r fileRenderer) prompt(context.Context, Variant) (*Prompt, error) {
	prompt, content, body := &Prompt{}, r.sent(r.File), r.request
	if body == nil && r.mayBeRequest() {
		var err error
		if body, err = request.Parse(r.File); err != nil {
			return nil, err
		}
		prompt.Misread = body == nil && request.Resembles(r.File)
	}
	if body != nil {
		content, prompt.Tools, prompt.Request, prompt.Envelope = body.System, slices.Clip(body.Tools), true, body.Envelope
	}
	splitter := split.New(r.Pack, r.Secrets())
	prompt.Sections = splitter.Sections(content)
	var joined strings.Builder
	joined.WriteString(content.Text)
	for _, file := range cmp.Or(r.Imports, &Imports{}).Files {
		content := r.sent(file)
		sections := splitter.Sections(content)
		if sections == nil {
			continue
		}
		joined.WriteString(Separator)
		for _, section := range sections {
			section.Offset += joined.Len()
			prompt.Sections = append(prompt.Sections, section)
		}
		joined.WriteString(content.Text)
	}
	prompt.Text = joined.String()
	return prompt, prompt.ensureNotEmpty(r.File.Name)
}

// mayBeRequest takes a file of another kind only if it is JSON with messages, since a prompt may be written as JSON too.
func (s Source) mayBeRequest() bool {
	return s.File != nil && (slices.Contains([]string{".json", ".jsonl", ".jsonc", ""}, strings.ToLower(path.Ext(s.File.Name))) || request.HasMessages(s.File))
}

// Requests returns a source for each distinct request of a batch, and any other source as it is.
func (s Source) Requests() (each []Source) {
	if s.mayBeRequest() {
		all, _ := request.ParseAll(s.File) // Prompt tells of a fault
		for _, s.request = range all {
			each = append(each, s)
		}
	}
	if each == nil {
		return []Source{s}
	}
	return each
}

var htmlComment = text.LazyRegexp(`(?m)^ {0,3}<!--(?s:.*?)-->[ \t]*\n?`)

// Comments returns the ranges of a file that Claude Code strips: its HTML comments, outside code.
func Comments(file *text.File) [][]int {
	if !strings.Contains(file.Text, "<!--") {
		return nil
	}
	return htmlComment().FindAllStringIndex(text.ReadMarkdown(file.Content()).Prose(), -1)
}

// sent leaves out what the agent that reads such a file keeps from the model.
func (r fileRenderer) sent(file *text.File) text.Traced {
	from, end := 0, len(file.Content())
	if slices.Contains([]string{".mdc", ".prompty", ".prompt"}, strings.ToLower(path.Ext(file.Name))) {
		if _, body := text.FrontMatter(file.Text); strings.TrimSpace(file.Text[body:]) != "" {
			from = body
		}
	}
	if name := path.Base(r.File.Name); name != "CLAUDE.md" && name != "CLAUDE.local.md" {
		return file.Excerpt(from, end)
	}
	var w text.Writer
	for _, comment := range append(Comments(file), []int{end, end}) {
		if comment[0] >= from {
			w.Add(file.Excerpt(from, comment[0]))
			from = comment[1]
		}
	}
	if strings.TrimSpace(w.Traced().Text) == "" && file == r.File { // an empty prompt would stop a gate that passed
		return file.Excerpt(0, end)
	}
	return w.Traced()
}
