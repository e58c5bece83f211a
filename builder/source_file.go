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
	prompt, content := &Prompt{}, r.File.Excerpt(0, len(r.File.Content()))
	if extension := strings.ToLower(path.Ext(r.File.Name)); extension == ".json" || extension == "" {
		body, err := request.Parse(r.File)
		if err != nil {
			return nil, err
		}
		if body != nil {
			content, prompt.Tools, prompt.Request = body.System, body.Tools, true
		}
	}
	splitter := split.New(r.Pack, r.Secrets())
	prompt.Sections = splitter.Sections(content)
	var joined strings.Builder
	joined.WriteString(content.Text)
	for _, file := range cmp.Or(r.Imports, &Imports{}).Files {
		sections := splitter.Sections(file.Excerpt(0, len(file.Content())))
		if sections == nil {
			continue
		}
		joined.WriteString(Separator)
		for _, section := range sections {
			section.Offset += joined.Len()
			prompt.Sections = append(prompt.Sections, section)
		}
		joined.WriteString(file.Content())
	}
	prompt.Text = joined.String()
	return prompt, prompt.checkNotEmpty(r.File.Name)
}
