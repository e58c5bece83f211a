package reply

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A Fault is a tag or directive, at a byte range, that the host would not parse.
type Fault struct {
	Start, End int
	Message    string
}

// CheckExamples judges each tag and directive in a prompt alone, as Parse
// would in an answer. Double brackets that mean something else, such as
// wiki links and shell tests, pass.
func CheckExamples(prompt string, options Options) []Fault {
	if !strings.Contains(prompt, "[[") {
		return nil
	}
	var faults []Fault
	tags := compileTags(options.Tags)
	for found := range bracketed(prompt) {
		fault := found.shapeFault(tags)
		body := strings.TrimSpace(found.body)
		if g, ok := grammarOf(found.name); ok && found.hasColon && fault == "" && body != "..." && body != "…" {
			fault = g.exampleFault(found)
		}
		if fault != "" {
			faults = append(faults, Fault{found.start, found.start + len(found.text), fault})
		}
	}
	return faults
}

// coordinateNames stand for a number where a prompt gives the shape of a location.
var coordinateNames = text.LazyRegexp(`(?i)\|\s*[<{]?(?:lat|latitude|lon|lng|long|longitude)\b[>}]?`)

func (g grammar) exampleFault(c candidate) string {
	if fault := g.countFault(g.split(c.body)); fault != "" {
		return g.name + ": " + fault
	}
	example := c.text
	if g.name == "location" {
		example = coordinateNames().ReplaceAllString(example, "| 1")
	}
	var v Verdict
	v.takeDirectives(example)
	return strings.Join(v.Warnings, "; ")
}

// A candidate is text that opens with "[[" and a name.
type candidate struct {
	start            int
	text, name, body string
	padded, hasColon bool
	closed           bool
}

var candidatePattern = text.LazyRegexp(`\[\[(\s*)([A-Za-z][\w-]{0,40}(?: [A-Za-z]{1,12})?)(\s*)([:：]?)((?:[^\[\]]|\[[^\[\]])*)(\]?\]?)`)

// bracketed yields each candidate in s.
func bracketed(s string) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		for from := 0; strings.Contains(s[from:], "[["); {
			m := candidatePattern().FindStringSubmatchIndex(s[from:])
			if m == nil {
				return
			}
			group := func(i int) string { return s[from+m[2*i] : from+m[2*i+1]] }
			c := candidate{
				start: from + m[0], text: group(0), name: group(2), body: group(5),
				padded: group(1)+group(3) != "", hasColon: group(4) == ":", closed: group(6) == "]]",
			}
			// A name may be two words, as in "quick replies", unless the colon was forgotten.
			if first, second, _ := strings.Cut(c.name, " "); !c.hasColon {
				if _, known := grammarOf(first); known {
					c.name, c.body = first, second+c.body
				}
			}
			from += m[1]
			if !yield(c) {
				return
			}
		}
	}
}

// shapeFault says why the host would leave the candidate as text. It is empty
// for a sound one, and for brackets that are not meant for the host.
func (c candidate) shapeFault(tags tagSet) string {
	if tags.knows(c.text) {
		return ""
	}
	name := strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(c.name))
	starts := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	if name == "reply" || name == "rc" || slices.ContainsFunc([]string{"reply_to", "replyto", "reply_current", "audio_as"}, starts) {
		shown, _, _ := strings.Cut(text.Head(c.text, 60, text.Chars), "\n")
		return fmt.Sprintf("%s is no tag that the host knows (it takes %s)", shown, strings.Join(tags.spellings, " and "))
	}
	_, known := grammarOf(c.name)
	switch {
	case !known:
		return c.nameFault(name)
	case !c.hasColon && (c.name != name || c.body != "" && !strings.ContainsAny(c.body, "|,")):
		return "" // a wiki link, such as [[Agenda]]
	case !c.hasColon || c.body == "":
		return fmt.Sprintf("%s: the shape is [[%[1]s: body]]", name)
	case c.padded:
		return name + ": there must be no blank around the name"
	case !c.closed:
		return name + `: it does not end at its first "]" with "]]"`
	}
	return ""
}

func (c candidate) nameFault(name string) string {
	names := directiveNames()
	if !c.hasColon {
		return ""
	}
	_, distance := text.Nearest(name, names)
	nearMiss := distance <= max(1, len(name)/4)
	// [[name: body]] and the like describe the shape and are no examples.
	invented := c.name == name && c.closed && strings.HasPrefix(c.body, " ") &&
		!slices.Contains([]string{"name", "directive", "tag", "key", "type"}, name)
	if nearMiss || invented {
		return text.Unknown("directive", c.name, names)
	}
	return ""
}
