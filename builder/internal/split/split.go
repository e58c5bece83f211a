// Package split cuts a prompt that something else produced into sections.
package split

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/internal/pack"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/text"
)

// maxSplit bounds the memory that a file of tiny sections can take. The last
// section holds the rest of the text.
const maxSplit = 200_000

// A heading starts a section of a prompt that something else produced.
type heading struct {
	start, level int
	title        string
	spec         *pack.SectionSpec
}

// Sections cuts a finished prompt at its headings, or at blank lines if it has none.
func Sections(file *text.File, p *pack.Pack, knownSecrets []string) ([]pack.Section, error) {
	content := file.Content()
	if strings.TrimSpace(content) == "" {
		return nil, fmt.Errorf("%s: the prompt is empty", file.Name)
	}
	markdown := text.ReadMarkdown(content)
	starts := claim(p, findHeadings(markdown))
	if len(starts) == 0 {
		for start := range markdown.Paragraphs() {
			starts = append(starts, heading{start: start, title: "paragraph " + strconv.Itoa(len(starts)+1)})
			if len(starts) == maxSplit {
				break
			}
		}
	} else if strings.TrimSpace(content[:starts[0].start]) != "" {
		starts = append([]heading{{title: "preamble"}}, starts...)
	}
	starts[0].start = 0

	uses := make(map[string]int, len(starts))
	for _, spec := range p.Sections {
		if spec.Heading != "" {
			uses[spec.ID] = 1
		}
	}
	sections := make([]pack.Section, len(starts))
	for i, h := range starts {
		end := len(content)
		if i+1 < len(starts) {
			end = starts[i+1].start
		}
		// Other white space stays, for the rules to see.
		const blanks = " \t\n"
		start := end - len(strings.TrimLeft(content[h.start:end], blanks))
		end = start + len(strings.TrimRight(content[start:end], blanks))
		sections[i] = pack.Section{ID: h.id(uses, knownSecrets), Traced: file.Excerpt(start, end), Offset: start, Spec: h.spec}
		if h.level > 0 {
			sections[i].Title = h.title
		}
	}
	return sections, nil
}

func (h heading) id(uses map[string]int, knownSecrets []string) string {
	if h.spec != nil {
		return h.spec.ID
	}
	words := strings.FieldsFunc(strings.ToLower(text.Head(secrets.Mask(h.title, knownSecrets...), 60, text.Chars)), func(r rune) bool {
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
func claim(p *pack.Pack, headings []heading) []heading {
	declared := map[string]*pack.SectionSpec{}
	for i := range p.Sections {
		if spec := &p.Sections[i]; spec.Heading != "" {
			declared[pack.TitleKey(spec.Heading)] = spec
		}
	}
	kept := headings[:0]
	for _, h := range headings {
		h.spec = declared[pack.TitleKey(h.title)]
		delete(declared, pack.TitleKey(h.title))
		if last := len(kept) - 1; h.spec != nil || last < 0 || kept[last].spec == nil || h.level <= kept[last].level {
			kept = append(kept, h)
		}
	}
	return kept
}

func findHeadings(markdown *text.Markdown) []heading {
	headings := make([]heading, min(len(markdown.Headings), maxSplit))
	for i := range headings {
		found := markdown.Headings[i]
		headings[i] = heading{start: found.Start, level: found.Level, title: found.Title}
	}
	return headings
}
