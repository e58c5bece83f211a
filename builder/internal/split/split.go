// Package split cuts a prompt that something else produced into sections.
package split

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/internal/pack"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/text"
)

// maxSplit bounds the memory that a file of tiny sections can take. The last
// section holds the rest of the text.
const maxSplit = 200_000

// A start is where a section begins: at a heading, at a block, or after one.
type start struct {
	offset int
	// level is a heading's; it is 0 for all else.
	level int
	title string
	// name is the id that it would like, if it is no heading.
	name string
	// end is where a block closes.
	end  int
	spec *pack.SectionSpec
}

// A Splitter cuts the texts of one prompt, and keeps their ids apart.
type Splitter struct {
	memo     *Memo
	declared map[string]*pack.SectionSpec
	uses     map[string]int
	secrets  []string
}

// A Memo spares the prompts of one source the work on what they share.
type Memo struct {
	markdown text.MarkdownMemo
	// masked has each title that was searched for secrets, by the title and the secrets that were known.
	masked sync.Map
}

// New returns a Splitter that knows the pack's declared headings. The memo may be nil.
func New(p *pack.Pack, knownSecrets []string, memo *Memo) *Splitter {
	s := &Splitter{memo: memo, declared: map[string]*pack.SectionSpec{}, uses: map[string]int{}, secrets: knownSecrets}
	for i := range p.Sections {
		if spec := &p.Sections[i]; spec.Heading != "" {
			for _, heading := range append([]string{spec.Heading}, spec.OtherHeadings...) {
				s.declared[pack.TitleKey(heading)], s.uses[spec.ID] = spec, 1
			}
		}
	}
	return s
}

// Sections cuts a text at its headings and blocks, or at blank lines if it has none.
func (s *Splitter) Sections(content text.Traced) []pack.Section {
	if strings.TrimSpace(content.Text) == "" {
		return nil
	}
	starts := s.starts(content.Text)
	sections := make([]pack.Section, len(starts))
	for i, h := range starts {
		end := len(content.Text)
		if i+1 < len(starts) {
			end = starts[i+1].offset
		}
		// Other white space stays, for the rules to see.
		const blanks = " \t\n"
		from := end - len(strings.TrimLeft(content.Text[h.offset:end], blanks))
		end = from + len(strings.TrimRight(content.Text[from:end], blanks))
		sections[i] = pack.Section{Traced: content.Slice(from, end), Offset: from, Spec: h.spec, Title: h.title}
	}
	// Headings choose first, so that a block never changes the id of one.
	for _, blocks := range []bool{false, true} {
		for i, h := range starts {
			if (h.end > 0) == blocks {
				sections[i].ID = s.id(h)
			}
		}
	}
	return sections
}

func (s *Splitter) starts(content string) []start {
	markdown := s.markdownOf(content)
	var starts []start
	for _, h := range markdown.Headings[:min(len(markdown.Headings), maxSplit)] {
		starts = append(starts, start{offset: h.Start, level: h.Level, title: h.Title})
	}
	starts = append(starts, blockStarts(content, markdown)...)
	slices.SortStableFunc(starts, func(a, b start) int { return a.offset - b.offset })
	starts = joinBareTags(content, s.claim(starts[:min(len(starts), maxSplit)]))
	if len(starts) == 0 {
		for offset := range markdown.Paragraphs() {
			starts = append(starts, start{offset: offset, name: "paragraph-" + strconv.Itoa(len(starts)+1)})
			if len(starts) == maxSplit {
				break
			}
		}
	} else if strings.TrimSpace(content[:starts[0].offset]) != "" {
		starts = append([]start{{name: "preamble"}}, starts...)
	}
	starts[0].offset = 0
	return starts
}

// joinBareTags gives a block's opening tag to the heading that follows it, which keeps its
// id. Otherwise the tag would be a section by itself.
func joinBareTags(content string, starts []start) []start {
	kept := starts[:0]
	for i, h := range starts {
		if next := i + 1; next < len(starts) && h.end > 0 && h.spec == nil && starts[next].level > 0 && starts[next].spec == nil {
			if tag := strings.TrimSpace(content[h.offset:starts[next].offset]); strings.Count(tag, "<") == 1 && strings.HasSuffix(tag, ">") {
				starts[next].offset = h.offset
				continue
			}
		}
		kept = append(kept, h)
	}
	return kept
}

// blockStarts finds each block that starts a line and is closed, and the text that follows one.
func blockStarts(content string, markdown *text.Markdown) (starts []start) {
	tags, open := markdown.Tags(), map[string][]text.Tag{}
	taken := map[int]bool{}
	for _, tag := range tags {
		stack := open[tag.Name]
		if !tag.Closes {
			if tag.StartsLine || len(stack) > 0 {
				open[tag.Name] = append(stack, tag)
			}
			continue
		}
		// A sentence inside a block may mention its tag, and that is never closed.
		for len(stack) > 1 && tag.StartsLine && !stack[len(stack)-1].StartsLine {
			stack = stack[:len(stack)-1]
		}
		if len(stack) == 0 {
			continue
		}
		opening := stack[len(stack)-1]
		open[tag.Name] = stack[:len(stack)-1]
		if !opening.StartsLine || !tag.EndsLine && !strings.Contains(content[opening.End:tag.Start], "\n") || markdown.HeadingAt(opening.Start) != nil {
			continue // markup within a line of text
		}
		starts, taken[opening.Start] = append(starts, start{offset: opening.Start, title: "<" + tag.Name + ">", name: tag.Name, end: tag.End}), true
	}
	for _, block := range starts {
		rest := strings.TrimLeftFunc(content[block.end:], unicode.IsSpace)
		if next := len(content) - len(rest); rest != "" && !taken[next] && !strings.HasPrefix(rest, "</") && markdown.HeadingAt(next) == nil {
			starts = append(starts, start{offset: next, name: "after-" + block.name, end: next})
		}
	}
	return starts
}

func (s *Splitter) id(h start) string {
	if h.spec != nil {
		return h.spec.ID
	}
	// An id goes into every report, where a key in a heading must not follow it.
	words := strings.FieldsFunc(strings.ToLower(text.Head(s.mask(h.title), 60, text.Chars)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) || text.Invisible(r)
	})
	words = slices.DeleteFunc(words, func(word string) bool {
		return len(word) >= 12 && strings.ContainsAny(word, "0123456789") && text.Chars(word) == len(word)
	})
	if h.end > 0 && s.mask(h.name) != h.name {
		h.name = "section"
	}
	base := cmp.Or(h.name, strings.Join(words, "-"), "section")
	id := base
	for s.uses[id] > 0 {
		s.uses[base]++
		id = base + "-" + strconv.Itoa(s.uses[base])
	}
	s.uses[id] = 1
	return id
}

func (s *Splitter) markdownOf(content string) *text.Markdown {
	if s.memo == nil {
		return text.ReadMarkdown(content)
	}
	return s.memo.markdown.Read(content)
}

func (s *Splitter) mask(title string) string {
	if s.memo == nil {
		return secrets.Mask(title, s.secrets...)
	}
	key := [2]string{title, strings.Join(s.secrets, "\x00")}
	masked, known := s.memo.masked.Load(key)
	if !known {
		masked, _ = s.memo.masked.LoadOrStore(key, secrets.Mask(title, s.secrets...))
	}
	return masked.(string)
}

// claim gives each declared heading or block to its section, which also takes in
// all that is below it and not declared itself.
func (s *Splitter) claim(starts []start) []start {
	kept := starts[:0]
	for _, h := range starts {
		if key := pack.TitleKey(h.title); key != "" {
			if h.spec = s.declared[key]; h.spec != nil {
				for _, heading := range append([]string{h.spec.Heading}, h.spec.OtherHeadings...) {
					delete(s.declared, pack.TitleKey(heading))
				}
			}
		}
		if last := len(kept) - 1; h.spec != nil || last < 0 || kept[last].spec == nil || !kept[last].holds(h) {
			kept = append(kept, h)
		}
	}
	return kept
}

func (h start) holds(other start) bool {
	if h.level == 0 {
		return other.offset < h.end
	}
	return other.level == 0 || other.level > h.level
}
