package reply

import (
	"regexp"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

const current = "current"

var audioTag = text.LazyRegexp(`(?i)\[\[` + blank + `*audio_as_voice` + blank + `*\]\]`)

// tagSet matches the host's reply tags.
type tagSet struct {
	spellings []string
	pattern   *regexp.Regexp
}

func compileTags(spellings []string) tagSet {
	if len(spellings) == 0 {
		spellings = []string{"[[reply_to_current]]", "[[reply_to:<id>]]"}
	}
	var forms []string
	for _, spelling := range spellings {
		form := regexp.QuoteMeta(strings.ToValidUTF8(strings.Trim(spelling, "[] "), ""))
		form = strings.ReplaceAll(form, ":", blank+`*:`+blank+`*`)
		forms = append(forms, strings.Replace(form, "<id>", `([^\]\n]+)`, 1))
	}
	return tagSet{spellings, regexp.MustCompile(`(?i)\[\[` + blank + `*(?:` + strings.Join(forms, "|") + `)` + blank + `*\]\]`)}
}

func (t tagSet) knows(s string) bool { return t.pattern.MatchString(s) || audioTag().MatchString(s) }

// takeTags puts a space in place of every reply tag. The last explicit id wins, also over "current".
func (v *Verdict) takeTags(answer string, tags tagSet) string {
	matches := tags.pattern.FindAllStringSubmatch(answer, -1)
	if matches == nil {
		return answer
	}
	var ids []string
	wantsCurrent := false
	for _, groups := range matches {
		switch id := strings.Join(groups[1:], ""); {
		case id == "":
			wantsCurrent = true
		case trim(id) == "":
			v.warn("%s names no message, so it is removed and does nothing", groups[0])
		default:
			ids = append(ids, trim(id))
		}
	}
	if len(ids) > 0 {
		v.ReplyTo = &ids[len(ids)-1]
		if wantsCurrent || ids[0] != *v.ReplyTo {
			v.warn("there are several reply tags; the last explicit id wins")
		}
	} else if wantsCurrent {
		v.ReplyTo = new(current)
	}
	if indentedLine().MatchString(answer) {
		v.warn("with a reply tag, every line loses its indentation, in code too")
	}
	return squeezed(tags.pattern.ReplaceAllString(answer, " "))
}
