package builder

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/request"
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

// IsTemplate reports whether a file is, by its name, one whose values are still to be filled in.
func IsTemplate(name string) bool { return paths.IsTemplate(name) }

// readRequests takes a file of another kind than JSON only if it has messages, since a prompt may be written as JSON too.
func readRequests(file *text.File) requests {
	set := requests{file: file}
	if mayBeRequest(file) {
		set.all, set.err = request.ParseAll(file)
	}
	return set
}

func mayBeRequest(file *text.File) bool {
	return slices.Contains([]string{".json", ".jsonl", ".jsonc", ".har", ""}, strings.ToLower(path.Ext(file.Name))) || request.HasMessages(file)
}

// fromFile splits a finished prompt, or one of the file's requests.
func (s Source) fromFile(v Variant) (*Prompt, error) {
	if s.requests.err != nil {
		return nil, s.requests.err
	}
	if s.requests.all != nil {
		picked, err := s.requests.pick(v)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.File.Name, err)
		}
		prompt := s.promptOf(picked, nil)
		return prompt, prompt.ensureNotEmpty(s.File.Name)
	}
	content, splitter := s.sent(s.File), s.splitter()
	prompt := &Prompt{Sections: splitter.Sections(content), Misread: mayBeRequest(s.File) && request.Resembles(s.File)}
	var joined strings.Builder
	joined.WriteString(content.Text)
	saved := content.SavedSize() + s.File.SavedMargins()
	for _, file := range cmp.Or(s.Imports, &Imports{}).Files {
		content := s.sent(file)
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
		saved += content.SavedSize() + file.SavedMargins()
	}
	if text.OnDisk(s.File.Name) {
		prompt.savedBytes = saved
	}
	prompt.Text = joined.String()
	return prompt, prompt.ensureNotEmpty(s.File.Name)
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
func (s Source) sent(file *text.File) text.Traced {
	from, end := 0, len(file.Content())
	if slices.Contains([]string{".mdc", ".prompty", ".prompt"}, strings.ToLower(path.Ext(file.Name))) {
		if _, body := text.FrontMatter(file.Text); strings.TrimSpace(file.Text[body:]) != "" {
			from = body
		}
	}
	if name := path.Base(s.File.Name); name != "CLAUDE.md" && name != "CLAUDE.local.md" {
		return file.Excerpt(from, end)
	}
	var w text.Writer
	for _, comment := range append(Comments(file), []int{end, end}) {
		if comment[0] >= from {
			w.Add(file.Excerpt(from, comment[0]))
			from = comment[1]
		}
	}
	if strings.TrimSpace(w.Traced().Text) == "" && file == s.File { // an empty prompt would stop a gate that passed
		return file.Excerpt(0, end)
	}
	return w.Traced()
}
