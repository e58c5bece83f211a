package builder

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/text"
)

// maxSplit bounds the memory that a file of tiny sections can take. The last
// section holds the rest of the text.
const maxSplit = 200_000

// A heading starts a section of a prompt that something else produced.
type heading struct {
	start, level int
	title        string
	spec         *SectionSpec
}

// split cuts a finished prompt at its headings, or at blank lines if it has none.
func (p *Pack) split(file *text.File) (*Prompt, error) {
	prompt := &Prompt{Text: file.Content()}
	if strings.TrimSpace(prompt.Text) == "" {
		return nil, fmt.Errorf("%s: the prompt is empty", file.Name)
	}
	starts := p.claim(findHeadings(prompt.Text))
	if len(starts) == 0 {
		for start := range text.Paragraphs(prompt.Text) {
			starts = append(starts, heading{start: start, title: "paragraph " + strconv.Itoa(len(starts)+1)})
			if len(starts) == maxSplit {
				break
			}
		}
	} else if strings.TrimSpace(prompt.Text[:starts[0].start]) != "" {
		starts = append([]heading{{title: "preamble"}}, starts...)
	}
	starts[0].start = 0

	uses := make(map[string]int, len(starts))
	for _, spec := range p.Sections {
		if spec.Heading != "" {
			uses[spec.ID] = 1
		}
	}
	prompt.Sections = make([]Section, len(starts))
	for i, h := range starts {
		end := len(prompt.Text)
		if i+1 < len(starts) {
			end = starts[i+1].start
		}
		// Other white space stays, for the rules to see.
		const blanks = " \t\n"
		start := end - len(strings.TrimLeft(prompt.Text[h.start:end], blanks))
		end = start + len(strings.TrimRight(prompt.Text[start:end], blanks))
		prompt.Sections[i] = Section{ID: h.id(uses), Traced: file.Excerpt(start, end), Offset: start, Spec: h.spec}
	}
	return prompt, nil
}

func (h heading) id(uses map[string]int) string {
	if h.spec != nil {
		return h.spec.ID
	}
	words := strings.FieldsFunc(strings.ToLower(text.Head(h.title, 60, text.Chars)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) || text.Invisible(r)
	})
	// An id goes into every report, where a key in a heading must not follow it.
	words = slices.DeleteFunc(words, func(word string) bool {
		return len(word) >= 12 && strings.ContainsAny(word, "0123456789") && text.Chars(word) == len(word)
	})
	base := cmp.Or(strings.Join(words, "-"), "section")
	id := base
	for uses[id] > 0 {
		uses[base]++
		id = base + "-" + strconv.Itoa(uses[base])
	}
	uses[id] = 1
	return id
}

// claim gives each declared heading to its section, which also takes in the
// deeper headings below it.
func (p *Pack) claim(headings []heading) []heading {
	declared := map[string]*SectionSpec{}
	for i := range p.Sections {
		if spec := &p.Sections[i]; spec.Heading != "" {
			declared[titleKey(spec.Heading)] = spec
		}
	}
	kept := headings[:0]
	for _, h := range headings {
		h.spec = declared[titleKey(h.title)]
		delete(declared, titleKey(h.title))
		if last := len(kept) - 1; h.spec != nil || last < 0 || kept[last].spec == nil || h.level <= kept[last].level {
			kept = append(kept, h)
		}
	}
	return kept
}

func titleKey(title string) string { return strings.ToLower(strings.Trim(title, "# \t")) }

// findHeadings finds Markdown headings of both kinds outside code fences and
// front matter.
func findHeadings(s string) []heading {
	var headings []heading
	var above text.Line // the line above, if it is a paragraph's first
	afterBlank, frontMatterEnd := true, 0
	if strings.HasPrefix(s, "---\n") {
		frontMatterEnd = strings.Index(s, "\n---\n") + len("\n---")
	}
	for line := range text.Lines(s) {
		body := strings.TrimLeft(line.Text, " ")
		title := strings.TrimLeft(body, "#")
		level, rule := len(body)-len(title), strings.TrimSpace(body)
		ignored := line.Fenced || line.Start < frontMatterEnd || len(line.Text)-len(body) > 3
		count := len(headings)
		switch {
		case ignored:
		case level >= 1 && level <= 6 && (title == "" || title[0] == ' ' || title[0] == '\t'):
			headings = append(headings, heading{start: line.Start, level: level, title: title})
		case above.Text != "" && len(rule) >= 3 && strings.Trim(rule, "=") == "":
			headings = append(headings, heading{start: above.Start, level: 1, title: above.Text})
		case above.Text != "" && len(rule) >= 3 && strings.Trim(rule, "-") == "":
			headings = append(headings, heading{start: above.Start, level: 2, title: above.Text})
		}
		if len(headings) == maxSplit {
			break
		}
		isHeading := len(headings) > count
		above = text.Line{}
		if afterBlank && !ignored && !isHeading && !line.Blank() && !strings.ContainsRune("-*>|", rune(body[0])) {
			above = line
		}
		afterBlank = line.Blank() || isHeading
	}
	return headings
}
