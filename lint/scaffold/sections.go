package scaffold

import (
	"path"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

type section struct {
	id, title string
	required  bool
}

// sectionsOf lists the headings of some runs. Those that every run has are required.
func sectionsOf(runs []sweep.Run) (sections []section) {
	runsWith := map[string]int{}
	for _, run := range runs {
		seen, next := map[string]bool{}, 0
		for i, s := range run.Prompt.Sections {
			key := strings.ToLower(strings.Trim(s.Title, "# \t"))
			if key == "" || seen[key] || runsWith[key] == 0 && !isOwnHeading(run.Prompt, i) {
				continue
			}
			seen[key] = true
			if runsWith[key]++; runsWith[key] == 1 {
				id := freeName(s.ID, func(id string) bool { return slices.ContainsFunc(sections, func(s section) bool { return s.id == id }) })
				sections = slices.Insert(sections, next, section{id: id, title: s.Title})
			}
			next = slices.IndexFunc(sections, func(known section) bool { return strings.EqualFold(strings.Trim(known.title, "# \t"), key) }) + 1
			if next > 0 {
				sections[next-1].required = runsWith[key] == len(runs)
			}
		}
	}
	return sections
}

// isOwnHeading is false for a heading that holds a param's value or a secret, for one that is
// not in the builder's own text, and for a tag inside another.
func isOwnHeading(prompt *builder.Prompt, i int) bool {
	s := prompt.Sections[i]
	line, _, _ := strings.Cut(s.Text, "\n")
	if lint.Mask(s.Title) != s.Title || slices.ContainsFunc(s.Spans, func(span text.Span) bool { return span.Param != "" && span.Start < len(line) }) {
		return false
	}
	if !isOwnText(prompt, writtenIn(s.Slice(0, len(line)))) {
		return false
	}
	return !strings.HasPrefix(strings.TrimSpace(line), "<") || !slices.ContainsFunc(prompt.Sections[:i], func(outer builder.Section) bool {
		closing := "</" + strings.Trim(outer.Title, "<>") + ">"
		return outer.Title != s.Title && !strings.Contains(prompt.Text[outer.Offset:s.Offset], closing) && strings.Contains(prompt.Text[s.Offset:], closing)
	})
}

// isOwnText tells the builder's text from a file that it only quotes, such as a project's notes. Its own is in
// code or a template, or else in the folder of the text file in which the prompt starts.
func isOwnText(prompt *builder.Prompt, file string) bool {
	for _, section := range prompt.Sections {
		if first := writtenIn(section.Traced); first != "" {
			return project.IsCode(file) || file != "" && !project.IsCode(first) && path.Dir(file) == path.Dir(first)
		}
	}
	return true // no source file is known
}

// writtenIn names the first source file that some of a text is written in.
func writtenIn(t text.Traced) string {
	for _, span := range t.Spans {
		if span.From.File != nil && !span.From.InOutput() && span.Param == "" {
			return span.From.File.Name
		}
	}
	return ""
}
