package skills

import (
	"errors"
	"fmt"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// parse reads a SKILL.md. Like the host, it passes over keys that it does not
// know, and metadata of a shape that it does not expect.
func (s *Skill) parse(file *text.File) error {
	s.At = file.At(0)
	front, err := frontMatter(file)
	if err != nil {
		return err
	}
	var r value.Reader
	r.Fields(front, "the front matter")
	s.name = value.NewString(s.Name, s.At).Traced
	if name := oneLine(front.Get("name")); name.Text != "" {
		s.name, s.Name = name, name.Text
	}
	r.String(front.Get("description"), "the description")
	for _, key := range []string{"name", "description"} {
		if given := front.Get(key); given.Kind != value.String && given.Kind != value.Null {
			r.Fail(given.At, "the %s is %s, so the host drops the skill; put it in quotes", key, given.Kind)
		}
	}
	s.description = oneLine(front.Get("description"))
	s.Description = s.description.Text
	if s.Description == "" {
		r.Fail(s.At, "the front matter has no description; add one that says when to use the skill")
	}
	if r.Err != nil {
		return r.Err
	}
	if disabled, _ := front.Get("disable-model-invocation").Boolean(); disabled {
		s.leaveOut(Disabled, "disable-model-invocation keeps it out of the prompt")
	}
	const longest = 1024
	if n := text.Chars(s.Description); n > longest {
		s.Warning = fmt.Sprintf("its description has %s chars, and hosts refuse more than %s; shorten it", text.Number(n), text.Number(longest))
	}
	if file.BOM {
		s.Warning = "the file starts with a BOM, so the host drops it; save it as UTF-8 without one"
	}
	s.needs = needsOf(front.Get("metadata"))
	return nil
}

// Check says what is wrong with one SKILL.md, and where. The cause is empty if nothing is.
func Check(file *text.File) (at text.Place, cause string) {
	var s Skill
	if fault, ok := errors.AsType[*text.Error](s.parse(file)); ok {
		return fault.At, fault.Cause
	}
	return s.description.SpanAt(0).From, s.Warning
}

func frontMatter(file *text.File) (value.Value, error) {
	if closing, _ := text.FrontMatter(file.Text); closing > 0 {
		return value.ParseYAML(file, closing)
	}
	if first, _, _ := strings.Cut(file.Text, "\n"); strings.TrimRight(first, " \t") == "---" {
		return value.Value{}, file.At(0).Errorf("the front matter is not closed; end it with a line of ---")
	}
	return value.Value{}, file.At(0).Errorf("there is no front matter, and so no description; the very first line must be ---")
}

// oneLine folds a block scalar, since the prompt gives each field one line.
func oneLine(v value.Value) text.Traced {
	if folded := strings.Join(strings.Fields(v.Text), " "); folded != v.Text {
		return value.NewString(folded, v.SpanAt(0).From).Traced
	}
	return v.Traced
}

func needsOf(metadata value.Value) needs {
	if metadata.Kind == value.String { // JSON, put in quotes
		metadata, _ = value.Parse(&text.File{Text: metadata.Text})
	}
	own := metadata.Get("openclaw")
	requires := own.Get("requires")
	always, _ := own.Get("always").Boolean()
	return needs{
		always: always, os: names(own.Get("os")),
		bins: names(requires.Get("bins")), anyBins: names(requires.Get("anyBins")),
		env: names(requires.Get("env")), config: names(requires.Get("config")),
	}
}

// names reads a list, or a comma-separated string.
func names(v value.Value) []string {
	var all []string
	for _, item := range v.Items {
		all = append(all, names(item)...)
	}
	for name := range strings.SplitSeq(v.Text, ",") {
		name = strings.TrimSpace(name)
		if name != "" {
			all = append(all, name)
		}
	}
	return all
}
