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
		r.Fail(s.At, "the front matter has no description, which OpenClaw and the agentskills spec require, "+
			"though Claude Code does not; add one that says when to use the skill")
	}
	if r.Err != nil {
		return r.Err
	}
	if disabled, _ := front.Get("disable-model-invocation").Boolean(); disabled {
		s.leaveOut(Disabled, "disable-model-invocation keeps it out of the prompt")
	}
	s.holdToSpec(front.Get("name"))
	if file.BOM {
		s.Warning = "the file starts with a BOM, so the host drops it; save it as UTF-8 without one"
	}
	s.needs = needsOf(front.Get("metadata"))
	return nil
}

var specName = text.LazyRegexp(`^[\p{Ll}\p{Lo}\p{N}]+(?:-[\p{Ll}\p{Lo}\p{N}]+)*$`)

// holdToSpec warns of what the agentskills spec does not allow.
func (s *Skill) holdToSpec(name value.Value) {
	const longestName, longestDescription = 64, 1024
	s.warnedAt = s.description.SpanAt(0).From
	if n := text.Chars(s.Description); n > longestDescription {
		s.Warning = fmt.Sprintf("its description has %s chars; the agentskills spec allows %s, "+
			"and Claude Code cuts it at 1,536; shorten it", text.Number(n), text.Number(longestDescription))
	} else if name.Text != "" && (text.Chars(s.Name) > longestName || !specName().MatchString(s.Name)) {
		s.warnedAt = name.At
		s.Warning = fmt.Sprintf("the agentskills spec does not allow its name; "+
			"use at most %d lower-case letters, digits and single hyphens", longestName)
	}
}

// Check says what is wrong with one SKILL.md, and where. The cause is empty if nothing is.
func Check(file *text.File) (at text.Place, cause string) {
	var s Skill
	if fault, ok := errors.AsType[*text.Error](s.parse(file)); ok {
		return fault.At, fault.Cause
	}
	return s.warnedAt, s.Warning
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
